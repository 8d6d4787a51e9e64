"""Against the real libraries. docs/syntax.md says what must be installed."""

import os
import pickle
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from insult.core.errors import InsultError
from insult.text.syntax import cache, open_backend
from insult.text.syntax.external import MAX_SENTENCE_TOKENS
from insult.text.syntax.spacy_backend import SpacyBackend

TEXTS = ["You are a stupid person. Go away!", "", "I don't like his zanzibarish dog", "Go away!"]


@pytest.fixture(scope="module", params=["spacy", "stanza"])
def name(request):
    pytest.importorskip(request.param)
    return request.param


@pytest.fixture(scope="module")
def folder(name, request, tmp_path_factory):
    if chosen := os.environ.get(f"INSULT_{name.upper()}_MODEL"):
        return Path(chosen)
    if name == "spacy":
        return SpacyBackend._installed_folder(None) or pytest.skip("needs en_core_web_sm")
    toy, treebank = tmp_path_factory.mktemp("stanza"), request.getfixturevalue("data") / "ud_ewt"
    script = Path(__file__).with_name("toy_stanza.py")
    one_thread = os.environ | {"OMP_NUM_THREADS": "1"}  # Beside other tests, more is far slower.
    command = [sys.executable, script, treebank, toy]
    subprocess.run(command, check=True, capture_output=True, env=one_thread)
    return toy


@pytest.fixture(scope="module")
def backend(name, folder):
    return open_backend(name, str(folder))


@pytest.fixture(autouse=True)
def offline_with_an_empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("INSULT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("INSULT_SPACY_MODEL", raising=False)
    monkeypatch.delenv("INSULT_STANZA_MODEL", raising=False)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("went online"))
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("went online"))


def test_equals_the_library_used_directly(name, folder, backend, annotator, rows_of):
    text = "You are a stupid person ."
    if name == "spacy":
        import spacy

        words = spacy.load(folder)(text)
        expected = [(w.tag_, -1 if w.head == w else w.head.i, w.dep_.lower()) for w in words]
    else:
        import stanza

        options = {"dir": str(folder), "download_method": None, "tokenize_pretokenized": True}
        words = stanza.Pipeline("en", **options)(text).iter_words()
        expected = [(word.xpos, word.head - 1, word.deprel) for word in words]
    assert rows_of(backend, annotator.annotate(["Hello there.", text]))[1] == expected


def test_batches_threads_and_copies_change_nothing(backend, annotator, rows_of, monkeypatch):
    monkeypatch.setattr(cache, "MAX_SENTENCES", 0)
    together = rows_of(backend, annotator.annotate(TEXTS))
    copy = pickle.loads(pickle.dumps(backend))
    with ThreadPoolExecutor(4) as pool:
        alone = pool.map(lambda text: rows_of(copy, annotator.annotate([text]))[0], TEXTS)
        assert list(alone) == together


def test_odd_and_long_input(backend, annotator, rows_of):
    assert rows_of(backend, annotator.annotate([])) == []
    odd = ["a" * 5000, "\ud800", "two words", "|", "=", "_", "\0", "🙂", "<PAD>"]
    long = ["you", "fool"] * MAX_SENTENCE_TOKENS + ["you"]
    rows = rows_of(backend, annotator.from_tokens([odd, [], long]))
    assert [len(row) for row in rows] == [len(odd), 0, len(long)]
    assert sum(head == -1 for _, head, _ in rows[2]) >= 3


def test_a_later_run_reads_a_cache_with_no_text(
    name, folder, backend, annotator, rows_of, monkeypatch, tmp_path
):
    corpus = annotator.annotate(TEXTS)
    first = rows_of(backend, corpus)
    later = open_backend(name, str(folder))
    monkeypatch.setattr(later, "_run", lambda _: pytest.fail("parsed again"))
    assert rows_of(later, corpus) == first
    assert not any(b"zanzibar" in path.read_bytes() for path in tmp_path.glob("cache/syntax/*"))


def test_a_broken_cache_costs_only_time(backend, annotator, rows_of, tmp_path, caplog):
    corpus = annotator.annotate(TEXTS)
    first = rows_of(backend, corpus)
    (tmp_path / "cache/syntax/parses.sqlite").write_bytes(b"rubbish" * 999)
    assert rows_of(backend, corpus) == first
    assert caplog.text.count("without the cache") == 1


def test_the_cache_keeps_the_newest_and_stops_growing(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "MAX_SENTENCES", 500)
    parses, sizes = cache.ParseCache(), []
    for _ in range(20):
        batch = {os.urandom(16): bytes(60) for _ in range(250)}
        parses.add(batch)
        sizes.append((tmp_path / "cache/syntax/parses.sqlite").stat().st_size)
    assert parses.find(batch) == batch
    assert sizes[-1] < 1.5 * sizes[3]


def test_a_missing_model_names_the_command(name, tmp_path):
    for model in (tmp_path / "absent", tmp_path):
        with pytest.raises(InsultError, match=f"run: python .*{name}.download"):
            open_backend(name, str(model))


def test_restoring_finds_the_same_model_and_refuses_another(name, folder, tmp_path, monkeypatch):
    copy = shutil.copytree(folder, tmp_path / "copy")
    arrays = open_backend(name, str(copy)).arrays()
    assert open_backend(name, str(copy), arrays)._folder == copy.resolve()
    moved = copy.rename(tmp_path / "moved")
    with pytest.raises(InsultError, match=f"Set INSULT_{name.upper()}_MODEL"):
        open_backend(name, str(copy), arrays)
    monkeypatch.setenv(f"INSULT_{name.upper()}_MODEL", str(moved))
    assert open_backend(name, str(copy), arrays)._folder == moved.resolve()
    with pytest.raises(InsultError, match="not the one"):
        open_backend(name, str(copy), {"fingerprint": ~arrays["fingerprint"]})


def test_a_file_cannot_choose_what_is_loaded(name, folder, backend):
    with pytest.raises(InsultError, match="not found"):
        open_backend(name, str(folder), backend.arrays())


def test_a_package_name_is_never_imported(name, backend, tmp_path, monkeypatch):
    (tmp_path / "bystander.py").write_text("")
    (tmp_path / "bystander-1.dist-info").mkdir()
    (tmp_path / "bystander-1.dist-info/METADATA").write_text("Name: bystander\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    for arrays in (None, backend.arrays()):
        with pytest.raises(InsultError):
            open_backend(name, "bystander", arrays)
    assert "bystander" not in sys.modules
