use crate::Job;

/// A line between two kernels: sorted runs, one after the other. For top-k, each run keeps only its
/// best k entries, and they close ranks.
///
/// ```text
/// keys      |--- span ---|--- span ---|-----|
/// entries   |- len -|- len -|-----|
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Runs {
    /// The keys that a full run comes from.
    pub span: u32,
    width: u32,
    wanted: u32,
}

impl Runs {
    pub fn new(job: Job, span: u32) -> Self {
        Self { span: span.min(job.width()), width: job.width(), wanted: job.wanted() }
    }

    pub fn joined(self, ways: u32) -> Self {
        Self { span: self.span.saturating_mul(ways).min(self.width), ..self }
    }

    pub fn count(self) -> u32 {
        self.width.div_ceil(self.span)
    }

    /// The entries of a full run.
    pub fn len(self) -> u32 {
        self.span.min(self.wanted)
    }

    /// The entries of a full line.
    pub fn entries(self) -> u32 {
        self.width / self.span * self.len() + (self.width % self.span).min(self.len())
    }
}
