"""Perspective's two methods."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from starlette.responses import Response

from insult.core.arrays import starts_of
from insult.core.errors import InsultError
from insult.serve import limits
from insult.serve.attributes import TOXICITY, primary_language
from insult.serve.bodies import json_response
from insult.serve.messages import (
    AnalyzeCommentRequest,
    AttributeScores,
    CommentRequest,
    SuggestCommentScoreRequest,
)
from insult.serve.refusal import Refusal
from insult.serve.served import Served
from insult.serve.state import State

# Coral reports a decision as an attribute of its own, with the value 1.
_DECISIONS = {"APPROVED": 0.0, "DELETED": 1.0}
_UNDETERMINED = "und"
log = logging.getLogger("insult")


class _Scores(NamedTuple):
    whole: list[float]  # for each label
    spans: list[tuple[int, int, list[float]]]  # begin and end in UTF-16, and the same


async def analyze(state: State, request: AnalyzeCommentRequest) -> Response:
    """Score one comment, as Perspective did."""
    served = state.slot.served
    text = _text_of(request)
    asked = request.requested_attributes
    if not asked:
        raise Refusal(
            f"Name at least one of these in requestedAttributes: {', '.join(served.attributes)}.",
            kind="NO_REQUESTED_ATTRIBUTES",
        )
    targets = {name: served.model.labels.index(_label_of(served, name)) for name in asked}
    languages = _supported(served, request.languages)
    attribute_scores = {}
    if languages:
        scores = await _scores(served, text, bool(request.span_annotations))
        for name, parameters in asked.items():
            least = parameters and parameters.score_threshold or 0.0
            if kept := _attribute_scores(scores, targets[name], least):
                attribute_scores[name] = kept
    elif not request.drop_unsupported_attributes:
        raise _unsupported(served, asked, request)
    named = languages or request.languages
    return _reply(
        request, attributeScores=attribute_scores, languages=named, detectedLanguages=named
    )


async def suggest_score(state: State, request: SuggestCommentScoreRequest) -> Response:
    """Record a moderator's verdict, if the server was started with --feedback."""
    if not state.feedback:
        raise Refusal(
            "Feedback is off, so nothing was stored. Start the server with --feedback FILE.",
            status="FAILED_PRECONDITION",
        )
    if request.do_not_store:
        raise Refusal("A verdict is stored with its comment, so doNotStore can't be true.")
    served = state.slot.served
    text = _text_of(request)
    verdicts = _verdicts(served, request.attribute_scores or {})
    try:
        await asyncio.to_thread(state.feedback.append, text, verdicts, request.client_token or "")
    except (OSError, InsultError) as error:
        log.error("A verdict could not be stored: %s", error)
        raise Refusal("The verdict could not be stored. The server's log says why.", 503) from None
    state.metrics.verdicts.inc()
    languages = request.languages or _supported(served, None)
    return _reply(request, requestedLanguages=languages, detectedLanguages=languages)


def _reply(request: CommentRequest, **fields: Any) -> Response:
    token = request.client_token
    return json_response(fields if token is None else fields | {"clientToken": token})


def _text_of(request: CommentRequest) -> str:
    text = request.comment and request.comment.text
    if not text:
        raise Refusal("Comment must be non-empty.", kind="COMMENT_EMPTY")
    if len(text.encode()) > limits.COMMENT_BYTES:
        raise Refusal(
            f"Comment text too long: the limit is {limits.COMMENT_BYTES:,} bytes.",
            kind="COMMENT_TOO_LONG",
        )
    return text


def _label_of(served: Served, attribute: str) -> str:
    if attribute not in served.attributes:
        raise Refusal(
            f"Unknown attribute {attribute[:60]!r}. This model has: {', '.join(served.attributes)}."
        )
    return served.attributes[attribute]


def _supported(served: Served, asked: list[str] | None) -> list[str]:
    """Those of the languages that the model is served for; if none is named, the model's."""
    named = [tag for tag in asked or () if tag.strip()]
    if not named:
        return served.languages[:1] or [_UNDETERMINED]
    return [t for t in named if not served.languages or primary_language(t) in served.languages]


def _unsupported(served: Served, attributes: Iterable[str], request: CommentRequest) -> Refusal:
    return Refusal(
        f"Attribute {next(iter(attributes))} does not support request languages: "
        f"{', '.join(request.languages or ())}. It supports: {', '.join(served.languages)}.",
        kind="LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
    )


async def _scores(served: Served, text: str, by_sentence: bool) -> _Scores:
    """Unless sentences are asked for, one span covers the comment."""
    if not by_sentence:
        whole = await served.scorer.probabilities(text)
        return _Scores(whole, [(0, len(text.encode("utf-16-le")) // 2, whole)])
    scores = await served.scorer.sentence_scores(text)
    begins, ends = scores.begins, scores.ends
    if not text.isascii():
        offsets = starts_of(1 + (np.frombuffer(text.encode("utf-32-le"), np.uint32) > 0xFFFF))
        begins, ends = offsets[begins], offsets[ends]
    spans = zip(begins.tolist(), ends.tolist(), scores.scores.T.tolist(), strict=True)
    return _Scores(scores.whole.tolist(), list(spans))


def _attribute_scores(scores: _Scores, target: int, least: float) -> dict[str, Any]:
    def score(values: list[float]) -> dict[str, Any]:
        return {"value": values[target], "type": "PROBABILITY"}

    kept: dict[str, Any] = {}
    if scores.whole[target] >= least:
        kept["summaryScore"] = score(scores.whole)
    spans = [
        {"begin": begin, "end": end, "score": score(values)}
        for begin, end, values in scores.spans
        if values[target] >= least
    ]
    return kept | {"spanScores": spans} if spans else kept


def _verdicts(served: Served, given: dict[str, AttributeScores]) -> dict[str, str | int]:
    """The cell for each label column that the verdict settles: 0 or 1, or a class."""
    cells: dict[str, str | int] = {}
    for name, scores in given.items():
        if scores.summary_score is None:
            raise Refusal(f"The verdict on {name[:60]!r} needs a summaryScore, with value 0 or 1.")
        value = scores.summary_score.value
        if name in _DECISIONS and name not in served.attributes and value == 1:
            name, value = TOXICITY, _DECISIONS[name]
        label = _label_of(served, name)
        column = next(one for one in served.model.label_columns if label in one.targets)
        cell: str | int = int(value >= 0.5)
        if column.classes:
            if not cell:  # That it is not this class leaves the class unknown.
                continue
            cell = column.classes[column.targets.index(label)]
        if cells.setdefault(column.name, cell) != cell:
            raise Refusal(f"The attributes give different verdicts for the label {column.name!r}.")
    if not cells:
        raise Refusal(
            "attributeScores holds no verdict. Give an attribute 0 or 1, or the right class 1.",
            kind="NO_REQUESTED_ATTRIBUTES",
        )
    return cells
