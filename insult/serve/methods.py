"""The API's methods: one table for the routes, the key check and the two documents."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from pydantic import BaseModel
from starlette.responses import Response

from insult.serve import api, limits, messages, perspective
from insult.serve.state import State

PERSPECTIVE_VERSION = "v1alpha1"


class Method(NamedTuple):
    """With a `request` it is a POST, whose handler gets that message; else it gets the request."""

    path: str
    handler: Callable[[State, Any], Awaitable[Response]]
    response: type[BaseModel] | None  # None for plain text
    request: type[BaseModel] | None = None
    example: dict[str, Any] | None = None
    most_bytes: int = limits.COMMENT_BODY_BYTES
    needs_key: bool = True

    @property
    def verb(self) -> str:
        return "POST" if self.request else "GET"


_COMMENT = {"text": "Nice photo. Only an idiot would crop it like that."}
PERSPECTIVE_METHODS = (
    Method(
        f"/{PERSPECTIVE_VERSION}/comments:analyze",
        perspective.analyze,
        messages.AnalyzeCommentResponse,
        messages.AnalyzeCommentRequest,
        {"comment": _COMMENT, "requestedAttributes": {"TOXICITY": {}}, "spanAnnotations": True},
    ),
    Method(
        f"/{PERSPECTIVE_VERSION}/comments:suggestscore",
        perspective.suggest_score,
        messages.SuggestCommentScoreResponse,
        messages.SuggestCommentScoreRequest,
        {"comment": _COMMENT, "attributeScores": {"TOXICITY": {"summaryScore": {"value": 1}}}},
    ),
)
METHODS = (
    *PERSPECTIVE_METHODS,
    Method(
        "/v1/score",
        api.score,
        messages.BatchResponse,
        messages.BatchRequest,
        {"texts": ["Thanks, that helped!", _COMMENT["text"]], "explain": True},
        limits.BATCH_BODY_BYTES,
    ),
    Method("/v1/model", api.describe_model, messages.ModelDescription),
    Method("/health", api.health, messages.Health, needs_key=False),
    Method("/metrics", api.metrics, None),
)
