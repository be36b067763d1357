"""NumPy's sorts, selections and quantiles, on sorting networks.

>>> import sortwire
>>> sortwire.sort([[3, 1, 2], [9, 7, 8]], descending=True)
array([[3, 2, 1],
       [9, 8, 7]])

The functions take NumPy 2.6's arguments and two more:

out
    The array for the result, which is returned. To sort in place, pass the input.
threads
    The most threads to use. By default a large input uses all cores.

Keys are booleans, integers, floats, ``datetime64`` and ``timedelta64``, in any layout. NaN and NaT
come last in both directions. Masked arrays are refused.
"""

from ._quantiles import median, nanmedian, nanquantile, quantile
from ._segments import argsort_segments, sort_segments
from ._selections import argpartition, partition, top_k
from ._sorts import argsort, merge, oblivious_sort, sort
from ._sortwire import __version__

__all__ = [
    "__version__",
    "argpartition",
    "argsort",
    "argsort_segments",
    "median",
    "merge",
    "nanmedian",
    "nanquantile",
    "oblivious_sort",
    "partition",
    "quantile",
    "sort",
    "sort_segments",
    "top_k",
]
