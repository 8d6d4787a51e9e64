"""JSON into and out of HTTP bodies."""

import re
import zlib
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from insult.serve import limits
from insult.serve.refusal import Refusal

Message = TypeVar("Message", bound=BaseModel)

# An escaped backslash or a whole pair is passed over; the group is half of a pair.
_HALF_PAIR = re.compile(rb"(?i)\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)")


async def read_message(request: Request, kind: type[Message], most_bytes: int) -> Message:
    """The body, whatever its Content-Type says: many Perspective clients send none."""
    data = _parse(await _read(request, most_bytes))
    if not isinstance(data, dict):
        raise Refusal("The body must be a JSON object.")
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        place = ".".join(str(step)[:60] for step in first["loc"])
        raise Refusal(f"{place}: {first['msg']}.") from None


async def _read(request: Request, most_bytes: int) -> bytes:
    chunks, size = [], 0
    declared = int(request.headers.get("content-length", 0))
    if declared <= most_bytes:
        try:
            async for chunk in request.stream():
                chunks.append(chunk)
                size += len(chunk)
                if size > most_bytes:
                    break
        except ClientDisconnect:
            raise Refusal("The body was cut off.") from None
    body = b"".join(chunks)
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(body, most_bytes + 1)
        except zlib.error:
            raise Refusal("The body starts like gzip, but is damaged.") from None
    if max(size, declared, len(body)) > most_bytes:
        raise Refusal(f"The body is over the limit of {most_bytes:,} bytes. Send less.", 413)
    return body


def _parse(body: bytes, mended: bool = False) -> Any:
    try:
        return from_json(body, allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        if "recursion" in str(error):
            raise Refusal(f"The JSON is nested more than {limits.NESTING} levels deep.") from None
        # JavaScript leaves half a pair when it cuts an emoji. Platforms publish a comment that
        # gets an error, so it must be scored.
        if not mended and re.search("surrogate|hex escape", str(error)):
            return _parse(_HALF_PAIR.sub(lambda m: rb"\ufffd" if m[1] else m[0], body), True)
        raise Refusal(f"The body is not valid JSON in UTF-8: {error}.") from None


def json_response(content: Any) -> Response:
    return Response(to_json(content), media_type="application/json")
