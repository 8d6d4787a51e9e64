import csv
import json

import pytest

from insult.cli.main import main
from insult.core.files import bundled
from insult.stack.config_file import write_config

HOSTILE = [
    "<script>window.hacked = 1</script> you idiot, you are a stupid moron",
    '"><img src=x onerror="window.hacked = 1"> shut up you pathetic loser',
    "</style></blockquote><h1>{{ 7 * 7 }}</h1> you are an idiot \x1b[2J\u202e",
    "you stupid ignorant clown " + "W" * 3000,
]
CONFIG = {
    "models": [
        {
            "group": "<b>words</b>",
            "features": {"ngrams": {"layer": "word"}},
            "weighting": ["tfidf", "naive_bayes", "presence"],
        },
        {"group": "characters", "features": "characters", "level": ["comment", "sentence"]},
        {"group": "statistics", "features": "statistics", "learner": "direct"},
    ],
    "stacker": {"trees": 8, "max_depth": 4},
}


def _write_rows(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.fixture(scope="session")
def write_rows():
    return _write_rows


@pytest.fixture(scope="session")
def rows():
    """Hostile comments, wrongly labelled so that reports quote them, and then the sample."""
    with (bundled("examples") / "train.csv").open(encoding="utf-8") as file:
        found = [{"comment": text, "insult": "0"} for text in HOSTILE] + list(csv.DictReader(file))
    for number, row in enumerate(found):
        addressed = "<i>You</i>" if "you" in row["comment"].lower() else "other"
        row["kind"] = "rude" if row["insult"] == "1" else addressed
        row["forum"] = ("news", "news", "games", "")[number % 4]
    return found


@pytest.fixture(scope="session")
def trained(tmp_path_factory, rows):
    """A folder of old.csv, new.csv, and models of one and two labels trained on the first."""
    folder = tmp_path_factory.mktemp("trained")
    _write_rows(folder / "old.csv", rows[:450])
    _write_rows(folder / "new.csv", rows[450:])
    write_config(CONFIG, folder / "config.yaml")
    command = ["train", folder / "config.yaml", "--data", folder / "old.csv", "--label", "insult"]
    for name, more in (("one", []), ("two", ["--label", "kind"])):
        out = ["-o", folder / f"{name}.insult", "--jobs", 1]
        assert main(list(map(str, [*command, *more, *out]))) == 0
    return folder


@pytest.fixture
def run(trained, tmp_path, monkeypatch, capsys):
    """Run a command among copies of the trained files: its output, parsed if JSON, and messages."""
    for file in trained.iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        capsys.readouterr()
        code = main([*command.split(), "--jobs", "1"])
        out, messages = capsys.readouterr()
        assert code == status, messages
        parsed = "--json" in command and not status
        return json.loads(out, parse_constant=pytest.fail) if parsed else out, messages

    return run
