"""Base models made from pretrained transformer encoders: frozen ones, and fine-tuned ones."""

import json
from abc import abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.errors import InsultError
from insult.models.base import BaseModel, Scorer, Targets
from insult.models.encoder_graph import TunedNetwork, architecture_of, packed
from insult.models.encoder_source import Source, require_runtimes, torch_threads
from insult.models.encoder_vectors import cached_vectors, open_embedder, vectors
from insult.models.encoder_windows import Splitter, Windows
from insult.text.corpus import Corpus

CHECKED_WINDOWS = 64
# Eight bits are kept if they change logits by less than this share of their spread.
QUANTISING_TOLERANCE = 0.1


@dataclass(frozen=True)
class _Encoder(BaseModel):
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"  # a name on the hub, or a folder
    depth: int | None = None  # use only this many of its first layers
    window: int = 128  # word pieces read at once
    language: Literal["any", "english", "other"] = "any"  # left out on any other text

    def __post_init__(self) -> None:
        if self.window < 16 or self.window % 8:
            raise InsultError(f"`window` must be a multiple of 8 from 16 up, not {self.window}.")
        self._require_positive("depth")

    def _require_positive(self, *names: str) -> None:
        for name in names:
            if (value := getattr(self, name)) is not None and not 0 < value < np.inf:
                raise InsultError(f"An encoder's `{name}` must be above 0, not {value}.")

    def _name(self) -> str:
        name = self.encoder.replace("\\", "/").rstrip("/").rpartition("/")[2]
        return f"{name}, {self.depth} layers" if self.depth else name

    def obstacle(self, corpus: Corpus, targets: Targets) -> str | None:
        annotator: Any = corpus.speller
        is_english = annotator.settings.language == "english"
        if self.language == ("other" if is_english else "english"):
            return f"{self._name()} is for {'other languages' if is_english else 'English'}"
        self._source()  # A missing extra or encoder should stop a run before its slow part.
        return None

    @abstractmethod
    def _source(self) -> Source:
        """The encoder's files, once they and the libraries are known to suit these settings."""


class _Embedded(NamedTuple):
    windows: Windows
    vectors: Array  # float32[windows, width]
    shared: Arrays


@dataclass(frozen=True)
class FrozenEncoder(_Encoder):
    """Logistic regression on an encoder's mean output. The model file only names the encoder."""

    C: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require_positive("C")

    def columns(self) -> list[str]:
        return [f"frozen {self._name()}" + (f", C={self.C:g}" if self.C != 1 else "")]

    def family(self) -> Hashable:
        return FrozenEncoder, self.encoder, self.depth, self.window

    def _source(self) -> Source:
        # An ONNX graph has only the last layer as its output.
        source = Source.find(self.encoder, onnx=self.depth is None)
        source.checked_config(self.depth, self.window)
        require_runtimes(torch=not source.is_onnx)
        return source

    def prepare(self, corpus: Corpus) -> _Embedded:
        source = self._source()
        tokenizer, digest = source.tokenizer(), source.digest()
        windows = Splitter(tokenizer, self.window).split(corpus)
        embed = open_embedder(source, self.depth)
        pin = {"revision": source.revision(), "onnx": source.is_onnx, "digest": digest}
        return _Embedded(
            windows,
            cached_vectors(embed, windows.pieces, f"{digest[:32]}-{self.depth or 'all'}"),
            {"tokenizer": tokenizer, "pin": np.array(bytearray(json.dumps(pin), "utf-8"))},
        )

    def shared_arrays(self, prepared: _Embedded) -> Arrays:
        return prepared.shared

    def fit(self, prepared: _Embedded, targets: Targets, seed: int) -> Arrays:
        from insult.models.solver import fit_logistic_dense

        starts = prepared.windows.row_starts
        means = np.add.reduceat(prepared.vectors, starts[:-1])
        means /= np.diff(starts)[:, None]
        head = np.zeros((len(targets.values), means.shape[1]), np.float32)
        bias = np.zeros(len(head), np.float32)
        for target, (values, weights) in enumerate(zip(*targets, strict=True)):
            if not len(rows := targets.known(target)):
                continue
            # Centred vectors of length 1 on average, so that C means the same for every encoder.
            centre = means[rows].mean(0)
            centred = means[rows] - centre
            length = np.float32(max(np.linalg.norm(centred) / np.sqrt(len(rows)), 1e-3))
            slopes, offset = fit_logistic_dense(
                centred / length, values[rows], weights[rows], self.C
            )
            head[target] = slopes / length
            bias[target] = offset - head[target] @ centre
        return {"head": head, "head/bias": bias}

    def score_rows(self, prepared: _Embedded, fitted: Arrays, rows: Array) -> Array:
        return _linear_scores(prepared.windows, prepared.vectors, fitted)[..., rows]

    @classmethod
    def scorer(cls, models: Sequence[Self], shared: Arrays, fitted: Sequence[Arrays]) -> Scorer:
        first, pin = models[0], json.loads(shared["pin"].tobytes())
        source = Source.find(first.encoder, pin["onnx"], pin["revision"])
        if source.digest() != pin["digest"]:
            raise InsultError(
                f"The weights of {first.encoder!r} are not those that this model was trained on. "
                "Put the original ones back, or train again."
            )
        splitter = Splitter(shared["tokenizer"], first.window)
        embed = open_embedder(source, first.depth)

        def score(corpus: Corpus) -> Array:
            windows = splitter.split(corpus)
            found = vectors(embed, windows.pieces).reshape(-1, fitted[0]["head"].shape[1])
            return np.concatenate([_linear_scores(windows, found, arrays) for arrays in fitted])

        return score


