//! What the Python and C packages need to run inside another program: threads that survive a
//! `fork`, panics that end at the boundary, and an allocator.

#[cfg(target_os = "linux")]
mod pages;
mod pools;
mod system;

use std::any::Any;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Once;

use sortwire::{Sorter, oblivious};

/// Fewer keys are done before a sleeping thread could be of use.
const MIN_SHARED: usize = 1 << 18;

/// Whether a job may share out its work. If so, it is running in a rayon pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workers {
    /// Only the calling thread.
    One,
    /// The current pool.
    Pool,
}

impl Workers {
    /// A sorter that uses these workers.
    #[inline]
    pub fn sorter(self) -> Sorter {
        if self == Self::Pool { Sorter::new().parallel() } else { Sorter::new() }
    }

    /// An oblivious sorter that uses these workers.
    #[inline]
    pub fn oblivious(self) -> oblivious::Sorter {
        let sorter = oblivious::Sorter::new();
        if self == Self::Pool { sorter.parallel() } else { sorter }
    }
}

/// Why a job stopped part-way.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// Its working memory could not be allocated.
    OutOfMemory,
    /// It panicked with this message: a bug, or another thread wrote to its input.
    Panic(String),
}

impl Failure {
    #[cold]
    fn of(panic: Box<dyn Any + Send>) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        match text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default() {
            sortwire::OUT_OF_MEMORY => Self::OutOfMemory,
            message => Self::Panic(message.to_owned()),
        }
    }
}

/// Runs a `job` on so many `keys` with at most so many `threads`, or with one for each core.
///
/// It stays on the calling thread if it is small, or if no thread can be started.
#[inline]
pub fn run<R: Send>(
    keys: usize,
    threads: Option<NonZero<usize>>,
    job: impl FnOnce(Workers) -> R + Send,
) -> Result<R, Failure> {
    // A panic's message goes to the caller. The usual hook would print it too, and hangs if it has no
    // memory for a backtrace. Each package has a standard library, and so a hook, of its own.
    static SILENCE: Once = Once::new();
    if cfg!(not(test)) {
        SILENCE.call_once(|| std::panic::set_hook(Box::new(|_| ())));
    }
    let is_shared = keys >= MIN_SHARED && threads != NonZero::new(1);
    catch_unwind(AssertUnwindSafe(|| match is_shared.then(|| pools::get(threads)).flatten() {
        Some(pool) => pool.install(|| job(Workers::Pool)),
        None => job(Workers::One),
    }))
    .map_err(Failure::of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_gets_the_threads_that_it_may_have() {
        let cores = std::thread::available_parallelism().unwrap().get();
        let count = |keys, threads| {
            let job = |workers| match workers {
                Workers::One => 1,
                Workers::Pool => rayon::current_num_threads(),
            };
            run(keys, NonZero::new(threads), job).unwrap()
        };
        assert_eq!(count(MIN_SHARED - 1, 0), 1);
        for (threads, expected) in [(0, cores), (1, 1), (2, cores.min(2)), (usize::MAX, cores)] {
            assert_eq!(count(MIN_SHARED, threads), expected, "asked for {threads}");
        }
    }

    #[test]
    fn a_panic_ends_here() {
        for keys in [0, MIN_SHARED] {
            let failure = run(keys, None, |_| assert!(keys == 1, "{keys} keys"));
            assert_eq!(failure, Err(Failure::Panic(format!("{keys} keys"))));
            let failure = run::<()>(keys, None, |_| std::panic::panic_any(sortwire::OUT_OF_MEMORY));
            assert_eq!(failure, Err(Failure::OutOfMemory));
        }
    }
}
