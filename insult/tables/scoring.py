"""Adding computed columns to a stream of chunks, while reading and writing carry on."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from itertools import count
from typing import Any

from insult.core.errors import InsultError
from insult.tables.table import Column, Table, listed, name_key

log = logging.getLogger("insult")


def with_scores(
    chunks: Iterable[Table], submit: Callable[[Table], Any], ahead: int
) -> Iterator[Table]:
    """Each chunk, in order, with new columns. `submit` returns a future of those columns.

    At most `ahead` chunks wait for theirs, which is what bounds memory.
    """
    waiting: deque[tuple[Table, Any]] = deque()
    renamed: dict[str, str] | None = None

    def finish(chunk: Table, future: Any) -> Table:
        nonlocal renamed
        try:
            scores = future.result()
        except InsultError as error:
            if (row := getattr(error, "row", None)) is None:
                raise
            raise InsultError(f"{chunk.locate(row)}: {error}") from error
        if renamed is None:
            renamed = _make_way(chunk.names, scores)
        return chunk.renamed(renamed).with_columns(scores)

    for chunk in chunks:
        waiting.append((chunk, submit(chunk)))
        if len(waiting) > ahead:
            yield finish(*waiting.popleft())
    while waiting:
        yield finish(*waiting.popleft())


def _make_way(names: list[str], scores: Mapping[str, Column]) -> dict[str, str]:
    """New names for input columns that clash with the scores, so that neither is lost."""
    new = set(map(name_key, scores))
    taken = new | set(map(name_key, names))
    renamed = {}
    for name in names:
        if name_key(name) in new:
            choices = (f"{name}_old{number if number > 1 else ''}" for number in count(1))
            renamed[name] = next(choice for choice in choices if name_key(choice) not in taken)
            taken.add(name_key(renamed[name]))
    if renamed:
        log.info("The input's %s: kept as %s.", listed(renamed), listed(renamed.values()))
    return renamed


def with_progress(chunks: Iterable[Table]) -> Generator[Table, None, None]:
    """Pass chunks on. From the second, show a bar if standard error is a terminal."""
    bar = None
    rows = 0
    try:
        for index, chunk in enumerate(chunks):
            rows += len(chunk)
            if index == 1:
                from tqdm import tqdm

                layout = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"
                bar = tqdm(total=1.0, bar_format=layout, disable=None, leave=False)
            if bar is not None and not bar.disable:
                bar.set_description_str(f"{rows:,} rows", refresh=False)
                bar.update(chunk.progress - bar.n)
            yield chunk
    finally:
        if bar is not None:
            bar.close()
    log.info("Scored %s %s.", f"{rows:,}", "row" if rows == 1 else "rows")
