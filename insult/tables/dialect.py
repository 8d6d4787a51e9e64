"""Which separator a text file has, judged by parsing its start with each in turn."""

import csv
import io
from collections import Counter
from contextlib import suppress
from itertools import islice

from insult.tables.columns import is_familiar_name
from insult.tables.header import Row, could_be_names, count_title_rows, is_terse

SEPARATORS = "\t,;|"
ONE_COLUMN = "\ufffe"  # Never in text, so the parser handles the quotes and splits nothing.
USUAL_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
SAMPLE_ROWS = 200


def _parse(sample: str, sep: str) -> list[Row]:
    """The start of the table, read whichever way gives the more regular rows."""
    readings: list[list[Row]] = []
    for quote in ('"', None) if sep == "\t" else ('"',):
        rows: list[Row] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(sample, newline=""), delimiter=sep, quotechar=quote)
            rows.extend(islice((row for row in reader if "".join(row).strip()), SAMPLE_ROWS))
        readings.append(rows[count_title_rows(rows) :] if rows else [[""]])
    return max(readings, key=_regularity)


def _regularity(rows: list[Row]) -> float:
    """The share of the rows that are as wide as the first."""
    return Counter(map(len, rows))[len(rows[0])] / len(rows)


def find_separator(sample: str, suffix: str) -> str | None:
    """A separator, `ONE_COLUMN` for a table without any, or None for a comment a line."""
    parsed = {sep: _parse(sample, sep) for sep in SEPARATORS}
    named = {sep for sep, rows in parsed.items() if any(map(is_familiar_name, rows[0]))}
    splitting = [sep for sep, rows in parsed.items() if len(rows[0]) > 1]
    usual = USUAL_SEPARATORS.get(suffix)
    if usual is None:  # It may be plain text, so a comma alone proves nothing.
        splitting = [sep for sep in splitting if _is_table(parsed[sep], sep, sep in named)]
    if splitting:
        return max(splitting, key=lambda s: (s in named, _regularity(parsed[s]), s == usual))
    return ONE_COLUMN if usual or named else None


def _is_table(rows: list[Row], sep: str, named: bool) -> bool:
    regular = len(rows) > 1 and _regularity(rows) > 0.9
    if named:
        return regular or could_be_names(rows[0]) and is_terse(rows[0])
    if sep == "\t":  # Unless the tabs are only indentation.
        return regular and any(row[0] for row in rows)
    return regular and is_terse(rows[0])
