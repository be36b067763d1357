"""The argument `out`, against the same call without it."""

import numpy as np
import pytest
import sortwire

from arrays import every_writable_layout, keys, read_only
from calls import (
    CALLS,
    ONLY_1D,
    REDUCTIONS,
    REORDERINGS,
    WITH_AXIS,
    assert_same_result,
    every_call,
    keys_for,
    out_for,
    parts,
)
from compare import assert_equal, assert_identical

pytestmark = pytest.mark.any_numpy


def assert_untouched(out):
    assert all((part == np.ones_like(part)).all() for part in parts(out))


def check_out(name, a, layout, **options):
    expected = CALLS[name](a, **options)
    out = out_for(expected, layout)
    result = CALLS[name](a, out=out, **options)
    assert (result[0] is out[0] and result[1] is out[1]) if name == "top_k" else result is out
    assert_same_result(name, out, expected)


@every_call
@every_writable_layout
@pytest.mark.parametrize("dtype", ["u1", "f4", ">i8", "m8[s]"])
def test_out_is_filled_and_returned(name, layout, dtype):
    check_out(name, keys_for(name, 50, dtype), layout)
    if name not in ONLY_1D:
        check_out(name, keys_for(name, (5, 18, 4), dtype), layout, axis=-1)


@pytest.mark.parametrize("name", [name for name in CALLS if name != "oblivious_sort"])
def test_longdouble(name):
    check_out(name, keys_for(name, 50, "longdouble"), np.copy)


@pytest.mark.parametrize("name", WITH_AXIS)
@every_writable_layout
def test_no_axis(name, layout):
    check_out(name, keys_for(name, (5, 7)).T, layout, axis=None)


@pytest.mark.parametrize("name", REDUCTIONS)
@every_writable_layout
def test_kept_dimensions(name, layout):
    for axis in (None, 1, (0, 2)):
        check_out(name, keys_for(name, (4, 5, 6), "f8"), layout, axis=axis, keepdims=True)


@every_call
def test_the_gaps_of_out_are_left_alone(name):
    a, wholes = keys_for(name, 50, "f8"), []

    def with_gaps(part):
        wholes.append(np.ones((*part.shape, 3), part.dtype))
        return wholes[-1][..., 1]

    check_out(name, a, with_gaps)
    for whole in wholes:
        assert_untouched(whole[..., ::2])


@pytest.mark.parametrize("name", REORDERINGS)
@every_writable_layout
@pytest.mark.parametrize("dtype", ["bool", "i2", "f4", ">f8", "M8[s]"])
def test_in_place(name, layout, dtype):
    a = layout(keys_for(name, 70 if name in ONLY_1D else (3, 18, 5), dtype))
    expected = CALLS[name](a)
    assert CALLS[name](a, out=a) is a
    assert_same_result(name, a, expected)


@every_call
@pytest.mark.parametrize("shift", [-7, 0, 1])
@pytest.mark.parametrize("step", [1, -1, 2])
def test_out_overlaps_the_keys(name, shift, step):
    size, memory = 300, np.zeros(3000, np.intp)
    a = memory[1000 : 1000 + size]
    a[:] = keys_for(name, size, np.intp)
    expected = CALLS[name](a)
    first, *rest = parts(expected)
    start = 1000 + shift + (first.size - 1 if step < 0 else 0)
    out = memory.view(first.dtype)[start::step][: first.size].reshape(first.shape)
    out = (out, np.empty_like(rest[0])) if rest else out
    assert_same_result(name, CALLS[name](a, out=out), expected)


@pytest.mark.parametrize("name", ["sort", "oblivious_sort", "partition", "argsort"])
def test_out_is_the_transposed_keys(name):
    a = keys_for(name, (300, 300), np.intp)
    expected = CALLS[name](a)
    assert_same_result(name, CALLS[name](a, out=a.T), expected)


@pytest.mark.parametrize("name", REDUCTIONS)
def test_out_is_a_frame_of_the_stack(name):
    a = keys_for(name, (9, 20_000), "f8")
    expected = CALLS[name](a, axis=0)
    out = a[:2, ::-1] if expected.ndim == 2 else a[0, ::-1]
    assert_identical(CALLS[name](a, axis=0, out=out), expected)


