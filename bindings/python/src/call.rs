//! Runs a call's work away from the interpreter, and turns what goes wrong into exceptions.

use std::num::NonZero;

use numpy::PyReadonlyArray1;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use sortwire::Sorter;
use sortwire_host::{Failure, Workers};

use crate::strided::View;
use crate::strided::blocks::{Job, Outcome, Work};

/// Fewer keys take less time than it may take to get the GIL back.
const MIN_DETACHED: usize = 1 << 12;

/// The argument `threads`, with the proof that the interpreter is there.
#[derive(Clone, Copy)]
pub struct Threads<'py>(Option<NonZero<usize>>, Python<'py>);

impl<'py> FromPyObject<'_, 'py> for Threads<'py> {
    type Error = PyErr;

    fn extract(threads: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let at_least_one = |count: isize| {
            usize::try_from(count).ok().and_then(NonZero::new).ok_or_else(|| {
                let message =
                    format!("threads must be 1 or more, or None for all cores, not {count}");
                PyValueError::new_err(message)
            })
        };
        Ok(Self(threads.extract::<Option<isize>>()?.map(at_least_one).transpose()?, threads.py()))
    }
}

#[derive(FromPyObject)]
pub enum Offsets<'py> {
    Wide(PyReadonlyArray1<'py, i64>),
    Narrow(PyReadonlyArray1<'py, i32>),
}

impl Threads<'_> {
    /// Does `work` on all lines of the `views`, or on their segments, with a sorter that has these
    /// `settings`.
    pub fn run<const N: usize>(
        self,
        views: [View<'_>; N],
        offsets: Option<Offsets<'_>>,
        settings: impl FnOnce(Sorter) -> Sorter + Send,
        work: Work<'_, N>,
    ) -> PyResult<()> {
        let keys = views.iter().map(View::len).max().unwrap_or(0);
        let job = |workers: Workers| Job { sorter: settings(workers.sorter()), workers, work };
        match &offsets {
            None => self.detach(keys, |workers| job(workers).on_lines(views)),
            Some(Offsets::Wide(offsets)) => {
                let offsets = offsets.as_slice()?;
                self.detach(keys, |workers| job(workers).on_segments(views, offsets))
            }
            Some(Offsets::Narrow(offsets)) => {
                let offsets = offsets.as_slice()?;
                self.detach(keys, |workers| job(workers).on_segments(views, offsets))
            }
        }
    }

    fn detach(self, keys: usize, work: impl FnOnce(Workers) -> Outcome + Send) -> PyResult<()> {
        let Self(threads, py) = self;
        let run = || sortwire_host::run(keys, threads, work);
        match if keys < MIN_DETACHED { run() } else { py.detach(run) } {
            Ok(outcome) => outcome.map_err(|error| PyValueError::new_err(error.to_string())),
            Err(Failure::OutOfMemory) => Err(PyMemoryError::new_err(sortwire::OUT_OF_MEMORY)),
            Err(Failure::Panic(message)) => Err(PyRuntimeError::new_err(format!(
                "an array changed during the call, or else sortwire has a bug: {message}"
            ))),
        }
    }
}
