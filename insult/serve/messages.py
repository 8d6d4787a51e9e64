"""The shapes of requests and answers. The OpenAPI and discovery documents are made from these."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictFloat, StrictInt, StrictStr
from pydantic.alias_generators import to_camel

from insult.serve import limits

# Listing every fault of a large body would take far longer than reading it.
_FAIL_FAST = Field(fail_fast=True)

Probability = Annotated[float, Field(ge=0, le=1)]
ScoreType = Literal["PROBABILITY", "SCORE_TYPE_UNSPECIFIED"]
Languages = Annotated[list[Annotated[str, Field(max_length=35)]], Field(max_length=200), _FAIL_FAST]


class _Perspective(BaseModel):
    """As in Google's APIs, a field may be null, or named in snake case."""

    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True)


class TextEntry(_Perspective):
    text: str | None = Field(None, description=f"At most {limits.COMMENT_BYTES:,} bytes of UTF-8.")
    type: Literal["PLAIN_TEXT", "TEXT_TYPE_UNSPECIFIED"] | None = None


class AttributeParameters(_Perspective):
    score_type: ScoreType | None = None
    score_threshold: float | None = Field(None, description="Lower scores are left out.")


class Score(_Perspective):
    value: Probability = 0  # Clients built on protocol buffers leave out a zero.
    type: ScoreType | None = None


class SpanScore(_Perspective):
    """Offsets count UTF-16 code units, and the end is exclusive."""

    begin: int = 0
    end: int = 0
    score: Score | None = None


class AttributeScores(_Perspective):
    summary_score: Score | None = None
    span_scores: Annotated[list[SpanScore], _FAIL_FAST] | None = None


class CommentRequest(_Perspective):
    comment: TextEntry | None = None
    languages: Languages | None = None
    client_token: str | None = Field(None, description="Sent back as it came.")
    do_not_store: bool | None = None
    context: dict[str, Any] | None = Field(None, description="Ignored.")
    session_id: str | None = Field(None, description="Ignored.")
    community_id: str | None = Field(None, description="Ignored.")


class AnalyzeCommentRequest(CommentRequest):
    requested_attributes: Annotated[dict[str, AttributeParameters | None], _FAIL_FAST] | None = None
    span_annotations: bool | None = Field(None, description="Score each sentence too.")
    drop_unsupported_attributes: bool | None = Field(
        None, description="For another language, answer without scores instead of failing."
    )


class AnalyzeCommentResponse(_Perspective):
    attribute_scores: dict[str, AttributeScores]
    languages: list[str]
    detected_languages: list[str]
    client_token: str | None = None


class SuggestCommentScoreRequest(CommentRequest):
    attribute_scores: Annotated[dict[str, AttributeScores], _FAIL_FAST] | None = Field(
        None, description="A moderator's verdict: 0 if approved, 1 if rejected."
    )


class SuggestCommentScoreResponse(_Perspective):
    requested_languages: list[str]
    detected_languages: list[str]
    client_token: str | None = None


_Text = Annotated[str, Field(max_length=limits.BATCH_TEXT_CHARACTERS)]
_Cell = StrictStr | StrictInt | StrictFloat | bool | None
_Batched = Field(max_length=limits.BATCH_TEXTS, fail_fast=True)


class BatchRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    texts: Annotated[list[_Text], _Batched]
    explain: bool = Field(False, strict=True, description="Add sentences' scores and marked words.")
    columns: Annotated[dict[str, Annotated[list[_Cell], _Batched]], _FAIL_FAST] | None = Field(
        None, description="For each other column that the model reads, a value for every text."
    )


class Span(BaseModel):
    """Offsets count Unicode code points, and the end is exclusive."""

    text: str
    begin: int
    end: int


class Sentence(Span):
    score: Probability


class Word(Span):
    weight: float = Field(description="What the word adds to the log-odds.")


class Explanation(BaseModel):
    sentences: list[Sentence]
    words: list[Word]


class Result(BaseModel):
    scores: dict[str, Probability]
    flags: dict[str, bool] = Field(description="At its threshold or above, or the likeliest class.")
    explanations: dict[str, Explanation] | None = Field(
        None, description="If asked: for each yes-or-no label, and for each likeliest class."
    )


class BatchResponse(BaseModel):
    model: str = Field(description="The version of the model that scored every text.")
    results: list[Result]


class ModelDescription(BaseModel):
    model: str = Field(description="The start of the model file's SHA-256.")
    thresholds: dict[str, float | None] = Field(description="For each label; null for a class.")
    attributes: dict[str, str] = Field(description="Each Perspective attribute's label.")
    languages: list[str] = Field(description="Empty if any is accepted.")
    columns: list[str] = Field(description="What the model reads beside the text.")
    feedback: bool
    stale: bool = Field(description="Whether a newer model file was refused. The log says why.")


class Health(BaseModel):
    status: Literal["ok"]


class Problem(BaseModel):
    code: int
    message: str
    status: str
    details: list[dict[str, str]]


class ErrorResponse(BaseModel):
    error: Problem
