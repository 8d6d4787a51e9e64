"""How every numba kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

AHEAD = np.uint64(24)  # how many items in advance a loop prefetches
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


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(context: Any, array: Any, index: Any) -> Any:
    """In a kernel, `prefetch(array, index)` starts to load `array[index]` into the CPU's cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        start = builder.bitcast(view.data, cgutils.voidptr_t)
        offset = builder.mul(arguments[1], builder.extract_value(view.strides, 0))
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        read, keep, data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [builder.gep(start, [offset]), read, keep, data])

    return numba.void(array, numba.uint64), generate
