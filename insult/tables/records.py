"""Reading JSON Lines and JSON arrays."""

import json
from collections.abc import Iterator
from typing import IO, Any

from insult.core.errors import InsultError
from insult.tables.decoding import open_text
from insult.tables.source import InputFile, Source, chunked
from insult.tables.table import Table


def open_records(file: InputFile, encoding: str, is_array: bool) -> Source:
    # A key may first appear in the last record, and a CSV header has to name it.
    with open_text(file, encoding) as text:
        keys = {key: None for _, record in _records(file, text, is_array) for key in record}
    names = list(keys)

    def chunks() -> Iterator[Table]:
        with open_text(file, encoding) as text:
            records = _records(file, text, is_array)
            rows = ((number, list(map(record.get, names))) for number, record in records)
            yield from chunked(file, "item" if is_array else "line", names, rows, text.buffer)

    return Source(names, chunks())


def _records(file: InputFile, text: IO[str], is_array: bool) -> Iterator[tuple[int, dict]]:
    if is_array:
        items: Any = enumerate(_parse(file, text.read(), 1), 1)
    else:
        items = ((n, _parse(file, line, n)) for n, line in enumerate(text, 1) if line.strip())
    for number, item in items:
        if not isinstance(item, dict | str):
            raise InsultError(
                f"{file.name}, {'item' if is_array else 'line'} {number}: expected a string, "
                'or an object such as {"text": "a comment"}.'
            )
        yield number, item if isinstance(item, dict) else {"text": item}


def _parse(file: InputFile, document: str, first_line: int) -> Any:
    try:
        return json.loads(document.rstrip())
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InsultError(
            f"{file.name}, line {line}: not valid JSON ({getattr(error, 'msg', error)}). "
            "The file must hold one array, or one whole object on each line."
        ) from error
