"""Inputs that other vectorised sorts get wrong. No expected value comes from NumPy's sorts."""

import ctypes
import mmap

import numpy as np
import pytest
import sortwire

from arrays import FLOATS, INTEGERS, TIMES, both_directions
from calls import CALLS, assert_same_result, keys_for
from child import in_a_child, needs_linux
from compare import assert_equal, assert_identical, assert_permutation, bits

pytestmark = pytest.mark.any_numpy

NAN, INF = np.nan, np.inf
# Both sides of every power of two at which another kernel may take over.
LENGTHS = sorted({*range(3, 20), *(2**e + d for e in range(5, 14) for d in (-1, 0, 1))})


def by_top_k(a, descending=False):
    return sortwire.top_k(a, a.size, mode="largest" if descending else "smallest")[0]


SORTS = {
    "sort": sortwire.sort,
    "stable": lambda a, **options: sortwire.sort(a, stable=True, **options),
    "oblivious": sortwire.oblivious_sort,
    "argsort": lambda a, **options: a[sortwire.argsort(a, **options)],
    "top_k": by_top_k,
    "segment": lambda a, **options: sortwire.sort_segments(a, [0, a.size], **options),
    "rows": lambda a, **options: sortwire.sort(np.tile(a, (17, 1)), **options)[-1],
    "columns": lambda a, **options: sortwire.sort(a[:, None].repeat(17, 1), 0, **options)[:, -1],
}
every_sort = pytest.mark.parametrize("sort", SORTS.values(), ids=SORTS)
every_float = pytest.mark.parametrize("dtype", FLOATS)


@every_sort
@every_float
@both_directions
def test_nans_come_last_with_their_bits(sort, dtype, descending):
    for length in LENGTHS:
        a = np.ones(length, dtype)
        a[[0, -1]] = INF, -NAN
        # The first becomes a signalling NaN.
        bits(a)[[0, -1]] += np.array([1, 2], bits(a).dtype)
        result = sort(a, descending=descending)
        assert_equal(result[:-2], a[1:-1])
        assert_permutation(result, a, 0)


@every_sort
@both_directions
def test_every_float16(sort, descending):
    a = np.random.default_rng(0).permutation(2**16).astype("u2").view("f2")
    upward = np.concatenate([np.arange(0xFC00, 0x7FFF, -1), np.arange(0x7C01)]).astype("u2")
    result = sort(a, descending=descending)
    assert_equal(result[: upward.size], upward.view("f2")[:: -1 if descending else 1])
    assert_permutation(result, a, 0)


@every_sort
@every_float
def test_zeros_keep_their_signs(sort, dtype):
    for length in LENGTHS:
        a = np.resize(np.array([0.0, -0.0], dtype), length)
        assert np.signbit(sort(a)).sum() == length // 2


@every_sort
@pytest.mark.parametrize("dtype", INTEGERS + FLOATS)
def test_extreme_keys_are_not_padding(sort, dtype):
    low, high = (-INF, INF) if dtype in FLOATS else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    for length in LENGTHS:
        a = np.array([high, 1, low] + [high] * (length - 3), dtype)
        expected = np.array([low, 1] + [high] * (length - 2), dtype)
        assert_identical(sort(a), expected)
        assert_identical(sort(a, descending=True), expected[::-1])


@every_sort
@pytest.mark.parametrize("dtype", TIMES)
def test_nat_comes_after_the_extreme_times(sort, dtype):
    nat, low, high = -(2**63), -(2**63) + 1, 2**63 - 1
    a = np.array([nat, high, 0, low]).view(dtype)
    assert sort(a).view("i8").tolist() == [low, 0, high, nat]
    assert sort(a, descending=True).view("i8").tolist() == [high, 0, low, nat]


@every_sort
def test_byte_order(sort):
    assert_identical(sort(np.array([256, 1, 2], ">u2")), np.array([1, 2, 256], ">u2"))


@every_float
def test_a_nan_is_no_infinity(dtype):
    a = np.array([NAN, INF, 0], dtype)
    assert sortwire.argsort(a).tolist() == [2, 1, 0]
    assert sortwire.argsort(a, descending=True).tolist() == [1, 2, 0]
    assert sortwire.top_k(np.array([1, NAN, 3], dtype), 1)[0].tolist() == [3]


@pytest.mark.parametrize("dtype", INTEGERS + FLOATS)
def test_ties_keep_their_order_and_no_padding_s_index_shows(dtype):
    high = INF if dtype in FLOATS else np.iinfo(dtype).max
    for length in LENGTHS:
        a = np.full(length, high, dtype)
        a[-2] = 0
        ties = [*range(length - 2), length - 1]
        assert sortwire.argsort(a).tolist() == [length - 2, *ties]
        assert sortwire.argsort(a, descending=True).tolist() == [*ties, length - 2]
        assert sortwire.top_k(a, 2)[1].tolist() == ties[:2]
        assert sortwire.argpartition(a, 1)[:2].tolist() == [length - 2, 0]


def test_edge_values_of_k():
    for length in LENGTHS:
        a = np.arange(length)
        assert [part.shape for part in sortwire.top_k(a, 0)] == [(0,), (0,)]
        assert_equal(sortwire.top_k(a, length)[1], a[::-1])
        with pytest.raises(ValueError, match="k is"):
            sortwire.top_k(a, length + 1)


@pytest.mark.parametrize(
    "pattern",
    [
        lambda i: i % 3,
        lambda i: i * (i % 2),
        lambda i: i,
        np.flip,
        lambda i: np.minimum(i, i[::-1]),
    ],
    ids=["three values", "half zeros", "sorted", "reversed", "organ pipe"],
)
def test_degenerate_pivots(pattern):
    a = pattern(np.arange(300_001))
    expected = np.repeat(np.arange(a.max() + 1), np.bincount(a))
    assert_equal(sortwire.sort(a), expected)
    assert_equal(a[sortwire.argsort(a)], expected)
    assert sortwire.median(a) == sortwire.partition(a, 150_000)[150_000] == expected[150_000]


def test_more_rows_than_sixteen_bits_count():
    assert_equal(sortwire.sort(np.tile([1, 0], (65_537, 1))), np.tile([0, 1], (65_537, 1)))


def sort_more_keys_than_31_bits_count():
    a = np.ones(2**31 + 3, "u1")
    a[-1] = 0
    sortwire.sort(a, out=a)
    assert (a[0], a[1:].min()) == (0, 1)


def test_more_keys_than_31_bits_count():
    in_a_child(sort_more_keys_than_31_bits_count)


def work_against_protected_pages():
    room = 4 * mmap.PAGESIZE
    memory = np.frombuffer(mmap.mmap(-1, 3 * room), "u1")
    protect = ctypes.CDLL(None).mprotect
    for guard in (memory[:room], memory[-room:]):
        assert protect(ctypes.c_void_p(guard.ctypes.data), ctypes.c_size_t(room), 0) == 0
    for dtype in ("u1", "f2", ">f4", "f4", "i8"):
        page = memory[room:-room].view(dtype)
        for name, call in CALLS.items():
            for size in (3, 7, 17, 33, 100, 257, 600):
                values = keys_for(name, size, dtype)
                expected = call(values)
                for a in (page[:size], page[-size:], page[::-1][:size], page[::-2][:size]):
                    a[:] = values
                    assert_same_result(name, call(a), expected)
                    sortwire.sort(a, out=a)


@needs_linux
def test_nothing_outside_the_array_is_touched():
    in_a_child(work_against_protected_pages)
