"""``longdouble``, which is too wide for a vector's lane. NumPy turns it into ranks, which are not."""

import numpy as np

from ._inputs import Array
from ._sortwire import is_set

# The bytes in the widest lane.
LANE = 8


def is_wide(keys: Array) -> bool:
    return keys.itemsize > LANE and keys.dtype.kind == "f"


def ranks(keys: Array, descending: object, stable: object = True) -> tuple[Array, Array]:
    """Each key's place in a sort of them all, and the key of each place."""
    rising = (-keys if is_set(descending) else keys).ravel()
    order = np.argsort(rising, stable=True) if stable else np.lexsort((~np.signbit(rising), rising))
    places = np.empty_like(order)
    places[order] = np.arange(order.size)
    return places.reshape(keys.shape), keys.ravel()[order]
