"""How the parts of the text kernels are compiled, and the switches that turn them on."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.extending import register_jitable

from insult.core.kernel import Function
from insult.text.settings import TextSettings

ESCAPES, ENTITIES, TAGS, LINKS, MENTIONS, DISGUISES, ENGLISH = (1 << bit for bit in range(7))

# In a kernel, `int(x)` keeps the type of x, and a mixture of signed and unsigned becomes a float.
signed = cast(Callable[[Any], int], np.int64)


def switches_of(settings: TextSettings) -> int:
    """The settings as one integer, which is cheap to hand to a kernel."""
    return (
        ESCAPES * settings.escapes
        | ENTITIES * settings.entities
        | TAGS * settings.tags
        | LINKS * settings.links
        | MENTIONS * settings.mentions
        | DISGUISES * settings.disguises
        | ENGLISH * (settings.language == "english")
    )


def step(function: Function) -> Function:
    """A part of a kernel that allocates nothing.

    It is compiled without a Python wrapper or reference counts, which would otherwise take most
    of the compile time and an atomic operation for each array in each call.
    """
    return cast(Function, register_jitable(_nrt=False, error_model="numpy")(function))


def shared_step(function: Function) -> Function:
    """A step that both a kernel and another step call, which numba would compile twice."""
    bare = numba.njit(
        _nrt=False, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True
    )
    return cast(Function, bare(function))
