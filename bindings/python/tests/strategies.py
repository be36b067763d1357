"""Hypothesis strategies. A seed stands for the keys, so that arrays can be long."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from arrays import DTYPES, LAYOUTS, keys

dtypes = st.sampled_from(DTYPES)
layouts = st.sampled_from(list(LAYOUTS)).map(LAYOUTS.get)
seeds = st.integers(0, 2**32)


@st.composite
def shapes(draw):
    """One axis may be long enough for several vectors."""
    shape = list(draw(hnp.array_shapes(min_dims=0, max_dims=3, max_side=4)))
    shape.insert(draw(st.integers(0, len(shape))), draw(st.integers(1, 40) | st.integers(1, 700)))
    return tuple(shape)


@st.composite
def seeded_arrays(draw, make=keys, dtypes=dtypes, shapes=shapes()):  # noqa: B008
    return draw(layouts)(make(draw(dtypes), draw(shapes), draw(seeds)))


@st.composite
def drawn_arrays(draw):
    """Small arrays of Hypothesis's own awkward values."""
    dtype = np.dtype(draw(dtypes.filter(lambda name: np.dtype(name).itemsize <= 8)))
    a = draw(hnp.arrays(dtype.newbyteorder("="), hnp.array_shapes(max_side=6)))
    return draw(layouts)(a.astype(dtype))


@st.composite
def lines(draw):
    """An array and one of its axes, or None."""
    a = draw(seeded_arrays() | drawn_arrays())
    return a, draw(st.none() | st.integers(-a.ndim, a.ndim - 1))
