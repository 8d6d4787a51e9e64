"""The API described twice: as OpenAPI, and as the discovery document that Google's clients read."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from insult.serve import limits
from insult.serve.messages import ErrorResponse
from insult.serve.methods import METHODS, PERSPECTIVE_METHODS, PERSPECTIVE_VERSION, Method
from insult.serve.settings import KEY_VARIABLE

Json = dict[str, Any]

_ERRORS = {
    "400": "The request is wrong. The message says how.",
    "403": "The API key is missing or wrong.",
    "413": "The body is too large.",
    "429": "Too much work is waiting.",
    "default": "Any other failure.",
}
_DESCRIPTION = (
    "Scores comments, with the Perspective API's protocol and in batches. A key is needed if the "
    f"server was started with {KEY_VARIABLE}. JSON may be nested {limits.NESTING} levels deep."
)


def _schemas(methods: Sequence[Method], reference: str, *others: type[BaseModel]) -> Json:
    kinds = [kind for m in methods for kind in (m.request, m.response) if kind] + list(others)
    inputs: Any = [(kind, "validation") for kind in kinds]
    return models_json_schema(inputs, ref_template=reference)[1]["$defs"]


def _content(kind: type[BaseModel] | None, **extra: Any) -> Json:
    if kind is None:
        return {"text/plain": {"schema": {"type": "string"}}}
    return {
        "application/json": {"schema": {"$ref": f"#/components/schemas/{kind.__name__}"}, **extra}
    }


def _operation(method: Method) -> Json:
    errors = _ERRORS if method.request else {code: _ERRORS[code] for code in ("403", "default")}
    operation: Json = {
        "operationId": method.handler.__name__,
        "summary": method.handler.__doc__,
        "tags": ["Perspective" if method in PERSPECTIVE_METHODS else "insult"],
        "responses": {
            "200": {"description": "Success.", "content": _content(method.response)},
            **{
                c: {"description": d, "content": _content(ErrorResponse)} for c, d in errors.items()
            },
        },
    }
    if method.request:
        operation["requestBody"] = {
            "description": f"At most {method.most_bytes:,} bytes.",
            "required": True,
            "content": _content(method.request, example=method.example),
        }
    return operation


@cache
def openapi(keyed: bool, public_url: str | None) -> Json:
    schemes = {
        "bearer": {"type": "http", "scheme": "bearer"},
        "header": {"type": "apiKey", "in": "header", "name": "X-Goog-Api-Key"},
        "query": {"type": "apiKey", "in": "query", "name": "key"},
    }
    security: Json = {"security": [{name: []} for name in schemes]} if keyed else {}
    return {
        "openapi": "3.1.0",
        "info": {"title": "insult", "version": "1", "description": _DESCRIPTION},
        **({"servers": [{"url": public_url.rstrip("/")}]} if public_url else {}),
        "paths": {
            m.path: {m.verb.lower(): _operation(m) | (security if m.needs_key else {})}
            for m in METHODS
        },
        "components": {
            "schemas": _schemas(METHODS, "#/components/schemas/{model}", ErrorResponse),
            **({"securitySchemes": schemes} if keyed else {}),
        },
    }


def _discovery_schema(schema: Json) -> Json:
    """Discovery's dialect has no unions, which here only ever add null."""
    schema = schema | schema.get("anyOf", [{}])[0]
    plain = {key: schema[key] for key in ("$ref", "type", "description", "enum") if key in schema}
    if "properties" in schema:
        plain["properties"] = {n: _discovery_schema(s) for n, s in schema["properties"].items()}
    for key in ("items", "additionalProperties"):
        if key in schema:
            plain[key] = {"type": "any"} if schema[key] is True else _discovery_schema(schema[key])
    return plain


@cache
def _discovery() -> Json:
    methods: Json = {}
    for method in PERSPECTIVE_METHODS:
        name = method.path.rpartition(":")[2]
        bodies = {"request": method.request, "response": method.response}
        methods[name] = {
            "id": f"commentanalyzer.comments.{name}",
            "description": method.handler.__doc__,
            "httpMethod": method.verb,
            **dict.fromkeys(("path", "flatPath"), method.path[1:]),
            "parameters": {},
            "parameterOrder": [],
            **{role: {"$ref": kind.__name__} for role, kind in bodies.items() if kind},
        }
    schemas = _schemas(PERSPECTIVE_METHODS, "{model}")
    return {
        "kind": "discovery#restDescription",
        "discoveryVersion": "v1",
        "id": f"commentanalyzer:{PERSPECTIVE_VERSION}",
        "name": "commentanalyzer",
        "version": PERSPECTIVE_VERSION,
        "title": "insult",
        "protocol": "rest",
        "servicePath": "",
        "basePath": "",
        "parameters": {
            name: {"type": "string", "location": "query"} for name in ("key", "alt", "quotaUser")
        },
        "schemas": {name: {"id": name, **_discovery_schema(s)} for name, s in schemas.items()},
        "resources": {"comments": {"methods": methods}},
    }


def discovery(root_url: str) -> Json:
    return _discovery() | {"rootUrl": root_url, "baseUrl": root_url}
