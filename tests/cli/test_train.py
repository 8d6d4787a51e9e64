import importlib
import subprocess
import sys
from pathlib import Path

import pytest

import insult
from insult.cli.main import COMMANDS, main
from insult.core.files import bundled

PLUGIN = """
from dataclasses import dataclass
import insult

print("imported", __name__)

{register}
@dataclass(frozen=True)
class Endings(insult.StringExtractor):
    length: int = 3

    def features(self, words):
        return [word[-self.length :] for word in words]
"""
CONFIG = "models: [{features: {endings: {length: [3, 4]}}}]\nstacker: {trees: 8}\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("judged.csv").write_bytes((bundled("examples") / "train.csv").read_bytes())


def command(*arguments):
    """In a new process that, like the installed command, does not import from its own folder."""
    line = [sys.executable, "-P", "-m", "insult", *arguments]
    return subprocess.run(line, capture_output=True, text=True)


def test_the_sample_never_displaces_a_real_model(capsys):
    assert main(["train", "configs/fast.yaml"]) == 0
    out, err = capsys.readouterr()
    assert "built-in sample" in err
    assert all(line in out for line in ("stack ", "plain average", "best single", "Top groups"))
    assert "insult predict comments.csv --model demo.insult" in out
    assert [path.name for path in Path().glob("*.insult")] == ["demo.insult"]


def test_the_replaced_model_is_kept_and_an_interrupted_run_changes_nothing(monkeypatch):
    arguments = ["train", "fast", "--data", "judged.csv", "--set"]
    assert main([*arguments, "seed=1"]) == main([*arguments, "seed=2"]) == 0

    def interrupted(self, path):
        path.write_bytes(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(insult.Model, "save", interrupted)
    assert main([*arguments, "seed=3"]) == 130
    seeds = {path.name: insult.load(path).config.seed for path in Path().glob("*model*")}
    assert seeds == {"model.insult": 2, "model.insult.bak": 1}


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["--label", "spam"], "'comment', 'insult'"),
        (["--group", "author"], "no column 'author'"),
        (["--set", "stacker.tres=1"], "Valid keys: kind, trees"),
        (["--set", "trees"], "KEY=VALUE"),
        (["--language", "klingon"], "german"),
        (["--out", "judged.csv"], "also an input"),
        (["--out", "no/model"], "does not exist"),
        (["--out", "twice", "--report", "./twice"], "another output"),
    ],
)
def test_bad_input_exits_2_with_the_cause(capsys, arguments, message):
    assert main(["train", "fast", "--data", "judged.csv", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["judged.csv"]


def test_a_module_plugin_is_imported_only_when_the_user_names_it():
    Path("mine.py").write_text(PLUGIN.format(register='@insult.EXTRACTORS.register("endings")'))
    Path("config.yaml").write_text(CONFIG + "plugins: [mine]\n")
    trained = command("train", "config.yaml", "--data", "judged.csv")
    assert trained.stdout.endswith("insult predict comments.csv --plugin mine.py\n")
    refused = command("predict", "judged.csv")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "'mine.py'" in refused.stderr and "--plugin" in refused.stderr
    assert command("predict", "judged.csv", "--plugin", "mine", "-o", "out.csv").returncode == 0
    assert "insult_score" in Path("out.csv").read_text()


def test_a_plugin_from_another_package(monkeypatch):
    metadata = Path("site/theirs-1.0.dist-info")
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: theirs\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[insult.extractors]\nendings = theirs:Endings\n")
    Path("site/theirs.py").write_text(PLUGIN.format(register=""))
    Path("config.yaml").write_text(CONFIG)
    monkeypatch.setenv("PYTHONPATH", "site")
    assert command("train", "config.yaml", "--data", "judged.csv").returncode == 0
    assert "insult_score" in command("predict", "judged.csv").stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_has_an_example(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert f"insult {name} " in importlib.import_module(f"insult.cli.{name}").EXAMPLE
    assert "example:" in capsys.readouterr().out
