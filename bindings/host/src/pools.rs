//! Thread pools that a forked child starts afresh.
//!
//! A child has none of its parent's threads, and may find any lock held for good. So the pools and
//! their lock are behind one pointer, which the child clears. What it pointed to is never freed.

#![allow(unsafe_code, reason = "a pointer that a fork handler can clear")]

use std::num::NonZero;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Arc, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Pools of so many sizes are kept. The threads of one more end when its last job does.
const KEPT: usize = 4;

struct Pools {
    cores: usize,
    /// The latest to be used is last.
    kept: Mutex<Vec<Arc<ThreadPool>>>,
}

static POOLS: AtomicPtr<Pools> = AtomicPtr::new(ptr::null_mut());

/// A pool with a thread for each core, but at most `limit`. `None` if that is one thread, or if the
/// system refuses them.
pub fn get(limit: Option<NonZero<usize>>) -> Option<Arc<ThreadPool>> {
    let pools = of_this_process()?;
    let size = limit.map_or(pools.cores, |limit| limit.get().min(pools.cores));
    if size == 1 {
        return None;
    }
    let mut kept = pools.kept.lock().ok()?;
    let pool = match kept.iter().position(|pool| pool.current_num_threads() == size) {
        Some(place) => kept.remove(place),
        None => {
            let builder = ThreadPoolBuilder::new().thread_name(|i| format!("sortwire-{i}"));
            Arc::new(builder.num_threads(size).build().ok()?)
        }
    };
    if kept.len() == KEPT {
        kept.remove(0);
    }
    kept.push(pool.clone());
    Some(pool)
}

fn of_this_process() -> Option<&'static Pools> {
    if POOLS.load(Ordering::Acquire).is_null() && forget_at_fork() {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let new = Box::leak(Box::new(Pools { cores, kept: Mutex::default() }));
        // A thread that loses this race uses the winner's.
        _ = POOLS.compare_exchange(ptr::null_mut(), new, Ordering::AcqRel, Ordering::Acquire);
    }
    // SAFETY: it is null, or was leaked above.
    unsafe { POOLS.load(Ordering::Acquire).as_ref() }
}

/// Returns whether the handler is in place. Having it twice does no harm.
#[cfg(unix)]
fn forget_at_fork() -> bool {
    extern "C" fn forget() {
        POOLS.store(ptr::null_mut(), Ordering::Release);
    }
    // SAFETY: an atomic store is allowed in a forked child.
    unsafe { libc::pthread_atfork(None, None, Some(forget)) == 0 }
}

#[cfg(not(unix))]
fn forget_at_fork() -> bool {
    true
}
