"""What is taken for an array, and what is refused."""

import array
from collections import deque

import numpy as np
import pytest
import sortwire

from calls import CALLS, assert_same_result, every_call, keys_for
from compare import assert_equal

pytestmark = pytest.mark.any_numpy

MASKED = np.ma.array([1.0, 2.0, 3.0, 4.0], mask=[0, 1, 0, 0])


class Tensor:
    """Lends its memory as other libraries' tensors do."""

    def __init__(self, values):
        self.values = values

    def __len__(self):
        return len(self.values)

    def __array__(self, dtype=None, copy=None):
        return self.values


def wrapped(**attributes):
    """A tensor whose array has lost the mask that its attributes show."""
    tensor = Tensor(MASKED.data)
    vars(tensor).update(attributes)
    return tensor


class Subclass(np.ndarray):
    pass


@every_call
@pytest.mark.parametrize(
    "wrap",
    [np.ndarray.tolist, tuple, Tensor, memoryview, lambda a: array.array("d", a)],
    ids=["list", "tuple", "tensor", "memoryview", "array.array"],
)
def test_whatever_asarray_takes(name, wrap):
    a = keys_for(name, 20, "f8")
    assert_same_result(name, CALLS[name](wrap(a)), CALLS[name](a))
    assert_equal(a, keys_for(name, 20, "f8"))


@every_call
def test_a_subclass_comes_back_plain(name):
    a = keys_for(name, 20)
    result, expected = CALLS[name](a.view(Subclass)), CALLS[name](a)
    assert type(result[0] if name == "top_k" else result) is not Subclass
    assert_same_result(name, result, expected)


def test_a_file_is_sorted_in_place(tmp_path):
    np.array([3, 1, 2], ">i2").tofile(tmp_path / "keys")
    mapped = np.memmap(tmp_path / "keys", ">i2")
    assert sortwire.sort(mapped, out=mapped) is mapped
    mapped.flush()
    assert (tmp_path / "keys").read_bytes() == bytes([0, 1, 0, 2, 0, 3])


def test_nested_lists_ranges_and_scalars():
    assert sortwire.sort([[2, 1], (4, 3)]).tolist() == [[1, 2], [3, 4]]
    assert sortwire.sort(range(3, 0, -1)).tolist() == [1, 2, 3]
    assert_equal(sortwire.sort([]), np.array([]))
    assert_equal(sortwire.median(3), np.float64(3))


@pytest.mark.parametrize("dtype", ["longlong", "ulonglong", "intc", "M8[D]", "m8[3h]"])
def test_other_names_and_units_are_kept(dtype):
    result = sortwire.sort(np.array([3, 1, 2]).astype(dtype))
    assert_equal(result, np.array([1, 2, 3]).astype(dtype))
    assert result.dtype.char == np.dtype(dtype).char


@pytest.mark.parametrize("median", [sortwire.median, sortwire.nanmedian])
def test_true_is_one_whatever_its_byte(median):
    assert_equal(median(np.array([255, 0, 255], "u1").view(bool)), np.float64(1))


@every_call
@pytest.mark.parametrize("dtype", ["c8", "c16", "U3", "S3", "T", "O", "V4", "i4,f4"])
def test_other_dtypes_are_refused(name, dtype):
    for size in (0, 4):
        with pytest.raises(TypeError, match="not supported"):
            CALLS[name](np.zeros(size, dtype))


def test_the_oblivious_sort_refuses_a_longdouble_that_is_wider_than_float64():
    a = np.array([2, 1], np.longdouble)
    if a.itemsize == 8:
        pytest.skip("longdouble is float64 here")
    with pytest.raises(TypeError, match="dtype"):
        sortwire.oblivious_sort(a)


@every_call
@pytest.mark.parametrize(
    "masked",
    [
        MASKED,
        np.ma.array([1, 2, 3, 4]),
        [MASKED] * 4,
        ([MASKED],) * 4,
        Tensor(MASKED),
        [Tensor(MASKED)] * 4,
        deque([MASKED] * 4),
        wrapped(mask=MASKED.mask),
        wrapped(_meta=MASKED[:0]),
    ],
    ids=[
        "array",
        "nothing masked",
        "in a list",
        "deeper",
        "behind a tensor",
        "behind tensors in a list",
        "in a deque",
        "as pint wraps it",
        "as dask wraps it",
    ],
)
def test_masked_keys_are_refused(name, masked):
    with pytest.raises(TypeError, match="masked"):
        CALLS[name](masked)


@pytest.mark.filterwarnings("ignore:.*converting a masked element")
def test_other_masked_arguments_are_refused():
    for call in [
        lambda: sortwire.sort([1.0, np.ma.masked]),
        lambda: sortwire.merge([1.0], MASKED),
        lambda: sortwire.quantile([1, 2], MASKED / 4),
        lambda: sortwire.partition(range(9), MASKED.astype(int)),
    ]:
        with pytest.raises(TypeError, match="masked"):
            call()


@pytest.mark.parametrize("dtype", ["f4", "longdouble"])
def test_numpys_marker_for_no_value_is_the_default(dtype):
    a = np.array([2, 1, 3], dtype)
    assert sortwire.sort(a, descending=np._NoValue).tolist() == [1, 2, 3]
    assert sortwire.nanmedian(a, keepdims=np._NoValue).shape == ()
