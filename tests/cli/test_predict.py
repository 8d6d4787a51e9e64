import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import insult
from insult.cli.main import main
from insult.tables import source, writing
from insult.tables.reading import read_table
from insult.text.annotator import MAX_TEXT_CHARACTERS

COMMENTS = ["You are an idiot", 'Thanks, a "fine"\npost', "", "NA", "@sam you moron", "=1+1", "-3"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(insult.__file__).parent.parent)}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, comments):
    with Path(name).open("w", newline="", encoding="utf-8") as stream:
        rows = [(f"{number:03}", comment) for number, comment in enumerate(comments)]
        csv.writer(stream).writerows([("id", "comment"), *rows])
    return name


def numbered(count):
    return [f"{COMMENTS[number % len(COMMENTS)]} word{number}" for number in range(count)]


def scores(path, name="insult_score"):
    return list(map(float, read_table(path).strings(name)))


def start(*arguments):
    command = [sys.executable, "-m", "insult", "predict", *arguments]
    pipe = subprocess.PIPE
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=ENVIRONMENT)
    finally:
        signal.signal(signal.SIGINT, previous)


def test_every_input_column_then_the_models(capsys):
    assert main(["predict", save("in.csv", COMMENTS), "--verbatim"]) == 0
    out, messages = capsys.readouterr()
    header, *rows = csv.reader(io.StringIO(out))
    expected = insult.load().predict(COMMENTS)
    assert header == ["id", "comment", *expected]
    assert [row[:2] for row in rows] == [[f"00{n}", text] for n, text in enumerate(COMMENTS)]
    assert [float(row[2]) for row in rows] == expected["insult_score"].tolist()
    assert [row[3] for row in rows[:2]] == ["1", "0"]
    assert "the ready model" in messages


def test_chunks_files_and_threads_keep_the_order(monkeypatch):
    monkeypatch.setattr(source, "CHUNK_ROWS", 32)
    comments = numbered(500)
    files = [save("a.csv", comments[:333]), save("b.csv", comments[333:])]
    assert main(["predict", *files, "-o", "out.jsonl", "--jobs", "2"]) == 0
    assert read_table("out.jsonl").values("comment") == comments
    assert scores("out.jsonl") == insult.load().score(comments).tolist()


def test_an_output_can_be_scored_again_and_loses_nothing(capsys):
    assert main(["predict", save("0.csv", COMMENTS), "-o", "1.csv"]) == 0
    assert "apostrophe before 2 cell" in capsys.readouterr().err
    assert (
        main(["predict", "1.csv", "-o", "2.csv"]) == main(["predict", "2.csv", "-o", "3.csv"]) == 0
    )
    assert read_table("3.csv").values("comment") == read_table("1.csv").values("comment")
    for name in ("insult_score", "insult_score_old", "insult_score_old2"):
        assert scores("3.csv", name) == scores("1.csv")


def test_a_header_alone_gives_a_header(capsys):
    assert main(["predict", save("in.csv", [])]) == 0
    assert capsys.readouterr().out.startswith("id,comment,insult_score,insult_flag")


def test_an_overlong_comment_is_refused_by_line(capsys, monkeypatch):
    monkeypatch.setattr(source, "CHUNK_ROWS", 32)
    save("in.csv", ["fine"] * 40 + ["a" * (MAX_TEXT_CHARACTERS + 1), "fine"])
    assert main(["predict", "in.csv", "-o", "out.csv"]) == 2
    assert "in.csv, line 42: A text has 2,000,001 characters" in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["in.csv"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.csv", "--text", "body"], "Its columns are 'id', 'comment'"),
        (["in.csv", "-o", "./in.csv"], "also an input"),
        (["in.csv", "-o", "no/out.csv"], "does not exist"),
        (["in.csv", "gone.csv"], "no file gone.csv"),
    ],
)
def test_bad_input_exits_2_with_the_cause(capsys, arguments, message):
    save("in.csv", COMMENTS)
    assert main(["predict", *arguments]) == 2
    out, messages = capsys.readouterr()
    assert message in messages
    assert not out


def test_a_closed_pipe_is_no_error():
    with start("-") as process:
        process.stdin.write("\n".join(["you fool, really"] * 50_000).encode())
        process.stdin.close()
        assert process.stdout.readline().startswith(b"text,insult_score")
        process.stdout.close()
        assert process.stderr.read() == b"Using the ready model.\n"
    assert process.returncode == 141


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_old_output(number):
    Path("in.txt").write_text("you fool\n" * 2_000_000)
    Path("out.csv").write_text("old")
    with start("in.txt", "-o", "out.csv") as process:
        while process.poll() is None and not any(p.stat().st_size for p in Path().glob(".out*")):
            time.sleep(0.01)
        process.send_signal(number)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + number
    assert sorted(path.name for path in Path().iterdir()) == ["in.txt", "out.csv"]
    assert Path("out.csv").read_text() == "old"


def test_a_small_csv_imports_no_slow_library():
    script = (
        "import json, sys; from insult.cli.main import main;"
        f"main(['predict', {save('in.csv', COMMENTS)!r}, '-o', 'out.csv']);"
        "print(json.dumps(list(sys.modules)))"
    )
    modules = json.loads(subprocess.check_output([sys.executable, "-c", script], env=ENVIRONMENT))
    assert len(scores("out.csv")) == len(COMMENTS)
    slow = {"pandas", "pyarrow", "sklearn", "nltk", "scipy.sparse", "tqdm", "chardet", "joblib"}
    assert not slow & set(modules)


def test_a_cluster_that_loses_a_worker_scores_as_this_machine_does(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(source, "CHUNK_ROWS", 32)
    files = [save(f"{number}.csv", numbered(300 + number)) for number in range(4)]
    assert main(["predict", *files, "-o", "local.csv"]) == 0
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster:
        nannies = {nanny.worker_address: nanny for nanny in cluster.workers.values()}
        written, killed = [], []
        put = writing._put

        def put_and_kill(text, stream):
            written.append(put(text, stream))
            if len(written) == 3:
                tasks = list(cluster.scheduler.tasks.items())
                model = next(task for key, task in tasks if key.startswith("model-"))
                killed.append(nannies[min(worker.address for worker in model.who_has)].pid)
                os.kill(killed[0], signal.SIGKILL)

        monkeypatch.setattr(writing, "_put", put_and_kill)
        assert main(["predict", *files, "-o", "far.csv", "--dask", cluster.scheduler_address]) == 0
    assert killed
    assert len(written) == 1 + 40  # The header, and the chunks.
    assert Path("far.csv").read_bytes() == Path("local.csv").read_bytes()
