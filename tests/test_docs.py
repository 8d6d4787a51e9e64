"""Every page's examples, run in order in a folder that holds the files they mention."""

import csv
import re
import shlex
import shutil
from pathlib import Path

import pytest

import insult
from insult.cli.main import _parser, main
from insult.stack.config_file import load_config

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"([^\n]*)\n\n```(\w*)\n(.*?)```", re.DOTALL)
COMMAND = re.compile(r"^(?:\$ )?(?:[A-Z_]+=\S+ )*(?:insult|scripts/run) (?!: )(.*)", re.MULTILINE)
# These need a download, a server or files of their own, so only their options are checked here.
ELSEWHERE = re.compile(r"\bbest\b|^serve|--dask|--ontology|\.parquet|verdicts")
CLIENTS = re.compile(r"https?://(localhost|127\.)")
EXTRAS = {"context": "pyoxigraph", "language-models": "kenlm", "matching": "rapidfuzz"}


def write(name, rows):
    with Path(name).open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


@pytest.fixture
def files(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [
        {
            "id": number,
            "comment": text,
            "removed": int(label),
            "author": f"user{number % 40}",
            "forum": ("news", "sport", "games")[number % 3],
            "country": ("NZ", "IE", "GH", "PE")[number % 4],
            "account_days": number * 7 % 300,
            "posted_at": f"2026-{number % 12 + 1:02}-15",
        }
        for number, (text, label) in enumerate(zip(sample.texts, sample.values[0], strict=True))
    ]
    write("judged.csv", rows[:300])
    for name in ("new.csv", "comments.csv", "archive.csv"):
        write(name, rows[300:])
    for name in ("ours.csv", "theirs.csv"):
        write(name, [{"id": row["id"], "title": row["comment"]} for row in rows[:60]])
    pairs = [{"left": n, "right": n + n % 2, "label": 1 - n % 2} for n in range(58)]
    write("labelled.csv", pairs)
    write("unlabelled.csv", [{"left": 1, "right": 1}, {"left": 1, "right": 2}])
    site = "https://example.org"
    triples = (f'<{site}/user/user{n}> <{site}/role> "r{n % 3}" .\n' for n in range(40))
    Path("users.ttl").write_text("".join(triples))
    shutil.copytree(ROOT / "examples", "examples")
    assert main(["train", "fast", "--data", "judged.csv", "--label", "removed"]) == 0


@pytest.mark.parametrize("page", [p for p in PAGES if "```" in p.read_text()], ids=lambda p: p.stem)
def test_examples(page, files, sample):
    pytest.importorskip(EXTRAS.get(page.stem, "pandas"))
    names = {"text": "Only an idiot would say so.", "texts": sample.texts}
    for introduction, language, code in BLOCK.findall(page.read_text()):
        if saved := re.search(r"as `(\w+\.(?:py|yaml))`", introduction):
            Path(saved[1]).write_text(code)
        elif language == "yaml" and re.search(r"^(extends|models):", code, re.MULTILINE):
            Path("example.yaml").write_text(code)
            assert load_config("example.yaml").members
        elif language == "python" and not CLIENTS.search(code):
            names.setdefault("model", insult.load("model.insult"))
            exec(code, names)
        for line in COMMAND.findall(code.replace("\\\n", " ")):
            arguments = shlex.split(line, comments=True)
            if ELSEWHERE.search(line):
                assert "run" in _parser(arguments).parse_args(arguments)
            else:
                assert main(arguments) == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
