"""Keeps NumPy's linear algebra on one thread."""

import os

_VARIABLES = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def use_one_thread() -> None:
    """Call before NumPy loads. More threads gain nothing here, and they starve the window."""
    os.environ.update(dict.fromkeys(_VARIABLES, "1"))
