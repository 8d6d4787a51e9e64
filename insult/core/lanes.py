"""Eight float32 sums in one SIMD register, for a loop that numba would not vectorise itself.

Arrays are C-contiguous and indexed as if flat. Nothing checks bounds: see `roomy`.
"""

import math
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, models, register_model

from insult.core.arrays import Array

LANES = 8
_CACHE_LINE = 64
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(numba.types.Type):
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def roomy(shape: tuple[int, ...]) -> Array:
    """float32 zeros that start on a cache line, with room to reach `LANES` past any item."""
    size = math.prod(shape)
    block = np.zeros(size + LANES + _CACHE_LINE // 4, np.float32)
    first = -block.ctypes.data % _CACHE_LINE // 4
    return block[first : first + size].reshape(shape)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def alternating(context: Any, even: Any, odd: Any) -> Any:
    """`alternating(even, odd)` is the lanes even, odd, even, odd..."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = _VECTOR(None)
        for lane in range(LANES):
            vector = builder.insert_element(vector, arguments[lane % 2], ir.IntType(32)(lane))
        return vector

    return _lanes(numba.float32, numba.float32), generate


@intrinsic  # type: ignore[untyped-decorator]
def add_product(context: Any, sums: Any, factors: Any, array: Any, index: Any) -> Any:
    """`add_product(sums, factors, array, index)` is sums + factors * array[index : index + 8]."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, array, *arguments[2:])
        product = builder.fmul(arguments[1], builder.load(address, align=4, typ=_VECTOR))
        return builder.fadd(arguments[0], product)

    return _lanes(_lanes, _lanes, array, numba.uint64), generate


@intrinsic  # type: ignore[untyped-decorator]
def store(context: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`store(array, index, lanes)` writes array[index : index + 8]."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, array, *arguments[:2]), align=4)

    return numba.void(array, numba.uint64, _lanes), generate
