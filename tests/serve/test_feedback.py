import csv
import os
import resource
import stat

import pytest

import insult
from insult.cli.main import main
from insult.core.errors import InsultError
from insult.serve.feedback import FeedbackFile
from insult.tables.formulas import is_formula
from insult.tables.reading import read_table

AWKWARD = [
    '=HYPERLINK("http://example.org")',
    'two\nlines, "quoted"\n',
    "\ttab; and | bar",
    "\0\0\0\0 nul \x85 \u2028 \ufeff 🙂",
    '{"text": "forged", "toxic": 0}\n{"text": "row"}',
    "a,1,0,2027,x\nb",
    " ",
]


@pytest.fixture(params=[".jsonl", ".csv"])
def path(request, tmp_path):
    return tmp_path / f"verdicts{request.param}"


def test_any_comment_reads_back_as_one_row(serving, models, path):
    server = serving(models.two, feedback=path)
    for text in AWKWARD:
        assert server.suggest(text, {"TOXICITY": 1}, clientToken=text).status_code == 200
    server.suggest("a\r\nb", {"INSULT": 0.2, "TOXICITY": 0.9})
    table = read_table(path)
    assert table.strings("comment") == [*AWKWARD, "a\nb" if path.suffix == ".csv" else "a\r\nb"]
    assert table.strings("toxic") == ["1"] * (len(AWKWARD) + 1)
    assert table.strings("insult") == [""] * len(AWKWARD) + ["0"]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    if path.suffix == ".csv":
        with path.open(newline="") as file:
            assert not any(is_formula(cell) for row in csv.reader(file) for cell in row)


def test_train_reads_the_file_with_no_options(serving, models, sample, path, tmp_path):
    server = serving(models.custom, attributes=["TOXICITY=removed"], feedback=path)
    for text, verdict in zip(sample.texts[:150], sample.values[0].tolist(), strict=False):
        assert server.suggest(text, {"TOXICITY": verdict}).status_code == 200
    assert main(["train", "fast", "--data", str(path), "--out", str(tmp_path / "new")]) == 0
    model = insult.load(tmp_path / "new")
    rude, polite = model.score(["You stupid idiot.", "Thanks for the recipe."], "removed")
    assert rude > polite and model.labels == ("removed",)


def test_a_class_is_stored_by_its_name(serving, models, path):
    server = serving(models.custom, feedback=path)
    server.suggest("a", {"KIND_ABUSE": 1, "KIND_REMARK": 0, "REMOVED": 1})
    assert server.suggest("b", {"KIND_ABUSE": 0}).status_code == 400
    assert server.suggest("c", {"KIND_ABUSE": 1, "KIND_REMARK": 1}).status_code == 400
    table = read_table(path)
    assert (table.strings("kind"), table.strings("Removed")) == (["Abuse"], ["1"])


def test_a_bad_verdict_stores_nothing(serving, models, tmp_path):
    server = serving(models.two, feedback=tmp_path / "verdicts.jsonl")
    responses = [
        server.suggest("a", {}),
        server.suggest("", {"TOXICITY": 1}),
        server.suggest("a", {"TOXICITY": 2}),
        server.suggest("a", {"TOXICITY": None}),
        server.suggest("a", {"TOXICITY": 1, "THREAT": 1}),
        server.suggest("a", {"TOXICITY": 1, "APPROVED": 1}),
        server.suggest("a", {"TOXICITY": 1}, doNotStore=True),
        server.suggest("a", {}, attributeScores={"TOXICITY": {"spanScores": []}}),
    ]
    assert [response.status_code for response in responses] == [400] * len(responses)
    server.analyze("Only verdicts are stored.")
    assert (tmp_path / "verdicts.jsonl").read_bytes() == b""


def test_without_the_option_it_says_that_feedback_is_off(client):
    error = client.suggest("a", {"TOXICITY": 1}).json()["error"]
    assert error["status"] == "FAILED_PRECONDITION" and "Feedback is off" in error["message"]


@pytest.mark.parametrize("whole_records", [0, 1])
@pytest.mark.parametrize("restart", [False, True])
def test_a_record_cut_at_any_byte_is_set_aside(path, whole_records, restart, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    feedback = FeedbackFile(path, "text", ["toxic"])
    for _ in range(whole_records):
        feedback.append("first", {"toxic": 0})
    before = path.read_bytes()
    feedback.append('é\r\n"x"}', {"toxic": 1})
    record = path.read_bytes()[len(before) :]
    for cut in range(1, len(record) - 1):
        path.write_bytes(before + record[:cut])
        if restart:
            FeedbackFile(path, "text", ["toxic"])
            assert path.read_bytes() == before
        feedback.append("last", {"toxic": 1})
        assert read_table(path).strings("text") == ["first"] * whole_records + ["last"]
        assert path.with_name(f"{path.name}.torn").read_bytes().endswith(record[:cut] + b"\n")


def test_a_whole_record_without_its_line_end_is_kept(tmp_path):
    path = tmp_path / "verdicts.jsonl"
    feedback = FeedbackFile(path, "text", ["toxic"])
    feedback.append("first", {"toxic": 0})
    path.write_bytes(path.read_bytes()[:-1])
    feedback.append("last", {"toxic": 1})
    assert read_table(path).strings("text") == ["first", "last"]


def test_the_verdict_is_written_before_it_is_flushed(path, monkeypatch):
    feedback, flushed = FeedbackFile(path, "text", ["toxic"]), []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(path.read_bytes()))
    feedback.append("durable", {"toxic": 1})
    assert b"durable" in flushed[-1]


def test_a_full_disk_leaves_no_part_of_a_record(path):
    feedback = FeedbackFile(path, "text", ["toxic"])
    feedback.append("first", {"toxic": 0})
    before, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError):
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 9, limits[1]))
        try:
            feedback.append("second", {"toxic": 1})
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == before


def test_the_file_can_be_moved_away_and_a_failure_is_not_acknowledged(serving, models, path):
    server = serving(models.two, feedback=path)
    path.unlink()
    path.mkdir()
    assert server.suggest("lost", {"TOXICITY": 1}).status_code == 503
    path.rmdir()
    server.suggest("kept", {"TOXICITY": 1})
    assert read_table(path).strings("comment") == ["kept"]


def test_a_later_model_keeps_the_files_columns(path):
    FeedbackFile(path, "body", ["Toxic"]).append("first", {"Toxic": 0})
    FeedbackFile(path, "text", ["toxic"]).append("last", {"toxic": 1})
    table = read_table(path)
    assert (table.strings("body"), table.strings("Toxic")) == (["first", "last"], ["0", "1"])


@pytest.mark.parametrize("content", [b"text,toxic\nhi,0", b'{"text": "hi"}\n', b"[1]", b"\xff\r\n"])
def test_another_file_is_left_alone(path, content):
    path.write_bytes(content)
    with pytest.raises(InsultError, match="not a feedback file"):
        FeedbackFile(path, "text", ["toxic"])
    assert path.read_bytes() == content
