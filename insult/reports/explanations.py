"""Explanations as terminal text, and as the columns of `predict --explain`."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from insult.core.arrays import Array
from insult.reports.formats import aligned
from insult.stack.explanation import Explanation, Word
from insult.stack.model import Model
from insult.tables.terminal import printable

BRACKETS = ("[[", "]]")
HIGHLIGHT = ("\x1b[1;7m", "\x1b[0m")
MOST_LISTED = 20


def marked_pieces(text: str, words: Sequence[Word], begin: int, end: int) -> list[str]:
    """`text[begin:end]` cut so that each second piece is marked. Words that touch are joined."""
    cuts = [begin]
    for word in words:
        if len(cuts) > 1 and word.begin <= cuts[-1]:
            cuts[-1] = max(cuts[-1], word.end)
        else:
            cuts += [word.begin, word.end]
    return [text[first:last] for first, last in zip(cuts, [*cuts[1:], end], strict=True)]


def _joined(pieces: Sequence[str], marks: tuple[str, str]) -> str:
    return "".join(piece.join(marks) if place % 2 else piece for place, piece in enumerate(pieces))


def heaviest_words(explanation: Explanation) -> dict[str, float]:
    """Each distinct marked word with its highest weight, heaviest first."""
    weights: dict[str, float] = {}
    for begin, end, weight in sorted(explanation.words, key=lambda word: -word.weight):
        weights.setdefault(explanation.text[begin:end], weight)
    return weights


def _verdict(explanation: Explanation, model: Model) -> str:
    if any(
        column.classes and explanation.label in column.targets for column in model.label_columns
    ):
        verdict = "the predicted class" if explanation.flag else "not the predicted class"
    else:
        threshold = model.thresholds[explanation.label]
        verdict = f"{'flagged' if explanation.flag else 'not flagged'} (threshold {threshold:.3f})"
    return printable(f"{explanation.label}: {explanation.score:.3f}, {verdict}")


def explanation_text(explanation: Explanation, model: Model, colour: bool = False) -> str:
    text, words = explanation.text, explanation.words
    lines = [_verdict(explanation, model)]
    if explanation.sentences:
        lines += ["", "Each sentence on its own:"]
    word_begins = np.array([word.begin for word in words], np.int64)
    for begin, end, score in explanation.sentences:
        inside = words[slice(*word_begins.searchsorted([begin, end]))]
        pieces = list(map(printable, marked_pieces(text, inside, begin, end)))
        lines.append(f"  {score:.3f}  {_joined(pieces, HIGHLIGHT if colour else BRACKETS)}")
    if not words:
        return "\n".join([*lines, "", "No word stands out."])
    listed = [(f"{weight:+.2f}", word) for word, weight in heaviest_words(explanation).items()]
    lines += [
        "",
        "What each marked word adds to the log-odds:",
        *aligned(listed[:MOST_LISTED], [1]),
    ]
    if len(listed) > MOST_LISTED:
        lines.append(f"  and {len(listed) - MOST_LISTED:,} more, which --json lists")
    return "\n".join(lines)


def _listed(explanation: Explanation) -> str:
    return ", ".join(heaviest_words(explanation))


def _marked(explanation: Explanation) -> str:
    text, words = explanation.text, explanation.words
    return _joined(marked_pieces(text, words, 0, len(text)), BRACKETS) if words else ""


def _spans(explanation: Explanation) -> str:
    spans: dict[str, Any] = {"sentences": explanation.sentences, "words": explanation.words}
    rounded = {key: [(b, e, round(value, 4)) for b, e, value in spans[key]] for key in spans}
    return json.dumps(rounded, separators=(",", ":"))


def explained_columns(model: Model, texts: Sequence[str], columns: Any = None) -> dict[str, Array]:
    """The columns of `Model.predict`, then three of text for each label column."""
    output = model.predict(texts, columns)
    for name in (column.output_name for column in model.label_columns):
        explanations = model.explain_many(texts, name, columns)
        for suffix, render in {"words": _listed, "marked": _marked, "spans": _spans}.items():
            output[f"{name}_{suffix}"] = np.array(list(map(render, explanations)), object)
    return output
