"""How the parts of the text kernels are compiled, and the switches that turn them on."""

from typing import cast

from numba.extending import register_jitable

from insult.core.kernel import Function
from insult.text.settings import TextSettings

ESCAPES, ENTITIES, TAGS, LINKS, MENTIONS, DISGUISES, ENGLISH = (1 << bit for bit in range(7))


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
