//! What the pools ask of the operating system, where it has such a thing.

#![allow(unsafe_code, reason = "calls C")]
#![cfg_attr(not(unix), allow(unused_variables))]

/// Has each forked child call `handler`, and returns whether it will.
///
/// # Safety
///
/// The handler does only what a signal handler may.
pub unsafe fn after_fork(handler: extern "C" fn()) -> bool {
    #[cfg(unix)]
    // SAFETY: the caller's promise.
    return unsafe { libc::pthread_atfork(None, None, Some(handler)) == 0 };
    #[cfg(not(unix))]
    true
}

/// The number of CPUs that this thread may run on, or 0 if that is not known.
pub fn allowed_cpus() -> usize {
    #[cfg(target_os = "linux")]
    // SAFETY: zeros are an empty set, and the size is the set's.
    return unsafe {
        let mut set = std::mem::zeroed();
        libc::sched_getaffinity(0, size_of::<libc::cpu_set_t>(), &mut set);
        libc::CPU_COUNT(&set) as usize
    };
    #[cfg(not(target_os = "linux"))]
    0
}

/// The threads that `start` makes take none of the program's signals, but for their own faults.
pub fn without_signals<R>(start: impl FnOnce() -> R) -> R {
    #[cfg(unix)]
    // SAFETY: both sets are filled before they are read, and the mask is put back.
    return unsafe {
        let (mut blocked, mut before) = std::mem::zeroed();
        libc::sigfillset(&mut blocked);
        for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL] {
            libc::sigdelset(&mut blocked, fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut before);
        let result = start();
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, std::ptr::null_mut());
        result
    };
    #[cfg(not(unix))]
    start()
}
