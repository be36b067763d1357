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

use crate::system;

/// Pools of so many sizes are kept. The threads of one more end when its last job does.
const KEPT: usize = 4;

#[derive(Default)]
struct Pools {
    /// The CPUs that the last caller could run on, and the cores that a quota leaves of those. It takes
    /// several files to find the second.
    cores: Option<(usize, usize)>,
    /// The latest to be used is last.
    kept: Vec<Arc<ThreadPool>>,
}

static POOLS: AtomicPtr<Mutex<Pools>> = AtomicPtr::new(ptr::null_mut());

/// A pool with a thread for each core, but at most `limit`. `None` if that is one thread, or if the
/// system refuses them.
pub fn get(limit: Option<NonZero<usize>>) -> Option<Arc<ThreadPool>> {
    let Pools { cores, kept } = &mut *of_this_process()?.lock().ok()?;
    let allowed = system::allowed_cpus();
    cores.take_if(|(then, _)| *then != allowed);
    let count = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let (_, cores) = *cores.get_or_insert_with(|| (allowed, count()));
    let size = limit.map_or(cores, |limit| limit.get().min(cores));
    if size == 1 {
        return None;
    }
    let pool = match kept.iter().position(|pool| pool.current_num_threads() == size) {
        Some(place) => kept.remove(place),
        None => {
            let builder = ThreadPoolBuilder::new().thread_name(|i| format!("sortwire-{i}"));
            Arc::new(system::without_signals(|| builder.num_threads(size).build()).ok()?)
        }
    };
    if kept.len() == KEPT {
        kept.remove(0);
    }
    kept.push(pool.clone());
    Some(pool)
}

fn of_this_process() -> Option<&'static Mutex<Pools>> {
    extern "C" fn forget() {
        POOLS.store(ptr::null_mut(), Ordering::Release);
    }
    // SAFETY: an atomic store is allowed in a forked child, and two do no harm.
    if POOLS.load(Ordering::Acquire).is_null() && unsafe { system::after_fork(forget) } {
        let new = Box::into_raw(Box::default());
        // A thread that loses this race uses the winner's.
        _ = POOLS.compare_exchange(ptr::null_mut(), new, Ordering::AcqRel, Ordering::Acquire);
    }
    // SAFETY: it is null, or was leaked above.
    unsafe { POOLS.load(Ordering::Acquire).as_ref() }
}