def test_the_indices_of_top_k_overlap_the_keys():
    a = keys(np.intp, (200, 9))
    expected = sortwire.top_k(a, 4)
    out = np.empty_like(expected[0]), a[::-1, :4]
    assert_same_result("top_k", sortwire.top_k(a, 4, out=out), expected)


@every_call
def test_out_has_the_other_byte_order(name):
    a = keys_for(name, 50, "f8")
    expected = CALLS[name](a)
    out = out_for(expected, lambda part: part.astype(part.dtype.newbyteorder()))
    CALLS[name](a, out=out)
    native = tuple(part.astype(part.dtype.newbyteorder()) for part in parts(out))
    assert_same_result(name, native, expected)


@pytest.mark.parametrize(
    ("dtype", "wider"), [("f4", "f8"), ("u1", "i2"), ("i4", "f8"), ("bool", "i1")]
)
def test_out_may_have_a_dtype_that_holds_the_keys(dtype, wider):
    a = keys(dtype, 40)
    assert_equal(sortwire.sort(a, out=np.empty(40, wider)), np.sort(a).astype(wider))


@pytest.mark.parametrize(
    ("function", "dtype", "other"),
    [
        (sortwire.sort, "f8", "f4"),
        (sortwire.sort, "i8", "f8"),
        (sortwire.sort, "i4", "u4"),
        (sortwire.sort, "f4", "i4"),
        (sortwire.sort, "f4", "c8"),
        (sortwire.sort, "M8[s]", "M8[ns]"),
        (sortwire.sort, "m8[s]", "i8"),
        (sortwire.argsort, "f4", "i2"),
        (sortwire.oblivious_sort, "f4", "f8"),
    ],
)
def test_other_dtypes_are_refused(function, dtype, other):
    out = np.ones(9, other)
    with pytest.raises(TypeError, match="dtype"):
        function(keys(dtype, 9), out=out)
    assert_untouched(out)


@pytest.mark.parametrize("name", REDUCTIONS)
@pytest.mark.parametrize(("dtype", "other"), [("f8", "f4"), ("i4", "f4")])
def test_a_reduction_is_cast_to_out(name, dtype, other):
    a = keys_for(name, (6, 7), dtype)
    expected = CALLS[name](a, axis=0).astype(other)
    assert_identical(CALLS[name](a, axis=0, out=np.empty_like(expected)), expected)


@every_call
@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda part: part[None], ValueError),
        (lambda part: np.ones(part.size + 1, part.dtype), ValueError),
        (read_only, ValueError),
        (np.ma.array, TypeError),
        (np.ndarray.tolist, TypeError),
    ],
    ids=["one more axis", "one more key", "read-only", "masked", "list"],
)
def test_a_bad_out_is_left_alone(name, spoil, error):
    a = keys_for(name, 20)
    out = out_for(CALLS[name](a), spoil)
    with pytest.raises(error):
        CALLS[name](a, out=out)
    assert_untouched(out)


@every_call
def test_out_is_left_alone_when_another_argument_is_bad(name):
    a = keys_for(name, 20)
    out = out_for(CALLS[name](a))
    with pytest.raises(ValueError, match="threads"):
        CALLS[name](a, out=out, threads=0)
    assert_untouched(out)


@pytest.mark.parametrize("name", REDUCTIONS)
@pytest.mark.parametrize(
    ("dtype", "wider", "low"), [("f2", "f4", 2**11), ("f2", "f8", 2**11), ("f4", ">f8", 2**24)]
)
def test_a_wider_out_gets_what_the_keys_could_not_hold(name, dtype, wider, low):
    q = [0.5] if name.endswith("quantile") else []
    a = np.array([low, low + 2], dtype)
    assert getattr(sortwire, name)(a, *q, out=np.empty((), wider)) == low + 1


def test_top_k_takes_two_separate_arrays():
    a, good = keys(np.intp, 9), np.ones(2, np.intp)
    for out, error in [
        (good, TypeError),
        ((good,), TypeError),
        ((good, good), ValueError),
        ((good, np.ones(3, np.intp)), ValueError),
        ((good, np.ones(2, "f4")), TypeError),
    ]:
        with pytest.raises(error):
            sortwire.top_k(a, 2, out=out)
        assert_untouched(good)
