import csv
import gzip
import io
import json
import logging
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insult.core.errors import InsultError
from insult.tables import delimited, source
from insult.tables.columns import text_column
from insult.tables.reading import ReadOptions, read_chunks, read_table

HEADER = ["id", "comment", "label"]
ROWS = [
    ["007", "You’re a fool, really; no café for you", "1"],
    ["1e5", 'She said "no"\nand left', "0"],
    ["12345678901234567890123", "NA", "0"],
    ["1.10", "null", "1"],
    ["5", "", "0"],
]


def as_csv(rows, sep=",", end="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=sep, lineterminator="\r\n").writerows(rows)
    return out.getvalue().replace("\r\n", end)


def rows_of(table):
    return [list(row) for row in zip(*map(table.values, table.names), strict=True)]


@pytest.fixture
def save(tmp_path):
    def save(content, name="in.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


CLEAN = as_csv([HEADER, *ROWS])
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FORMS = {
    "clean.csv": CLEAN,
    "semicolons.csv": as_csv([HEADER, *ROWS], ";"),
    "tabs.csv": as_csv([HEADER, *ROWS], "\t"),
    "pipes.csv": as_csv([HEADER, *ROWS], "|"),
    "commas.tsv": CLEAN,
    "commas.txt": CLEAN,
    "mark.csv": CLEAN.encode("utf-8-sig"),
    "excel.txt": as_csv([HEADER, *ROWS], "\t", "\r\n").encode("utf-16"),
    "unmarked.csv": CLEAN.encode("utf-16-le"),
    "windows.csv": as_csv([HEADER, *ROWS], ";", "\r\n").encode("cp1252"),
    "mac.csv": as_csv([HEADER, *ROWS], end="\r"),
    "titles.csv": "Comments\nExported on May 1, 2024\n\n" + CLEAN,
    "padded_titles.csv": "Moderation queue,,\n,,\n" + CLEAN,
    "hint.csv": "sep=;\n" + as_csv([HEADER, *ROWS], ";"),
    "blanks.csv": as_csv([[], HEADER, [], *ROWS[:2], ["", "", ""], ["  "], *ROWS[2:], [], []]),
    "trailing_separator.csv": as_csv([HEADER, *[[*row, ""] for row in ROWS]]),
    "shouting.csv": as_csv([[" ID", "COMMENT ", "Label"], *ROWS]),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "array.json": json.dumps(RECORDS, indent=2),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "lines.json": "\r\n".join(map(json.dumps, RECORDS)).encode("utf-16"),
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("piped", [False, True])
def test_every_form_reads_as_the_clean_file(save, monkeypatch, name, piped):
    path = save(FORMS[name], name)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    table = read_table("-" if piped else path)
    assert rows_of(table) == ROWS
    assert text_column(table) == table.find("comment") == table.names[1]


def test_only_unusual_assumptions_are_printed(save, caplog):
    caplog.set_level(logging.INFO, "insult")
    read_table(save(CLEAN))
    assert not caplog.text
    read_table(save(b"My export\n" + FORMS["windows.csv"]))
    assert all(part in caplog.text for part in ("cp1252", "';'", "1 title row"))


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [("à è ì ò ù €5", "cp1252"), ("ты полный идиот, и все это знают", "cp1251")]
    + [("お前は本当に馬鹿だな", "cp932")],
)
def test_an_encoding_that_shows_late_is_found(save, comment, encoding):
    content = "id;text\n" + "1;plain words\n" * 20_000 + f"2;{comment}\n"
    assert read_table(save(content.encode(encoding))).values("text")[-1] == comment


def test_options_override_what_would_be_found(save):
    path = save('text:"x\né:y\n'.encode("mac_roman"))
    table = read_table(path, ReadOptions("mac_roman", ":", "none", header=False))
    assert table.columns == {"column1": ["text", "é"], "column2": ['"x', "y"]}


@pytest.mark.parametrize(
    "lines",
    [
        ["you fool, really"],
        ["you fool, really", "thanks, friend"],
        ['"No" she said', "", "a; b", "\tindented", "[sic] so"],
        ["hi", "ok", "yes,no", "a,b"],
        ["[deleted]", "{curly}"],
    ],
)
def test_plain_text_is_a_comment_a_line(save, lines):
    assert read_table(save("\n".join(lines) + "\n\n", "in.txt")).columns == {"text": lines}


def test_a_single_column_may_hold_commas(save):
    table = read_table(save('comment\nhello, you\n"quoted, too"\n""\nbye, now\n'))
    assert table.columns == {"comment": ["hello, you", "quoted, too", "", "bye, now"]}


def test_a_first_row_of_data_is_not_taken_for_names(save):
    path = save("ham\tsee you\nspam\twin now\nham\tfine\n", "in.tsv")
    assert read_table(path).strings("2") == ["see you", "win now", "fine"]
    assert read_table(path, ReadOptions(header=True)).names == ["ham", "see you"]


def test_a_name_that_is_also_a_value_stays_a_name(save):
    assert read_table(save("nr,sms,spam\n1,a,spam\n2,b,ham\n")).names == ["nr", "sms", "spam"]


def test_repeated_names_keep_their_columns(save):
    table = read_table(save("text,note,note,,\na,b,c,d,e\n"))
    assert table.names == ["text", "note", "note_3", "", "column_5"]
    assert rows_of(table) == [list("abcde")]


def test_a_huge_cell_is_read_whole(save):
    comment = "a line; with, marks\n" * 10_000
    table = read_table(save(as_csv([["id", "text"], ["1", comment], ["2", "b"]], ";")))
    assert table.values("text") == [comment, "b"]
    assert table.locate(1).endswith("in.csv, line 10003")


@pytest.mark.parametrize("text", ["costs $1,000,000?\nor $2,000,000", 'a,1,2\n""'])
def test_commas_in_a_cell_of_several_lines_are_not_rows(save, text):
    table = read_table(save(f'text,size,label\n"{text}",12,1\nfine,3,0\n'))
    assert table.columns["text"] == [text.replace('""', '"'), "fine"]


@pytest.mark.parametrize("last", ["three", 'three"', '"three"'])
def test_stray_quotes_in_a_tab_file_are_text_however_late(save, last):
    comments = ["plain"] * 10_000 + ['"one', "two", last]
    content = "text\tlabel\n" + "".join(f"{comment}\t0\n" for comment in comments)
    assert read_table(save(content, "in.tsv")).values("text") == comments


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'id,text\n1,ok\n2,"open\n3,b\n', "line 3: a quote opens"),
        ("a.csv", 'id,text\n1,"open\n2,b\n3,"c, d"\n', "line 2: a quote opens"),
        ("a.csv", 'id,text\n1,"open\n2,b\n3,it is 5"\n4,d\n', "line 2: .* closes on line 4"),
        ("a.csv", 'text,y\n"open,ham\nit is 5",spam\n', "line 2: .* closes on line 3"),
        ("a.csv", 'id,text\n1,"a" b\n', "line 2: there is text after"),
        ("a.csv", 'id,text\n1,"a\nb"\n\n2,c,d\n3,e\n', "line 5: expected 2 .* found 3"),
        ("a.csv", "id,text,y\n1,a,0\n2,b\n3,c,0\n", "line 3: expected 3 .* found 2"),
        ("a.csv", "id,text\n1,a,b\n2,c,d\n3,e,f\n4,g,h\n", "line 2: expected 2"),
        ("a.tsv", 'id\ttext\n1\t"a" b\n2\tc\n3\n4\td\n', "line 4: expected 2"),
        ("a.csv", "text\né’😀\n".encode() + b"caf\xe9\n", "line 3: not valid utf-8"),
        ("a.csv", "text\nok\nbad".encode("utf-16")[:-1], "line 3: not valid utf-16"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": \n', "line 3: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n3\n', "line 2: expected a string"),
        ("a.json", '[\n{"text": "a"},\n]', "line [23]: not valid JSON"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:-12], "cut off"),
        ("a.xlsx", b"PK\x03\x04 and no more", "can't be read as a workbook"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("a.csv", "\n \n", "is empty"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_file_is_refused_with_the_place(save, name, content, message):
    with pytest.raises(InsultError, match=message):
        read_table(save(content, name))


def test_a_comment_that_looks_like_rows_can_be_vouched_for(save):
    path = save('id,text\n1,"a\n2,b"\n')
    assert read_table(path, ReadOptions(quoting="standard")).values("text") == ["a\n2,b"]


def test_an_endless_line_is_refused(save, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_CELL_CHARACTERS", 1000)
    with pytest.raises(InsultError, match="line 2: it has over 1,000"):
        read_table(save("ok\n" + "a" * 5000, "in.txt"))


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(InsultError, match="no file"):
        read_table(tmp_path / "gone.csv")
    with pytest.raises(InsultError, match="is a folder"):
        read_table(tmp_path)


def test_files_are_joined_by_column_name(save):
    paths = [
        save("id,Text\n1,a\n"),
        save("", "empty.csv"),
        save('{"text": "b", "id": 2}\n{"text": "c", "extra": true}', "more.jsonl"),
    ]
    table = read_table(paths)
    assert table.columns == {"id": ["1", 2, None], "Text": list("abc"), "extra": [None, None, True]}
    assert table.strings("id") == ["1", "2", ""]
    assert table.locate(2).endswith("more.jsonl, line 2")


def test_a_file_without_the_text_column_is_not_scored_as_empty(save):
    table = read_table([save("id,text\n1,a\n"), save("id,words\n2,b\n", "other.csv")])
    with pytest.raises(InsultError, match="other.csv has no column 'text'"):
        text_column(table)


def test_chunks_are_small_in_rows_and_in_bytes(save, monkeypatch):
    monkeypatch.setattr(source, "CHUNK_ROWS", 128)
    monkeypatch.setattr(source, "CHUNK_BYTES", 50_000)
    chunks = list(read_chunks(save("text\n" + "a\n" * 256 + ("b" * 2000 + "\n") * 64)))
    assert list(map(len, chunks)) == [128, 128, 32, 32]
    assert chunks[0].progress < chunks[2].progress < chunks[3].progress == 1


def test_a_header_alone_gives_one_empty_chunk(save):
    assert [chunk.columns for chunk in read_chunks(save("id,text\n"))] == [{"id": [], "text": []}]


def test_a_workbook_is_read_from_its_longest_sheet(tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        book.add_worksheet("Cover").write(0, 0, "Read me")
        sheet = book.add_worksheet("Data")
        for number, row in enumerate([["Export"], [], HEADER, [7, "NA", True], ["007", "b", 1.5]]):
            sheet.write_row(number + 2, 1, row)
    table = read_table(tmp_path / "in.xlsx")
    assert table.columns == {"id": [7, "007"], "comment": ["NA", "b"], "label": [True, 1.5]}
    assert table.locate(1).endswith("row 7")


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.text("ab \t,;|\"'\n", max_size=12), max_size=6), st.sampled_from(",;\t|"))
def test_whatever_csv_writes_is_read_back(tmp_path_factory, comments, sep):
    rows = [[str(number), comment, "0"] for number, comment in enumerate(comments)]
    path = tmp_path_factory.getbasetemp() / "random.csv"
    path.write_text(as_csv([HEADER, *rows], sep))
    assert rows_of(read_table(path)) == rows


ROW_COUNTS = {
    "davidson/labeled_data.csv": 24_783,
    "dblp_acm_ditto/dirty/valid.txt": 2473,
    "edos/edos_labelled_aggregated.csv": 20_000,
    "germeval2018/germeval2018.test.txt": 3532,
    "germeval2018/germeval2018.training.txt": 5009,
    "hatecheck/test_suite_cases.csv": 3728,
    "identity_templates/bias_madlibs_77k.csv": 76_564,
    "impermium/impermium_verification_*.csv": 2 * 2235,
    "impermium/test_with_solutions.csv": 2647,
    "impermium/train.csv": 3947,
    "jigsaw_slices/*.csv": 282 + 1000 + 1000 + 2000,
    "jigsaw_toxic_binary/*.csv": 20_000,
    "ldmc2016/MetacriticAlbums.tsv": 1600,
    "ldmc2016/t*Dataset.tsv": 1280 + 320,
    "ldmc2016/amazon.csv": 1576,
    "ldmc2016/discogs.csv": 1600,
    "ldmc2016/musicbrainz.csv": 1288,
    "ldmc2016/reviews.csv": 1592,
    "olid/olid-training-v1.0.tsv": 13_240,
    "olid/labels-level*.csv": 860 + 240 + 213,
    "olid/testset-level*.tsv": 860 + 240 + 213,
    "sms_spam/sms.tsv": 5574,
    "toxic_spans/annotations.csv": 59_215,
    "toxic_spans/comments.csv": 16_100,
    "toxic_spans/spans.csv": 46_784,
    "toxic_spans/tsd_test.csv": 2000,
    "trec/TREC.*.all": 5452 + 500,
    "vispub_citations/papers.csv": 2752,
    "whyr2021/table*.csv": 2616 + 2294,
    "whyr2021/train.csv": 7417,
    "whyr2021/valid.csv": 2473,
    "wiki_context_toxicity/gn.csv": 10_000,
}


@pytest.mark.parametrize("pattern", ROW_COUNTS)
def test_public_tables_load_as_they_are(data, pattern):
    if not (paths := sorted(data.glob(pattern))):
        pytest.skip(f"needs {pattern}: run scripts/fetch_data.py")
    assert len(read_table(paths)) == ROW_COUNTS[pattern]


@pytest.mark.parametrize(
    "first, rows",
    [("You are an idiot", 3), ("Thanks!", 3), ("Get lost", 2), ("What did you think of it?", 2)],
)
def test_a_lone_column_never_loses_its_first_comment_in_silence(save, caplog, first, rows):
    caplog.set_level(logging.INFO, "insult")
    assert len(read_table(save(f"{first}\nNice one\nGo away\n"))) == rows
    assert "header says otherwise" in caplog.text
