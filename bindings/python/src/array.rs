//! Borrows the memory of NumPy arrays.

#![allow(unsafe_code, reason = "reads NumPy's array objects")]

use numpy::npyffi::{_PyArray_GET_ITEM_DATA, NPY_ARRAY_WRITEABLE, PyArrayObject_fields};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use sortwire::Order;

use crate::strided::{Dim, Encoding, View};

pub type Array<'py> = Bound<'py, PyUntypedArray>;

/// A `bool` is a `U8`.
#[derive(Clone, Copy, PartialEq)]
pub enum KeyType {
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
            U8 => $function::<u8> $arguments,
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
        Ok(match (dtype.kind(), dtype.itemsize()) {
            (b'i', 1) => Self::I8,
            (b'i', 2) => Self::I16,
            (b'i', 4) => Self::I32,
            (b'i', 8) => Self::I64,
            (b'u' | b'b', 1) => Self::U8,
            (b'u', 2) => Self::U16,
            (b'u', 4) => Self::U32,
            (b'u', 8) => Self::U64,
            (b'f', 2) if dtype.char() == b'e' => Self::F16,
            (b'f', 4) => Self::F32,
            (b'f', 8) => Self::F64,
            (b'M' | b'm', 8) => Self::Time,
            _ => {
                return Err(PyTypeError::new_err(format!("this call does not take dtype {dtype}")));
            }
        })
    }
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
    // Descending, NaT comes last as it is.
    let offset = KeyType::of(array)? == KeyType::Time && order == Order::Ascending;
    let dtype = array.dtype();
    let size = dtype.itemsize();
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
