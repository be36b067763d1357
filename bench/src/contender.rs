//! One party to a race: how to run it on a batch, and how to check what it did.

use crate::jobs::Job;

type Run<J> = dyn FnMut(&J, &mut <J as Job>::Output);
type Check<J> = dyn Fn(&J, &<J as Job>::Output) -> bool;

/// A named way to do a job.
pub struct Contender<J: Job> {
    pub name: &'static str,
    /// Does a whole batch. The loop is inside the box, so that the call for each array is a direct
    /// one, and so is any scratch, so that it is allocated once.
    pub run: Box<Run<J>>,
    /// Whether the output is right. A yardstick that does not do the job has none.
    pub check: Option<Box<Check<J>>>,
}

impl<J: Job> Contender<J> {
    pub fn new(name: &'static str, run: impl FnMut(&J, &mut J::Output) + 'static) -> Self {
        Self { name, run: Box::new(run), check: Some(Box::new(J::is_done)) }
    }

    /// The library under test.
    pub fn sortwire(
        run: impl Fn(&J, &mut J::Output) -> Result<(), sortwire::Error> + 'static,
    ) -> Self {
        Self::new("sortwire", move |job, output| run(job, output).expect("every job is valid"))
    }

    /// This contender, followed by its rivals.
    pub fn against(self, rivals: impl IntoIterator<Item = Self>) -> Vec<Self> {
        std::iter::once(self).chain(rivals).collect()
    }
}
