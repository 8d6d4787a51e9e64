import shutil
import subprocess
import sys

import numpy as np
import pytest

from insult.core.errors import InsultError
from insult.models.kenlm_model import KenlmModel
from insult.models.language_model import LanguageModel
from tests.models.language_rows import corpus_of, export, fit, random_rows, score, targets_of

pytest.importorskip("kenlm")

SMALL_ARPA = """\\data\\
ngram 1=5
ngram 2=1

\\1-grams:
-2\t<unk>\t0
-99\t<s>\t-0.5
-1\t</s>\t0
-0.25\ta\t0
-inf\tb\t0

\\2-grams:
-0.125\t<s> a

\\end\\
"""


@pytest.fixture
def small(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "models").mkdir()
    path = tmp_path / "models/small.arpa"
    path.write_text(SMALL_ARPA)
    return path


def train(model, rows):
    """Scores during training, and a function that restores the saved model and scores again."""
    prepared = model.prepare(corpus_of(rows))
    fitted = model.fit(prepared, targets_of([0] * len(rows), [1] * len(rows)), seed=0)
    shared = model.shared_arrays(prepared)
    scores = model.score_rows(prepared, fitted, np.arange(len(rows)))
    return scores, lambda: KenlmModel.scorer([model], shared, [fitted])(corpus_of(rows))


def test_one_file_gives_the_log_likelihood_per_token(small):
    scores, rescore = train(KenlmModel("models/small.arpa"), ["a", "", "z", "b"])
    expected = np.array([-1.125 / 2, -1.5, -3.5 / 2, -99]) * np.log(10)
    np.testing.assert_allclose(scores, [[expected, expected]], rtol=1e-6)
    np.testing.assert_array_equal(rescore(), scores)


def test_an_exported_pair_scores_as_the_model_that_it_came_from(tmp_path):
    rows, labels = random_rows(0)
    probes = random_rows(1)[0]
    ours = LanguageModel("word", (4,))
    negative, positive = export(ours, rows, labels, 4, tmp_path)
    scores, _ = train(KenlmModel(str(positive), str(negative)), probes)
    np.testing.assert_allclose(
        scores[:, :1], score(ours, fit(ours, rows, labels), probes), atol=1e-4
    )


@pytest.mark.skipif(
    not shutil.which("build_binary"), reason="needs KenLM's build_binary on the PATH"
)
@pytest.mark.parametrize("layout", ["probing", "trie"])
def test_a_binary_file_scores_as_its_arpa_file(tmp_path, layout):
    rows, labels = random_rows(0)
    arpa, _ = export(LanguageModel("word", min_rows=2), rows, labels, 5, tmp_path)
    binary = tmp_path / "model.bin"
    subprocess.run(["build_binary", "-S", "20M", layout, arpa, binary], check=True)
    from_arpa, from_binary = (train(KenlmModel(str(path)), rows)[0] for path in (arpa, binary))
    np.testing.assert_allclose(from_binary, from_arpa, atol=1e-6)


def test_a_saved_model_finds_its_file_from_elsewhere_or_once_moved(small, monkeypatch):
    scores, rescore = train(KenlmModel("models/small.arpa"), ["a"])
    elsewhere = small.parent.parent / "elsewhere"
    elsewhere.mkdir()
    monkeypatch.chdir(elsewhere)
    np.testing.assert_array_equal(rescore(), scores)
    small.rename(elsewhere / small.name)
    np.testing.assert_array_equal(rescore(), scores)


def test_a_changed_or_missing_file_is_refused(small):
    _, rescore = train(KenlmModel(str(small)), ["a"])
    small.write_text(SMALL_ARPA.replace("-0.25", "-0.35"))
    with pytest.raises(InsultError, match=r"small\.arpa differs"):
        rescore()
    small.unlink()
    with pytest.raises(InsultError, match="it is gone"):
        rescore()
    with pytest.raises(InsultError, match="is not a file"):
        train(KenlmModel(str(small)), ["a"])


@pytest.mark.parametrize("content", [b"", b"a,b\n", b"\xff\x1b[2J\n", SMALL_ARPA[:70].encode()])
def test_another_kind_of_file_is_refused(small, content):
    small.write_bytes(content)
    with pytest.raises(InsultError, match="Give an ARPA") as refusal:
        train(KenlmModel(str(small)), ["a"])
    assert str(refusal.value).isprintable()


def test_the_missing_extra_is_named(small, monkeypatch):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    for model in (KenlmModel(str(small)), LanguageModel("word", (2,), engine="kenlm")):
        with pytest.raises(InsultError, match=r"\[kenlm\]"):
            model.prepare(corpus_of(["a"]))
