//! The native half of the Python package.
//!
//! The Python half checks the options, and that an `out` fits and overlaps no input. An `out` of `None`
//! asks for a new array, and an `axis` of `None` stands for all of an array's.

mod array;
mod call;
mod interpolate;
mod quantiles;
mod sorts;
mod strided;

#[pyo3::pymodule]
mod _sortwire {
    use pyo3::exceptions::PyImportError;
    use pyo3::prelude::*;
    use pyo3::types::IntoPyDict;

    #[pymodule_export]
    use crate::call::is_set;
    #[pymodule_export]
    use crate::quantiles::{check, quantiles};
    #[pymodule_export]
    use crate::sorts::{argsort, merge, oblivious_sort, partition, sort, top_k};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        sortwire::Isa::current().map_err(|error| PyImportError::new_err(error.to_string()))?;
        let picks_keys = crate::quantiles::METHODS.map(|(name, _, picks)| (name, picks));
        module.add("PICKS_KEYS", picks_keys.into_py_dict(module.py())?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
