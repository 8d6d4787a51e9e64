import csv
import datetime
import decimal
import io
import json
import logging
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insult.core.errors import InsultError
from insult.tables.reading import read_chunks, read_table
from insult.tables.table import Table, as_text
from insult.tables.writing import write_tables

COMMENTS = ['a, "b"\nc', "NA", "é 😀\x1b[0m", " padded ", "", "<r>x</r>", "_x000D_", "a\rb;c"]
IDS = ["007", "1e5", "1.10", "-3", "12345678901234567890123", "TRUE", "null", "8"]
FORMULAS = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1"]
HARMLESS = ["-5", "+1.5e3", "-1,234.50", "-5%", "-", "a=b", "'=1", "'tis"]


def csv_rows(path):
    with path.open(newline="", encoding="utf-8") as stream:
        return list(csv.reader(stream))


@pytest.mark.parametrize("kind", "csv tsv txt jsonl json parquet xlsx csv.gz jsonl.gz".split())
def test_every_format_keeps_every_cell(tmp_path, kind):
    if kind == "parquet":
        pytest.importorskip("pyarrow")
    table = Table.of({"id": IDS, "text": COMMENTS, "score": np.full(8, 0.1, np.float32)})
    write_tables([table, table], tmp_path / f"out.{kind}")
    again = read_table(tmp_path / f"out.{kind}")
    assert again.strings("id") == IDS * 2
    assert again.strings("text") == COMMENTS * 2
    assert list(map(float, again.strings("score"))) == pytest.approx([0.1] * 16)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(st.text("a1 \t,;\"'\n\r=-@", max_size=6), max_size=6), st.sampled_from("ct"))
def test_the_text_to_score_survives_any_number_of_trips(tmp_path_factory, comments, kind):
    # With only one other column, a random comment may be mistaken for two whole rows.
    others = dict.fromkeys(["score", "flag", "rank"], [0.5] * len(comments))
    table = Table.of({"text": comments, **others})
    expected = table.strings("text")
    path = tmp_path_factory.getbasetemp() / f"trip.{kind}sv"
    for _ in range(2):
        write_tables([table], path)
        table = read_table(path)
        assert table.strings("text") == expected


def test_formulas_get_an_apostrophe_and_numbers_do_not(tmp_path, caplog):
    caplog.set_level(logging.INFO, "insult")
    table = Table.of({"=name": FORMULAS + HARMLESS})
    write_tables([table], tmp_path / "safe.csv")
    expected = [f"'{cell}" for cell in ["=name", *FORMULAS]] + HARMLESS
    assert [cell for (cell,) in csv_rows(tmp_path / "safe.csv")] == expected
    assert "before 8 cell" in caplog.text
    write_tables([table], tmp_path / "raw.csv", verbatim=True)
    assert [cell for (cell,) in csv_rows(tmp_path / "raw.csv")[1:]] == FORMULAS + HARMLESS


