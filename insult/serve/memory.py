"""Giving back memory that a long-lived process would otherwise keep."""

import ctypes
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from numba.core.event import install_recorder

_RESTARTED = "INSULT_SERVE_RESTARTED"


def release_freed_memory() -> None:
    """glibc keeps the pages of a replaced model, and the next one seldom fits into them."""
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


@contextmanager
def restarting_if_compiled() -> Iterator[None]:
    """Run the command again, once, if the block compiled kernels and could cache them.

    The compiler never frees its 100 MB, while the second run reads the kernels from disk.
    """
    may_restart = sys.argv[1:2] == ["serve"] and not os.environ.pop(_RESTARTED, None)
    with install_recorder("numba:compile") as compiled:
        yield
    if may_restart and any(e.data["dispatcher"].stats.cache_path for _, e in compiled.buffer):
        os.execve(
            sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {_RESTARTED: "1"}
        )
