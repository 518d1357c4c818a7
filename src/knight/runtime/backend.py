"""The two binary modules: the compiled core, which may be missing, and NumPy.

NumPy is loaded on first use, because loading it takes longer than answering most questions.
"""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

try:
    import knight._core as core
except ImportError as error:
    COMPILED = False
    core = None  # type: ignore[assignment]
    warnings.warn(
        f"knight's compiled core is missing ({error}), so only the slower Python algorithms "
        "will run. Install a wheel, or reinstall with a C compiler.",
        RuntimeWarning,
        stacklevel=2,
    )
else:
    COMPILED = True

if TYPE_CHECKING:
    import numpy as np
else:

    class _NumPy:
        def __getattr__(self, name: str) -> object:
            value = vars(self)[name] = getattr(import_module("numpy"), name)
            return value

    np = _NumPy()

__all__ = ["COMPILED", "Array", "core", "np"]

Array: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"