def test_no_formula_hides_behind_a_semicolon(tmp_path):
    write_tables([Table.of({"text": ["a;=1+1", ""]})], tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == 'text\n"a;=1+1"\n""\n'


def test_a_workbook_holds_formulas_as_unchanged_text(tmp_path):
    cells = [*FORMULAS, "{=A1}", "http://example.invalid", 7, 10**18, datetime.date(2024, 5, 1)]
    write_tables([Table.of({"text": cells})], tmp_path / "out.xlsx")
    assert as_text(read_table(tmp_path / "out.xlsx").values("text")) == as_text(cells)
    sheet = zipfile.ZipFile(tmp_path / "out.xlsx").read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"<hyperlink" not in sheet


def test_a_comment_too_long_for_excel_is_refused_not_cut(tmp_path):
    with pytest.raises(InsultError, match="row 2: Excel's cells hold"):
        write_tables([Table.of({"text": ["a", "b" * 40_000]})], tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())


def test_json_values_keep_their_types(tmp_path):
    record = {"id": 2**70, "text": "half \ud83d", "meta": {"a": [1, None]}, "ok": True, "no": None}
    (tmp_path / "in.jsonl").write_text(json.dumps(record))
    write_tables(read_chunks(tmp_path / "in.jsonl"), tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes()) == [record]


def test_parquet_columns_keep_their_types(tmp_path):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "id": pa.array([2**63 + 1, None], pa.uint64()),
        "text": pa.array(["a", None]).dictionary_encode(),
        "price": [decimal.Decimal("1.10"), None],
        "tags": [["x"], []],
    }
    pq.write_table(pa.table(columns), tmp_path / "in.parquet")
    write_tables(read_chunks(tmp_path / "in.parquet"), tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet") == pq.read_table(tmp_path / "in.parquet")
    write_tables(read_chunks(tmp_path / "in.parquet"), tmp_path / "out.csv")
    assert csv_rows(tmp_path / "out.csv")[1] == [str(2**63 + 1), "a", "1.10", '["x"]']
    (tmp_path / "cut.parquet").write_bytes((tmp_path / "in.parquet").read_bytes()[:-20])
    with pytest.raises(InsultError, match="cut off"):
        read_table(tmp_path / "cut.parquet")


def test_a_column_may_change_type_in_its_last_chunk(tmp_path):
    pytest.importorskip("pyarrow")
    first = Table.of({"text": [1], "late": [None], "number": [1], "id": [2**60 + 1]})
    last = Table.of({"text": ["x"], "late": [2], "number": [0.5], "id": [0.5]})
    write_tables([first, last], tmp_path / "out.parquet")
    assert read_table(tmp_path / "out.parquet").columns == {
        "text": ["1", "x"],
        "late": [None, 2],
        "number": [1, 0.5],
        "id": [str(2**60 + 1), "0.5"],
    }


@pytest.mark.parametrize("is_terminal", [False, True])
def test_control_characters_are_spelt_out_on_a_terminal(monkeypatch, is_terminal):
    class Screen(io.BytesIO):
        def isatty(self):
            return is_terminal

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Screen(), "ascii"))
    write_tables([Table.of({"text": ["é\x1b[2J\x9b\u202e"]})], None)
    expected = r"é\x1b[2J\x9b\u202e" if is_terminal else "é\x1b[2J\x9b\u202e"
    assert sys.stdout.buffer.getvalue().decode() == f"text\n{expected}\n"


def test_an_input_is_never_overwritten_under_any_name(tmp_path, monkeypatch):
    path, link = tmp_path / "in.csv", tmp_path / "link.csv"
    path.write_text("text\na\n")
    link.symlink_to(path)
    with path.open() as stdin, path.open("a") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", stdin)
        patch.setattr(sys, "stdout", stdout)
        for output, source in [(path, path), (link, str(path)), (path, "-"), (None, path)]:
            with pytest.raises(InsultError, match="also an input"):
                write_tables([Table.of({"text": ["b"]})], output, inputs=[source])
    assert path.read_text() == "text\na\n"


@pytest.mark.parametrize("kind", ["csv", "json.gz", "xlsx"])
def test_an_interruption_leaves_the_old_file(tmp_path, kind):
    def chunks():
        yield Table.of({"text": ["a"]})
        raise KeyboardInterrupt

    path = tmp_path / f"out.{kind}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_tables(chunks(), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("kind", ["csv", "csv.gz", "xlsx", "parquet"])
def test_a_full_disk_is_an_os_error(tmp_path, kind):
    resource = pytest.importorskip("resource")
    if kind == "parquet":
        pytest.importorskip("pyarrow")
    table = Table.of({"text": [str(number) for number in range(100)]})
    write_tables([table], tmp_path / f"whole.{kind}")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    size = (tmp_path / f"whole.{kind}").stat().st_size
    resource.setrlimit(resource.RLIMIT_FSIZE, (size - 10, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            write_tables([table], tmp_path / f"out.{kind}")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.name for path in tmp_path.iterdir()] == [f"whole.{kind}"]


def test_an_unknown_extension_lists_the_formats(tmp_path):
    with pytest.raises(InsultError, match=r"\.csv, \.tsv"):
        write_tables([], tmp_path / "out.xls")


def test_json_output_is_valid_whatever_the_numbers(tmp_path):
    write_tables([Table.of({"x": [0.5, float("nan"), -float("inf")]})], tmp_path / "out.json")
    records = json.loads((tmp_path / "out.json").read_text(), parse_constant=pytest.fail)
    assert [record["x"] for record in records] == [0.5, None, "-inf"]
