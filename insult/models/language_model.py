"""Kneser-Ney language models of each class, scored by their log-likelihood ratio."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np

from insult.core.arrays import Array, Arrays, take_runs
from insult.core.errors import InsultError, import_extra
from insult.core.keytable import KeyTable, number_keys
from insult.core.options import check_range
from insult.models.base import BaseModel, Scorer, Targets
from insult.models.kneser_ney import HIGHEST, LOWER, NEGATIVE, POSITIVE, Estimate, estimate
from insult.models.ngrams import Ngrams, number_ngrams, sum_weights
from insult.text.corpus import Corpus

ORDERS = (2, 3, 4, 5, 6, 7)
KENLM_ORDERS = ORDERS[:-1]

# From uint64 tokens and their rows' starts to log-likelihood ratios: [orders, targets, rows].
Ratios = Callable[[Array, Array], Array]


class Prepared(NamedTuple):
    tokens: Array
    starts: Array
    ngrams: Ngrams


@dataclass(frozen=True)
class LanguageModel(BaseModel):
    """One column per order: how much likelier a row is under the positives than the negatives."""

    layer: Literal["word", "stem", "tag"] = "stem"
    orders: tuple[int, ...] = ORDERS
    discount: float | None = None  # one fixed discount, in place of three estimated for each level
    min_rows: int = 8  # leaving out rarer n-grams ranks better, and no one comment can be read back
    engine: Literal["builtin", "kenlm"] = "builtin"

    def __post_init__(self) -> None:
        allowed = KENLM_ORDERS if self.engine == "kenlm" else ORDERS
        if not self.orders or sorted(self.orders) != sorted({*self.orders} & {*allowed}):
            raise InsultError(
                f"A language model's orders must be different numbers from {allowed[0]} to "
                f"{allowed[-1]} with the {self.engine} engine, not {list(self.orders)}."
            )
        if self.discount is not None:
            check_range("discount", self.discount, 0.01, 1)
        check_range("min_rows", self.min_rows, 1)

    def columns(self) -> list[str]:
        return [f"{self.layer} LM {order}" for order in self.orders]

    def layers(self) -> set[str]:
        return {self.layer}

    def prepare(self, corpus: Corpus) -> Prepared:
        if self.engine == "kenlm":
            import_extra("kenlm", "kenlm")
        tokens, starts = corpus.layer(self.layer), corpus.row_token_starts
        return Prepared(tokens, starts, number_ngrams(tokens, starts, max(self.orders)))

    def estimate(self, prepared: Prepared, targets: Targets, target: int) -> list[Estimate]:
        """Both classes' models for a target. Counts are whole: a row's weight is only in or out."""
        values = targets.values[target]
        counted = ~np.isnan(values) & (targets.weights[target] > 0)
        classes = np.where(counted, values > 0.5, -1).astype(np.int8)
        return estimate(prepared.ngrams, classes, self.min_rows, self.discount)

    def fit(self, prepared: Prepared, targets: Targets, seed: int) -> Arrays:
        models = [self.estimate(prepared, targets, target) for target in range(len(targets.values))]
        if self.engine == "kenlm":
            from insult.models.kenlm_engine import pack

            return pack(models)
        return _ratio_table(models)

    def score_rows(self, prepared: Prepared, fitted: Arrays, rows: Array) -> Array:
        chosen, starts = take_runs(prepared.starts, rows)
        return temper(self._ratios(fitted)(prepared.tokens[chosen], starts), starts)

    @classmethod
    def scorer(cls, models: Sequence[Self], shared: Arrays, fitted: Sequence[Arrays]) -> Scorer:
        each = [model._ratios(arrays) for model, arrays in zip(models, fitted, strict=True)]

        def score(corpus: Corpus) -> Array:
            tokens, starts = corpus.layer(models[0].layer), corpus.row_token_starts
            return np.concatenate([temper(ratios(tokens, starts), starts) for ratios in each])

        return score

    def _ratios(self, fitted: Arrays) -> Ratios:
        if self.engine == "kenlm":
            from insult.models.kenlm_engine import kenlm_ratios

            return kenlm_ratios(fitted, self.orders)
        return _table_ratios(fitted, self.orders)


def temper(log_ratios: Array, starts: Array) -> Array:
    """Divide by the root of each row's length: it ranks rows better than a sum or a mean does."""
    return (log_ratios / np.sqrt(np.diff(starts) + 1)).astype(np.float32, order="C")


def _ngram_weights(below: Estimate, level: Estimate) -> Array:
    """[n-grams, 3]: what an occurrence adds to a row's log-likelihood ratio.

    Finding an n-gram replaces its suffix's probability and refunds its prefix's back-off, and its
    own back-off is charged in advance. So a row's score is a plain sum over its known n-grams. The
    three weights are for models whose order is far above, one above, and equal to their length.
    """
    shorter = _ratio(below.log_probabilities)[LOWER, level.suffixes]
    refunds = _ratio(below.log_backoffs).take(level.prefixes, axis=1)
    gains = _ratio(level.log_probabilities) - shorter - refunds
    charges = _ratio(level.log_backoffs)
    return np.stack(
        [gains[LOWER] + charges[LOWER], gains[LOWER] + charges[HIGHEST], gains[HIGHEST]], axis=1
    )


def _ratio(logarithms: Array) -> Array:
    return logarithms[:, POSITIVE] - logarithms[:, NEGATIVE]


def _ratio_table(models: list[list[Estimate]]) -> Arrays:
    """One table for all targets. An n-gram that a target left out adds nothing to its score."""
    keys = [np.concatenate([level.keys for level in model[1:]]) for model in models]
    _, distinct = number_keys(np.concatenate(keys))
    table = KeyTable.of(distinct)
    weights = np.zeros((len(distinct), len(models), 3), np.float32)
    for target, model in enumerate(models):
        by_level = list(map(_ngram_weights, model, model[1:]))
        weights[table.find(keys[target]), target] = np.concatenate(by_level)
    unknown = [_ratio(model[0].log_backoffs)[LOWER, 0] for model in models]
    return {"keys": distinct, "weights": weights, "unknown": np.array(unknown, np.float32)}


def _table_ratios(fitted: Arrays, orders: tuple[int, ...]) -> Ratios:
    table, unknown = KeyTable.of(fitted["keys"]), fitted["unknown"]
    weights = fitted["weights"].reshape(len(fitted["keys"]), 3 * len(unknown))

    def ratios(tokens: Array, starts: Array) -> Array:
        sums = sum_weights(tokens, starts, table.slots, table.numbers, weights, max(orders))
        far, near, own = sums.reshape(len(sums), max(orders), len(unknown), 3).transpose(3, 1, 2, 0)
        # Every token and the row's end start out as the unknown word.
        base = np.outer(unknown, np.diff(starts) + 1)
        return np.stack([sum(far[: n - 2], base) + near[n - 2] + own[n - 1] for n in orders])

    return ratios
