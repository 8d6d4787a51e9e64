"""The one writer: chunks of a table to a file, in the format that its extension names."""

import logging
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from insult.core.errors import InsultError
from insult.core.files import check_writable, replacing
from insult.tables.table import Table, as_text

log = logging.getLogger("insult")


def check_output(path: Path | None, inputs: Iterable[str | Path] = ()) -> None:
    if path is None:
        return
    check_writable(path)
    if path.is_file() and any(Path(file).exists() and path.samefile(file) for file in inputs):
        raise InsultError(f"{path} is also an input. Give the output another name.")


def write_tables(
    chunks: Iterable[Table],
    path: Path | None,
    verbatim: bool = False,
    inputs: Iterable[str | Path] = (),
) -> None:
    import csv

    check_output(path, inputs)
    with ExitStack() as stack:
        out = (
            sys.stdout
            if path is None
            else stack.enter_context(stack.enter_context(replacing(path)).open("w", newline=""))
        )
        writer = csv.writer(out)
        for index, chunk in enumerate(chunks):
            if not index:
                writer.writerow(chunk.names)
            writer.writerows(
                zip(*(as_text(chunk.values(name)) for name in chunk.names), strict=True)
            )