def _linear_scores(windows: Windows, found: Array, fitted: Arrays) -> Array:
    return windows.highest(found @ fitted["head"].T + fitted["head/bias"])


class _Pretrained(NamedTuple):
    windows: Windows
    network: Any  # a torch module, which fits copy and never change
    shared: Arrays


@dataclass(frozen=True)
class TunedEncoder(_Encoder):
    """An encoder fine-tuned afresh for each fold. The model file holds all that scoring needs."""

    epochs: float = 2.0
    rate: float = 1e-4
    batch: int = 32
    quantise: bool = True  # to eight bits, unless that changes its scores
    threads: int = 1  # for each fit, besides the fits that run side by side
    is_slow: ClassVar[bool] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require_positive("epochs", "rate", "batch", "threads")

    def columns(self) -> list[str]:
        return [f"tuned {self._name()}"]

    def _source(self) -> Source:
        require_runtimes(torch=True)
        source = Source.find(self.encoder, onnx=False)
        architecture_of(source.checked_config(self.depth, self.window), self.encoder)
        return source

    def prepare(self, corpus: Corpus) -> _Pretrained:
        source = self._source()
        from insult.models.encoder_tuning import embedding_arrays

        # On a CPU, the fused attention's backward pass is the slower one.
        network = source.network(self.depth, attn_implementation="eager")
        shared = {"tokenizer": source.tokenizer(), **embedding_arrays(network, self.window)}
        windows = Splitter(shared["tokenizer"], self.window).split(corpus)
        return _Pretrained(windows, network, shared)

    def shared_arrays(self, prepared: _Pretrained) -> Arrays:
        return prepared.shared

    def fit(self, prepared: _Pretrained, targets: Targets, seed: int) -> Arrays:
        from insult.models.encoder_tuning import Recipe, Tuner

        architecture = architecture_of(prepared.network.config.to_dict(), self.encoder)
        with torch_threads(self.threads):
            tuner = Tuner(prepared.network, architecture, targets)
            tuner.train(prepared.windows, Recipe(self.epochs, self.rate, self.batch), seed)
            weights = tuner.weights()
        if self.quantise:
            rows = np.random.default_rng(seed).permutation(tuner.rows)[:CHECKED_WINDOWS]
            sample = [prepared.windows.pieces[n] for n in prepared.windows.row_starts[rows]]
            small, large = packed(weights, quantised=True), packed(weights, quantised=False)
            rough, exact = (TunedNetwork(prepared.shared, w).logits(sample) for w in (small, large))
            if not sample or ((rough - exact).std(0) <= QUANTISING_TOLERANCE * exact.std(0)).all():
                return small
        return packed(weights, quantised=False)

    def score_rows(self, prepared: _Pretrained, fitted: Arrays, rows: Array) -> Array:
        windows = prepared.windows.of_rows(rows)
        return windows.highest(TunedNetwork(prepared.shared, fitted).logits(windows.pieces))

    @classmethod
    def scorer(cls, models: Sequence[Self], shared: Arrays, fitted: Sequence[Arrays]) -> Scorer:
        splitter = Splitter(shared["tokenizer"], models[0].window)
        networks = [TunedNetwork(shared, weights) for weights in fitted]

        def score(corpus: Corpus) -> Array:
            windows = splitter.split(corpus)
            return np.concatenate([windows.highest(n.logits(windows.pieces)) for n in networks])

        return score
