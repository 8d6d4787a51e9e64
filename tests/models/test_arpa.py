import shutil
import subprocess

import numpy as np
import pytest

from insult.cli.main import main
from insult.models.arpa import arpa_word
from insult.models.language_model import LanguageModel
from tests.models.language_rows import export, fit, random_rows, score


def read_arpa(path):
    """Each n-gram's log10 probability and back-off."""
    lines = [line.split("\t") for line in path.read_text("utf-8").split("\n") if "\t" in line]
    return {tuple(line[1].split(" ")): (float(line[0]), float([*line, 0][2])) for line in lines}


def log_probability(entries, ngram):
    if ngram in entries:
        return entries[ngram][0]
    return entries.get(ngram[:-1], (0, 0))[1] + log_probability(entries, ngram[1:])


@pytest.mark.parametrize("order", [2, 3, 7])
@pytest.mark.parametrize(("min_rows", "discount"), [(1, None), (3, None), (2, 0.75)])
def test_every_distribution_sums_to_one(tmp_path, order, min_rows, discount):
    model = LanguageModel("word", min_rows=min_rows, discount=discount)
    for path in export(model, *random_rows(0, 60), order, tmp_path):
        entries = read_arpa(path)
        words = [ngram for ngram in entries if len(ngram) == 1 and ngram != ("<s>",)]
        for context in [(), ("<unk>", "a"), *(ngram for ngram in entries if len(ngram) < order)]:
            total = sum(10 ** log_probability(entries, context + word) for word in words)
            assert total == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize("order", [2, 3, 4, 5, 6])
def test_kenlm_scores_an_export_as_we_do(tmp_path, order):
    kenlm = pytest.importorskip("kenlm")
    rows, labels = random_rows(order, 400)
    probes = [*random_rows(99)[0], "9a9"]
    model = LanguageModel("word", min_rows=2)
    negative, positive = (kenlm.Model(str(p)) for p in export(model, rows, labels, order, tmp_path))
    theirs = [positive.score(" ".join(row)) - negative.score(" ".join(row)) for row in probes]
    ours = score(model, fit(model, rows, labels), probes)[order - 2, 0]
    unscaled = ours * np.sqrt([len(row) + 1 for row in probes]) / np.log(10)
    np.testing.assert_allclose(unscaled, theirs, atol=1e-4)


@pytest.mark.skipif(not shutil.which("lmplz"), reason="needs KenLM's lmplz on the PATH")
@pytest.mark.parametrize("order", [2, 4, 6])
def test_an_unpruned_model_is_the_one_that_lmplz_estimates(tmp_path, order):
    rows, _ = random_rows(0, 2000, "".join(map(chr, range(0x4E00, 0x4F00))))
    _, ours = export(LanguageModel("word", min_rows=1), rows, [1] * len(rows), order, tmp_path)
    theirs = tmp_path / "lmplz.arpa"
    subprocess.run(
        ["lmplz", f"-o{order}", "-S40M", "--discount_fallback", f"-T{tmp_path}", "--arpa", theirs],
        input="".join(" ".join(row) + "\n" for row in rows).encode(),
        capture_output=True,
        check=True,
    )
    ours, theirs = read_arpa(ours), read_arpa(theirs)
    assert ours.keys() == theirs.keys()
    ours[("<s>",)] = (0, ours[("<s>",)][1])  # lmplz writes 0 where the format has -99.
    np.testing.assert_allclose([ours[ngram] for ngram in theirs], [*theirs.values()], atol=1e-4)


def test_awkward_words_stay_single_and_distinct():
    words = [
        "<s>",
        "</s>",
        "<unk>",
        "<UNK>",
        "a b",
        "a%0020b",
        "\x1b[2J",
        "\0",
        "\ud800",
        "",
        "%EMPTY",
    ]
    written = [arpa_word(word) for word in words]
    assert len({*written, "<s>", "</s>", "<unk>", "<UNK>"}) == len(words) + 4
    assert all(word.isprintable() and word.split() == [word] for word in written)
    plain = ["don't", "100%", "<3", "дурак", "\\data\\", "😀"]
    assert [arpa_word(word) for word in plain] == plain


def run_command(tmp_path, label, *options):
    rows = ["You are fools,1", "you ARE dim fools,1", "You are kind,0", "thanks all,0"]
    table = tmp_path / "judged.csv"
    table.write_text("\n".join([f"comment,{label}", *rows]))
    return main(["arpa", "--data", str(table), "--text", "comment", "--label", label, *options])


def test_the_command_writes_readable_words_and_no_rare_ones(tmp_path):
    out = tmp_path / "out"
    assert run_command(tmp_path, "Rude", "--layer=stem", "--min-rows=2", f"-o{out}") == 0
    positive, negative = (read_arpa(out / f"rude.{side}.arpa") for side in ("positive", "negative"))
    assert {word for ngram in positive for word in ngram} == {
        *("<s>", "</s>", "<unk>", "you", "are", "fool")
    }
    assert ("<s>", "you", "are") in positive
    assert positive[("fool",)][0] > negative[("fool",)][0]


def test_a_label_with_slashes_stays_in_the_folder(tmp_path):
    assert run_command(tmp_path, "../yes/no", f"-o{tmp_path / 'out'}") == 0
    assert [path.parent.name for path in tmp_path.rglob("*.arpa")] == ["out", "out"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--order=9", "-oout"], "2 to 7"),
        (["--layer=tag", "--language=de", "-oout"], "English only"),
        (["-ojudged.csv"], "is a file"),
    ],
)
def test_the_command_refuses_before_writing(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    assert run_command(tmp_path, "rude", *options) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["judged.csv"]
