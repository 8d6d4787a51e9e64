"""Writing files without ever leaving half of one, and where caches live."""

import os
import secrets
import shutil
import sys
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from insult.core.errors import InsultError


def check_writable(path: Path) -> None:
    """Refuse a hopeless destination before any slow work is done for it."""
    if path.is_dir():
        raise InsultError(f"{path} is a folder. Give the name of a file to write.")
    if not path.parent.is_dir():
        raise InsultError(f"Can't write {path}: the folder {path.parent} does not exist.")
    if not _is_stream(path) and not os.access(path.resolve().parent, os.W_OK):
        raise InsultError(f"Can't write {path}: no permission to write in {path.parent}.")
    if path.exists() and not os.access(path, os.W_OK):
        raise InsultError(f"{path} is read-only. Make it writable, or choose another name.")


def check_outputs(
    outputs: Iterable[Path | IO[str] | None], inputs: Iterable[str | Path | None]
) -> None:
    """Refuse to write over a command's other files. The input "-" is standard input."""
    taken = {_identity(sys.stdin if name == "-" else Path(name)) for name in inputs if name}
    for output in filter(None, outputs):
        if isinstance(output, Path):
            check_writable(output)
        if (identity := _identity(output)) and identity in taken:
            name = output if isinstance(output, Path) else "Standard output"
            raise InsultError(f"{name} is also an input, or another output. Choose another name.")
        taken.add(identity)


def _identity(file: Path | IO[str]) -> Hashable:
    """The same for every name of an ordinary file, links and redirections included."""
    if isinstance(file, Path) and not file.exists():
        return file.resolve()
    with suppress(OSError, ValueError):
        handle = file if isinstance(file, Path) else file.fileno()
        if os.path.isfile(handle):  # noqa: PTH113 (Path takes no descriptor)
            about = os.stat(handle)  # noqa: PTH116
            return about.st_dev, about.st_ino
    return None


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` only if the block succeeds."""
    check_writable(path)
    if _is_stream(path):  # /dev/null or a pipe: renaming would replace the device itself.
        yield path
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch()
        if path.exists():
            shutil.copymode(path, partial)
        yield partial
        with partial.open("r+b") as written:  # Windows flushes only what is open for writing.
            os.fsync(written.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def cache_folder(purpose: str) -> Path:
    """A private folder under `$INSULT_CACHE`, else the user's cache. It is safe to delete."""
    from platformdirs import user_cache_path

    root = Path(os.environ.get("INSULT_CACHE") or user_cache_path("insult"))
    (root / purpose).mkdir(mode=0o700, parents=True, exist_ok=True)
    return root / purpose


def bundled(name: str) -> Path:
    """The folder `configs` or `examples`: inside an installed package, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name
