"""Both kinds of encoder, on the first layer of a real small one and a few rows."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import insult
from insult.core.errors import InsultError
from insult.core.files import cache_folder
from insult.core.metrics import auc
from insult.models import encoder
from insult.models.base import Targets
from insult.models.encoder import FrozenEncoder, TunedEncoder
from insult.models.encoder_graph import TunedNetwork, architecture_of, packed
from insult.models.encoder_source import Source
from insult.models.encoder_vectors import cached_vectors, equal_batches
from insult.models.encoder_windows import Splitter, cleaned_texts, window_spans
from insult.stack.config import Config
from insult.stack.config_file import load_config
from insult.stack.dataset import Dataset
from insult.stack.labels import LabelColumn
from insult.stack.training import train
from insult.text.annotator import Annotator, TextSettings

SMALL, SMALL_ONNX = "sentence-transformers/all-MiniLM-L6-v2", "Xenova/all-MiniLM-L6-v2"
RUDE = ["idiot", "moron", "fool", "loser", "imbecile", "jerk"]
KIND = ["friend", "teacher", "genius", "hero", "neighbour", "star"]
FRAMES = ["you are a {}", "What a {} you are!", "he is such a {}, honestly", "{}"]
TEXTS = [frame.format(word) for frame in FRAMES for word in RUDE + KIND]
LABELS = np.tile(np.repeat([1, 0], 6), len(FRAMES)).astype(np.float32)
TARGETS = Targets(np.stack([LABELS, 1 - LABELS]), np.ones((2, len(LABELS)), np.float32))
ROWS = np.arange(len(TEXTS))
TUNED = TunedEncoder(SMALL, depth=1, window=32, epochs=2, batch=12, rate=5e-4)
MODELS = {
    "onnx": FrozenEncoder(SMALL_ONNX, window=32),
    "torch": FrozenEncoder(SMALL, depth=1, window=32),
    "tuned": TUNED,
}


def annotate(texts, language="english"):
    return Annotator.fit(TextSettings(language), texts)[1]


@pytest.fixture(scope="module")
def source():
    for module in ("torch", "transformers", "onnx", "onnxruntime"):
        pytest.importorskip(module, reason="needs the torch extra")
    try:
        Source.find(SMALL_ONNX, onnx=True)
        return Source.find(SMALL, onnx=False)
    except InsultError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module", params=MODELS)
def trained(request, source):
    model = MODELS[request.param]
    prepared = model.prepare(annotate(TEXTS))
    fitted = model.fit(prepared, TARGETS, 0)
    return model, prepared, fitted, model.scorer([model], model.shared_arrays(prepared), [fitted])


@pytest.fixture(scope="module")
def pretrained(source):
    return TUNED.prepare(annotate(TEXTS))


def test_learns_each_target_and_carries_over_to_new_words(trained):
    *_, scorer = trained
    scores = scorer(annotate(["stupid idiot", "such a dumb moron", "good friend", "a great hero"]))
    assert scores.shape == (1, 2, 4) and scores.dtype == np.float32
    assert auc([1, 1, 0, 0], scores[0, 0]) == auc([0, 0, 1, 1], scores[0, 1]) == 1


def test_the_scorer_agrees_with_training_whatever_the_batch(trained):
    model, prepared, fitted, scorer = trained
    rows = np.array([30, 2, 17])
    expected = model.score_rows(prepared, fitted, rows)
    chosen = [TEXTS[row] for row in rows]
    among_others = scorer(annotate([*chosen, "", "word " * 90, "YOU ARE A !"]))
    assert np.isfinite(among_others).all()
    np.testing.assert_allclose(among_others[..., :3], expected, atol=1e-4)
    np.testing.assert_allclose(scorer(annotate(chosen[:1])), expected[..., :1], atol=1e-4)
    assert scorer(annotate([])).shape == (1, 2, 0)


def test_an_insult_at_the_end_of_a_long_comment_is_read(trained):
    *_, scorer = trained
    kind = "my friend the teacher is a hero. " * 40
    scores = scorer(annotate([kind, kind + "idiot moron fool loser " * 8]))[0, 0]
    assert scores[0] < 0 < scores[1]


def test_hidden_rows_count_for_as_little_as_weightless_ones(trained):
    model, prepared, *_ = trained
    shown = ROWS < 24
    hidden = model.fit(prepared, TARGETS.only(shown), 0)
    flipped = np.where(shown, TARGETS.values, 1 - TARGETS.values)
    weightless = model.fit(prepared, Targets(flipped, TARGETS.weights * shown), 0)
    first, second = (model.score_rows(prepared, fit, ROWS)[0, 0] for fit in (hidden, weightless))
    assert auc(LABELS[~shown], first[~shown]) > 0.9
    assert np.corrcoef(first, second)[0, 1] > 0.99


def test_soft_labels_and_a_target_with_none(trained):
    model, prepared, *_ = trained
    values = np.stack([0.7 + 0.2 * LABELS, LABELS * np.nan])
    scores = model.score_rows(
        prepared, model.fit(prepared, TARGETS._replace(values=values), 0), ROWS
    )
    assert np.mean(1 / (1 + np.exp(-scores[0, 0]))) == pytest.approx(0.8, abs=0.05)
    assert auc(LABELS, scores[0, 0]) > 0.8
    assert (scores[0, 1] == 0).all()


def test_fits_on_threads_repeat_exactly_and_leave_torch_as_it_was(pretrained):
    import torch

    state, threads = torch.get_rng_state(), torch.get_num_threads()
    before = [weight.clone() for weight in pretrained.network.parameters()]
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: TUNED.fit(pretrained, TARGETS, 3), range(2))
    assert all(np.array_equal(first[name], second[name]) for name in first)
    assert all(map(torch.equal, before, pretrained.network.parameters()))
    assert torch.equal(state, torch.get_rng_state())
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(torch.get_num_threads).result() == torch.get_num_threads() == threads


def test_eight_bits_are_kept_only_while_scores_stay_close(pretrained, monkeypatch):
    small = TUNED.fit(pretrained, TARGETS, 0)
    monkeypatch.setattr(encoder, "QUANTISING_TOLERANCE", 1e-6)
    large = TUNED.fit(pretrained, TARGETS, 0)
    assert (small["0/widen"].dtype, large["0/widen"].dtype) == (np.int8, np.float16)
    rough, exact = (TUNED.score_rows(pretrained, fitted, ROWS) for fitted in (small, large))
    assert np.abs(rough - exact).max() < 0.1 * exact.std()


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta", "camembert", "distilbert"])
def test_the_scoring_graph_computes_what_transformers_does(source, kind):
    import torch
    from transformers import AutoConfig, AutoModel

    from insult.models.encoder_tuning import Tuner, embedding_arrays

    sizes = {"hidden_size": 16, "num_attention_heads": 2, "num_hidden_layers": 2, "vocab_size": 50}
    network = AutoModel.from_config(AutoConfig.for_model(kind, **sizes)).eval()
    generator = torch.Generator().manual_seed(0)
    for weight in network.requires_grad_(False).parameters():
        weight += 0.1 * torch.randn(weight.shape, generator=generator)
    weights = Tuner(network, architecture_of(network.config.to_dict(), kind), TARGETS).weights()
    weights |= {"head": np.eye(16, dtype=np.float32), "head/bias": np.zeros(16, np.float32)}
    ids = np.arange(5, 25)
    expected = network(torch.from_numpy(ids[None])).last_hidden_state.mean(1).numpy()
    found = TunedNetwork(embedding_arrays(network, 32), packed(weights, False)).logits([ids])
    np.testing.assert_allclose(found, expected, atol=0.01)


def test_a_saved_model_scores_without_the_encoder_or_torch(source, tmp_path, monkeypatch):
    folder = shutil.copytree(source.folder, tmp_path / "encoder")
    entry = {"learner": "tuned_encoder", "encoder": str(folder), "depth": 1, "epochs": 1}
    config = Config.of({"models": [entry], "folds": {"count": 2}, "stacker": {"trees": 2}})
    model = train(config, Dataset(TEXTS, [LabelColumn("insult")], LABELS[None]), threads=1)
    model.save(tmp_path / "model.insult")
    shutil.rmtree(folder)
    for module in ("torch", "transformers", "huggingface_hub"):
        monkeypatch.setitem(sys.modules, module, None)
    np.testing.assert_array_equal(
        insult.load(tmp_path / "model.insult").score(TEXTS), model.score(TEXTS)
    )


def test_a_frozen_encoder_that_has_changed_is_refused(source, tmp_path):
    folder = shutil.copytree(source.folder, tmp_path / "encoder")
    model = FrozenEncoder(str(folder), depth=1)
    prepared = model.prepare(annotate(TEXTS[:2]))
    with (folder / "model.safetensors").open("ab") as weights:
        weights.write(b"more")
    with pytest.raises(InsultError, match="not those that this model was trained on"):
        model.scorer([model], model.shared_arrays(prepared), [{}])
    with pytest.raises(InsultError, match="Can't read the encoder"):
        model.prepare(annotate(TEXTS[:2]))


def test_onnx_and_torch_give_the_same_vectors(source):
    corpus = annotate(TEXTS[:3])
    by_onnx, by_torch = FrozenEncoder(SMALL_ONNX), FrozenEncoder(SMALL, depth=6)
    np.testing.assert_allclose(
        by_onnx.prepare(corpus).vectors, by_torch.prepare(corpus).vectors, atol=1e-4
    )


def test_each_window_is_embedded_once_and_the_cache_holds_no_pieces():
    embedded = []

    def embed(ids):
        embedded.extend(ids[:, 0])
        return np.float32(ids[:, :2] / 2)

    pieces = [np.arange(first, first + length) for first, length in [(70, 4), (80, 3), (90, 4)]]
    cached_vectors(embed, [pieces[0], pieces[1], pieces[0]], "test")
    assert cached_vectors(embed, pieces, "test").tolist() == [[35, 35.5], [40, 40.5], [45, 45.5]]
    assert sorted(embedded) == [70, 80, 90]
    assert pieces[0].tobytes() not in (cache_folder("vectors") / "test.sqlite").read_bytes()


def test_batches_need_no_padding():
    pieces = [np.zeros(length) for length in np.random.default_rng(0).choice([3, 90, 2000], 99)]
    batches = list(equal_batches(pieces, list(range(99))))
    assert sorted(sum(batches, [])) == list(range(99))
    assert all(len({len(pieces[number]) for number in batch}) == 1 for batch in batches)


@pytest.mark.parametrize("room", [14, 30, 126])
def test_windows_cover_every_piece_and_overlap(room):
    for length in range(700):
        begins, ends = np.array(window_spans(length, room)).T
        assert (begins[0], ends[-1]) == (0, length)
        assert len(set(ends - begins)) == 1 and ends[0] <= room
        assert (ends[:-1] - begins[1:] >= room // 8).all()


def test_encoders_read_cleaned_text():
    texts = ["You don't\\xa0get it,\\n<b>Bob</b> &amp; co.", "", "Hi"]
    assert cleaned_texts(annotate(texts)) == ["You don't get it, Bob & co.", "", "Hi"]


def test_a_comment_cannot_write_the_encoders_marks(source):
    opening, *inner, closing = Splitter(source.tokenizer(), 32).split(annotate(["[SEP]"])).pieces[0]
    assert (opening, closing) == (101, 102) and closing not in inner


@pytest.mark.parametrize("language", ["english", "german"])
def test_best_picks_its_encoders_by_language(language, monkeypatch):
    monkeypatch.setattr(TunedEncoder, "_source", lambda self: None)
    corpus = annotate(["a"], language)
    models = [model for group, model in load_config("best").members if group == "encoders"]
    kept = [model.encoder for model in models if not model.obstacle(corpus, TARGETS)]
    assert kept and all(("multilingual" in name) == (language == "german") for name in kept)


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"depth": 7}, "has 6 layers"),
        ({"depth": 0}, "`depth` must be above 0"),
        ({"window": 520}, "512 pieces at most"),
        ({"window": 2}, "multiple of 8"),
        ({"rate": float("nan")}, "`rate` must be above 0"),
        ({"encoder": "./no/such/folder"}, "not a folder, and the Hugging Face hub"),
    ],
)
def test_bad_settings_stop_before_any_training(source, settings, message):
    with pytest.raises(InsultError, match=message):
        replace(TUNED, **settings).obstacle(annotate(["a"]), TARGETS)


def test_pickled_weights_and_unknown_architectures_are_refused(source, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "mpnet"}')
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(InsultError, match="model.safetensors"):
        TunedEncoder(str(tmp_path)).prepare(annotate(["a"]))
    (tmp_path / "model.safetensors").touch()
    with pytest.raises(InsultError, match="frozen_encoder"):
        TunedEncoder(str(tmp_path)).prepare(annotate(["a"]))


def test_an_unreachable_hub_gives_one_message_and_downloaded_encoders_still_work(
    source, monkeypatch
):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert Source.find(SMALL, onnx=False) == source
    with pytest.raises(InsultError, match="Check the name and the connection"):
        Source.find("someone/not-downloaded", onnx=True)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InsultError, match=r"pip install '\.\[torch\]'"):
        TUNED.obstacle(annotate(["a"]), TARGETS)
