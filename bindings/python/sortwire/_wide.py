"""``longdouble``, which is too wide for a vector's lane. NumPy turns it into ranks, which are not."""

import numpy as np

from ._inputs import Array

# The bytes in the widest lane.
LANE = 8


def is_wide(keys: Array) -> bool:
    return keys.itemsize > LANE and keys.dtype.kind == "f"


def ranks(keys: Array, descending: object) -> tuple[Array, Array]:
    """Each key's place in a stable sort of them all, and the key of each place."""
    order = np.argsort(-keys if descending else keys, None, stable=True)
    places = np.empty_like(order)
    places[order] = np.arange(order.size)
    return places.reshape(keys.shape), keys.ravel()[order]
