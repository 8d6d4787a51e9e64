import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file

import insult
from insult import InsultError
from insult.stack.archive import read_archive, write_archive
from insult.stack.config_file import load_config
from insult.stack.training import train


@pytest.fixture(scope="module")
def saved(sample_model, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "model.insult"
    sample_model.save(path)
    return path


@pytest.mark.parametrize("preset", ["fast", "full"])
def test_a_score_ignores_batch_order_threads_and_saving(preset, sample, tmp_path):
    model = train(load_config(preset, {"stacker.trees": 8}), sample)
    texts = sample.texts * 2
    expected = replace(model, threads=1).score(texts)
    model.save(tmp_path / "model")
    loaded = insult.load(tmp_path / "model", threads=3)
    np.testing.assert_array_equal(loaded.score(texts[::-1])[::-1], expected)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(loaded)).score(texts), expected)
    with ThreadPoolExecutor(4) as pool:
        singly = list(pool.map(lambda text: loaded.score([text])[0], texts[:100]))
    np.testing.assert_array_equal(singly, expected[:100])
    assert (loaded.config, loaded.summary) == (model.config, model.summary)
    np.testing.assert_equal(loaded.record, model.record)


def test_empty_and_missing_texts_get_a_score(sample_model):
    scores = sample_model.score(["", None, float("nan"), "  "])
    assert len(set(scores)) == 1 and 0 < scores[0] < 1
    assert sample_model.score([]).shape == (0,)
    assert sample_model.score(iter([12])) == sample_model.score(np.array(["12"]))


def test_a_long_comment_is_scored_to_its_end(sample_model):
    padding = "The weather is fine. " * 40_000
    calm, rude = sample_model.score([padding, padding + "You are a pathetic idiot."])
    assert rude > 2 * calm


def test_an_oversized_comment_is_refused_by_row(sample_model):
    with pytest.raises(InsultError, match="limit") as caught:
        sample_model.score(["fine " * 100] * 5000 + ["x" * 2_000_001])
    assert caught.value.row == 5000


@pytest.mark.parametrize(
    "arguments, message",
    [(["one text"], "flat list"), ([[b"bytes"]], "not bytes"), ([["a"], "spam"], "It has: insult")],
)
def test_misuse(sample_model, arguments, message):
    with pytest.raises(InsultError, match=message):
        sample_model.score(*arguments)


def test_scoring_imports_nothing_slow(saved):
    slow = "{'sklearn', 'nltk', 'torch', 'joblib', 'pandas'}"
    code = f"import sys, insult; insult.load({str(saved)!r}).score(['a'])"
    code += f"; print({slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_file_holds_no_comment(saved, sample):
    contents = saved.read_bytes().lower()
    phrases = [" ".join(text.lower().split()[:4]) for text in sample.texts if text.count(" ") > 3]
    assert not any(
        p.encode(code) in contents for p in phrases[:99] for code in ("utf-8", "utf-32-le")
    )


@pytest.mark.parametrize(
    "damage, message",
    [
        (lambda whole: whole[:200], "is cut off"),
        (lambda whole: whole[:-1], "is cut off"),
        (lambda whole: whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:], "damaged"),
        (lambda whole: whole.replace(b'format\\": 1', b'format\\": 9'), "format 9.*Upgrade"),
        (lambda whole: b"", "not an insult model"),
        (lambda whole: pickle.dumps({"weights": [1.0] * 50}), "not an insult model"),
    ],
)
def test_a_bad_file_is_refused_by_name(saved, tmp_path, damage, message):
    (tmp_path / "bad.insult").write_bytes(damage(saved.read_bytes()))
    with pytest.raises(InsultError, match=f"bad.insult .*{message}"):
        insult.load(tmp_path / "bad.insult")


def test_another_programs_safetensors_and_a_missing_file(tmp_path):
    save_file({"weights": np.ones(3)}, tmp_path / "other", {"format": json.dumps("pt")})
    with pytest.raises(InsultError, match="other is not an insult model"):
        insult.load(tmp_path / "other")
    with pytest.raises(InsultError, match="no model file at"):
        insult.load(tmp_path / "absent")


@pytest.mark.parametrize(
    "name",
    [
        "stacker/0/children",
        "stacker/0/blends",
        "family/0/keys",
        "member/0/terms",
        "member/12/targets",
        "stacker/0/depths",
    ],
)
def test_arrays_that_disagree_are_refused_despite_a_good_checksum(saved, tmp_path, name):
    description, arrays = read_archive(saved)
    write_archive(tmp_path / "odd", description, arrays | {name: arrays[name][..., :-1]})
    with pytest.raises(InsultError, match="damaged"):
        insult.load(tmp_path / "odd")
