//! Runs a call's work away from the interpreter, and turns what goes wrong into exceptions.

use std::num::NonZero;

use numpy::PyReadonlyArray1;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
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

/// An argument that NumPy takes by its truth. Wrappers pass on its marker for no value, which is false.
pub struct Flag(pub bool);

impl FromPyObject<'_, '_> for Flag {
    type Error = PyErr;

    fn extract(flag: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        static NO_VALUE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        Ok(Self(flag.is_truthy()? && !flag.is(NO_VALUE.import(flag.py(), "numpy", "_NoValue")?)))
    }
}

#[pyfunction]
pub fn is_set(flag: Flag) -> bool {
    flag.0
}

#[derive(FromPyObject)]
pub enum Offsets<'py> {
    I64(PyReadonlyArray1<'py, i64>),
    I32(PyReadonlyArray1<'py, i32>),
    U64(PyReadonlyArray1<'py, u64>),
    U32(PyReadonlyArray1<'py, u32>),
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
        macro_rules! on_segments {
            ($offsets:expr) => {{
                let offsets = $offsets.as_slice()?;
                self.detach(keys, |workers| job(workers).on_segments(views, offsets))
            }};
        }
        match &offsets {
            None => self.detach(keys, |workers| job(workers).on_lines(views)),
            Some(Offsets::I64(offsets)) => on_segments!(offsets),
            Some(Offsets::I32(offsets)) => on_segments!(offsets),
            Some(Offsets::U64(offsets)) => on_segments!(offsets),
            Some(Offsets::U32(offsets)) => on_segments!(offsets),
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
