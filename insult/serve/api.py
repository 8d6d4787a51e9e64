"""The server's own methods: batches, the model's description, health and metrics."""

import asyncio
from functools import partial
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from insult.core.errors import InsultError
from insult.serve.bodies import json_response
from insult.serve.messages import BatchRequest, ModelDescription
from insult.serve.refusal import Refusal
from insult.serve.scorer import EXPLANATION_COST
from insult.serve.state import State
from insult.stack.dataset import chosen_columns
from insult.stack.explanation import flags_of
from insult.stack.model import Model


async def score(state: State, request: BatchRequest) -> Response:
    """Score many texts, with explanations if asked. The results are in the texts' order."""
    served = state.slot.served
    model = served.model
    factor = 1 + request.explain * EXPLANATION_COST * len(model.label_columns)
    try:
        columns = chosen_columns(request.columns, model.input_columns, len(request.texts))
        work = partial(_results, state, model, request, columns)
        results = await served.scorer.in_slices(work, request.texts, factor)
    except InsultError as error:
        raise Refusal(str(error)) from None
    body = b'{"model":%b,"results":[%b]}' % (to_json(served.version), b",".join(results))
    return Response(body, media_type="application/json")


def _results(state: State, model: Model, request: BatchRequest, columns: Any, rows: slice) -> bytes:
    """The rows' results as JSON without its brackets, so that writing too is done in slices."""
    texts = request.texts[rows]
    columns = {name: values[rows] for name, values in columns.items()}
    probabilities = model.probabilities(texts, columns)
    state.metrics.count_scores(model, probabilities)

    def by_label(values: list[Any]) -> dict[str, Any]:
        return dict(zip(model.labels, values, strict=True))

    flags = flags_of(model, probabilities)
    results = [
        {"scores": by_label(scores), "flags": by_label(flagged)}
        for scores, flagged in zip(probabilities.T.tolist(), flags.T.tolist(), strict=True)
    ]
    for column in model.label_columns if request.explain else ():
        explanations = model.explain_many(texts, column.output_name, columns)
        for result, explanation in zip(results, explanations, strict=True):
            plain = explanation.plain()
            spans = {name: plain[name] for name in ("sentences", "words")}
            result.setdefault("explanations", {})[explanation.label] = spans
    return to_json(results)[1:-1]


async def describe_model(state: State, request: Request) -> Response:
    """The labels, thresholds and attributes of the model that is being served."""
    served = state.slot.served
    description = ModelDescription(
        model=served.version,
        thresholds=served.thresholds,
        attributes=served.attributes,
        languages=served.languages,
        columns=served.model.input_columns,
        feedback=bool(state.feedback),
        stale=state.slot.stale,
    )
    return json_response(description)


async def health(state: State, request: Request) -> Response:
    """For probes. The port opens only once the model is warm, so any answer means ready."""
    return json_response({"status": "ok"})


async def metrics(state: State, request: Request) -> Response:
    """Prometheus metrics, summed over all the workers."""
    return Response(await asyncio.to_thread(state.metrics.text), media_type=CONTENT_TYPE_LATEST)
