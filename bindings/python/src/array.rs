//! Makes NumPy arrays, and borrows their memory.

#![allow(unsafe_code, reason = "NumPy's C interface")]

use std::ffi::c_int;
use std::ptr::null_mut;

use numpy::npyffi::{_PyArray_GET_ITEM_DATA, NPY_ARRAY_WRITEABLE, NPY_ORDER, PyArrayObject_fields};
use numpy::{
    PY_ARRAY_API, PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use sortwire::Order;

use crate::strided::{Dim, Encoding, View};

pub type Array<'py> = Bound<'py, PyUntypedArray>;

#[derive(Clone, Copy, PartialEq)]
pub enum KeyType {
    /// It sorts by its byte, as in NumPy, and any byte but 0 is true.
    Bool,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    F16,
    F32,
    F64,
    /// `datetime64` or `timedelta64`, as an `i64`.
    Time,
}

/// Calls the generic `$function` for the Rust type of a [`KeyType`].
macro_rules! with_key {
    ($type:expr, $function:ident $arguments:tt) => {{
        use $crate::array::KeyType::*;
        match $type {
            I8 => $function::<i8> $arguments,
            I16 => $function::<i16> $arguments,
            I32 => $function::<i32> $arguments,
            I64 | Time => $function::<i64> $arguments,
            U8 | Bool => $function::<u8> $arguments,
            U16 => $function::<u16> $arguments,
            U32 => $function::<u32> $arguments,
            U64 => $function::<u64> $arguments,
            F16 => $function::<half::f16> $arguments,
            F32 => $function::<f32> $arguments,
            F64 => $function::<f64> $arguments,
        }
    }};
}

pub(crate) use with_key;

impl KeyType {
    pub fn of(array: &Array<'_>) -> PyResult<Self> {
        let dtype = array.dtype();
        Self::of_dtype(&dtype, dtype.itemsize())
    }

    #[inline]
    fn of_dtype(dtype: &Bound<'_, PyArrayDescr>, size: usize) -> PyResult<Self> {
        Ok(match (dtype.kind(), size) {
            (b'b', 1) => Self::Bool,
            (b'i', 1) => Self::I8,
            (b'i', 2) => Self::I16,
            (b'i', 4) => Self::I32,
            (b'i', 8) => Self::I64,
            (b'u', 1) => Self::U8,
            (b'u', 2) => Self::U16,
            (b'u', 4) => Self::U32,
            (b'u', 8) => Self::U64,
            (b'f', 2) if dtype.char() == b'e' => Self::F16,
            (b'f', 4) => Self::F32,
            (b'f', 8) => Self::F64,
            (b'M' | b'm', 8) => Self::Time,
            _ => {
                let keys = "booleans, integers, floats, datetime64 and timedelta64";
                return Err(PyTypeError::new_err(format!(
                    "dtype {dtype} is not supported: keys are {keys}"
                )));
            }
        })
    }
}

/// `out`, or else a new array in C order.
pub fn or_new<'py>(
    out: Option<Array<'py>>,
    shape: &[usize],
    dtype: Bound<'py, PyArrayDescr>,
) -> PyResult<Array<'py>> {
    let py = dtype.py();
    // SAFETY: NumPy only reads the lengths, and takes over the dtype's reference.
    or_made(out, py, || unsafe {
        let (ndim, lengths) = (shape.len() as c_int, shape.as_ptr().cast_mut().cast());
        PY_ARRAY_API.PyArray_Empty(py, ndim, lengths, dtype.into_dtype_ptr(), 0)
    })
}

/// `out`, or else a new array whose dimensions lie in memory as those of `keys` do.
pub fn or_like<'py>(out: Option<Array<'py>>, keys: &Array<'py>) -> PyResult<Array<'py>> {
    let (py, keys) = (keys.py(), keys.as_array_ptr());
    // SAFETY: it is an array object, and a null dtype stands for its own.
    or_made(out, py, || unsafe {
        PY_ARRAY_API.PyArray_NewLikeArray(py, keys, NPY_ORDER::NPY_KEEPORDER, null_mut(), 0)
    })
}

fn or_made<'py>(
    out: Option<Array<'py>>,
    py: Python<'py>,
    make: impl FnOnce() -> *mut pyo3::ffi::PyObject,
) -> PyResult<Array<'py>> {
    // SAFETY: both callers make a new reference to an array, or set an exception.
    out.map_or_else(
        || unsafe { Ok(Bound::from_owned_ptr_or_err(py, make())?.cast_into_unchecked()) },
        Ok,
    )
}

/// The keys of an input, for a sort in this `order`.
pub fn read<'a>(array: &'a Array<'_>, order: Order) -> PyResult<View<'a>> {
    view(array, order, false)
}

/// The same of an output.
pub fn write<'a>(array: &'a Array<'_>, order: Order) -> PyResult<View<'a>> {
    view(array, order, true)
}

fn view<'a>(array: &'a Array<'_>, order: Order, writable: bool) -> PyResult<View<'a>> {
    let dtype = array.dtype();
    let size = dtype.itemsize();
    // Descending, NaT comes last as it is.
    let offset = KeyType::of_dtype(&dtype, size)? == KeyType::Time && order == Order::Ascending;
    let encoding = Encoding { size, swapped: dtype.is_native_byteorder() == Some(false), offset };
    let dims = array.shape().iter().zip(array.strides()).map(|(&len, &stride)| Dim { len, stride });
    // SAFETY: it is an array object, and this thread is attached to the interpreter.
    let &PyArrayObject_fields { data, flags, .. } =
        unsafe { &*_PyArray_GET_ITEM_DATA(array.as_array_ptr()) };
    if writable && flags & NPY_ARRAY_WRITEABLE == 0 {
        return Err(PyValueError::new_err("output array is read-only"));
    }
    // SAFETY: these are the array's items, which stay where they are while it has a reference.
    Ok(unsafe { View::new(data.cast(), dims.collect(), encoding, writable) })
}
