"""How every numba kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def _compile(function: Function, **options: Any) -> Function:
    jit = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
    compiled = jit(function)
    try:
        compiled.enable_caching()
    except RuntimeError:  # No folder is writable, as in a read-only container: compile on each run.
        pass
    return cast(Function, compiled)


def kernel(function: Function) -> Function:
    """Compile on first use, release the GIL, and cache the machine code on disk.

    numba checks only the kernel's own file for changes: after editing a kernel that another
    file's kernels call, delete that file's `__pycache__`.
    """
    return _compile(function)


def inline(function: Function) -> Function:
    """A small step of a hot loop, merged into each kernel that calls it."""
    return _compile(function, forceinline=True)


def summing_kernel(function: Function) -> Function:
    """A kernel whose sums may be taken in any order, which lets the compiler vectorise them."""
    return _compile(function, fastmath={"reassoc", "contract"})
