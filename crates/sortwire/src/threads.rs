//! Where the two halves of a job run.

type Task<'a> = &'a mut (dyn FnMut() + Send);

/// One thread, or rayon's pool. The choice is a value, so that the kernels are compiled once for
/// both and a program that never asks for threads does not link rayon.
#[derive(Clone, Copy, Debug)]
pub struct Threads {
    count: fn() -> usize,
    join: fn(Task<'_>, Task<'_>),
}

impl Threads {
    pub const ONE: &Self = &Self {
        count: || 1,
        join: |a, b| {
            a();
            b();
        },
    };

    #[cfg(feature = "rayon")]
    pub const POOL: &Self = &Self {
        count: rayon::current_num_threads,
        join: |a, b| {
            rayon::join(a, b);
        },
    };

    pub fn count(&self) -> usize {
        (self.count)()
    }

    /// Runs `job` on one of the threads. A caller from outside the pool then sleeps and wakes once,
    /// and not at each of the job's joins.
    pub fn enter(&self, job: impl FnOnce() + Send) {
        self.join(job, || ());
    }

    /// Runs both, at the same time if there are threads to spare.
    pub fn join<A: Send, B: Send>(
        &self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let (mut a, mut b) = (Some(a), Some(b));
        let (mut from_a, mut from_b) = (None, None);
        (self.join)(&mut || from_a = a.take().map(|a| a()), &mut || from_b = b.take().map(|b| b()));
        from_a.zip(from_b).expect("both tasks have run")
    }
}
