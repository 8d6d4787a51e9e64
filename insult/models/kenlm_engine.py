"""Scoring through KenLM: any model file, and our own estimates by way of ARPA."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from insult.core.arrays import Array, Arrays, nest, unnest
from insult.core.errors import InsultError, import_extra
from insult.core.keytable import KeyTable
from insult.models.arpa import write_arpa
from insult.models.kneser_ney import CLASSES, Estimate


def open_kenlm(path: Path) -> Any:
    """Load an ARPA or binary file, without KenLM's progress bar and advice."""
    kenlm = import_extra("kenlm", "kenlm")
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    try:
        return kenlm.Model(str(path), config)
    except (OSError, UnicodeError) as error:
        raise InsultError(
            f"KenLM can't load {path}. Give an ARPA or KenLM binary file of order 2 to 6 (for "
            f"more, build kenlm with MAX_ORDER set). It said: {str(error)[-400:]!r}"
        ) from error


def spell_rows(words: Sequence[str], numbers: Array, starts: Array) -> list[str]:
    """Each row as KenLM reads it, given each token's place in `words`."""
    tokens = np.array(words, object)[numbers].tolist()
    return [" ".join(tokens[begin:end]) for begin, end in pairwise(starts.tolist())]


def log_likelihoods(model: Any, rows: Sequence[str]) -> Array:
    """float64[rows], in natural logarithms."""
    # `model.score` would add up in single precision, which drifts over a long row.
    totals = [math.fsum([word[0] for word in model.full_scores(row)]) for row in rows]
    return np.array(totals) * np.log(10)


def pack(models: list[list[Estimate]]) -> Arrays:
    """Each target's estimates as arrays to save, in KenLM's own single precision."""
    arrays = {"shape": np.array([len(models), len(models[0])])}
    for target, model in enumerate(models):
        for length, level in enumerate(model):
            parts = {
                name: array.astype(np.float32) if name.startswith("log") else array
                for name, array in level._asdict().items()
            }
            arrays |= nest(f"{target}/{length}", parts)
    return arrays


def kenlm_ratios(fitted: Arrays, orders: tuple[int, ...]) -> Callable[[Array, Array], Array]:
    """Load packed estimates into KenLM, to give log-likelihood ratios [orders, targets, rows]."""
    targets, levels = fitted["shape"]
    scorers = [
        _target_ratios([Estimate(**unnest(f"{target}/{n}", fitted)) for n in range(levels)], orders)
        for target in range(targets)
    ]
    return lambda tokens, starts: np.stack([score(tokens, starts) for score in scorers], axis=1)


def _target_ratios(
    model: list[Estimate], orders: tuple[int, ...]
) -> Callable[[Array, Array], Array]:
    # Only the words' hashes are saved, so KenLM knows each word by its number.
    vocabulary = KeyTable.of(model[1].keys)
    words = [str(number) for number in range(len(model[1].keys))]

    def load(side: int, order: int) -> Any:
        with TemporaryDirectory(prefix="insult-") as folder:
            path = Path(folder, "model.arpa")
            write_arpa(path, model, side, order, words)
            return open_kenlm(path)

    pairs = [[load(side, order) for side in CLASSES] for order in orders]

    def ratios(tokens: Array, starts: Array) -> Array:
        rows = spell_rows([*words, "<unk>"], vocabulary.find(tokens), starts)
        return np.stack(
            [
                log_likelihoods(positive, rows) - log_likelihoods(negative, rows)
                for negative, positive in pairs
            ]
        )

    return ratios
