"""Who may use the server."""

import hashlib
import hmac
import re
from functools import lru_cache

from starlette.requests import Request

from insult.serve.refusal import Refusal
from insult.serve.settings import KEY_VARIABLE, is_loopback

_DOCKER_HOST = "host.docker.internal"  # reserved, so no web site can have it


def _digest(key: str) -> bytes:
    """Equally long whatever the key, so that comparing takes the same time."""
    return hashlib.sha256(key.encode(errors="surrogateescape")).digest()


def check_key(request: Request, key: str) -> None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    offered = (
        request.query_params.get("key"),
        request.headers.get("x-goog-api-key"),
        token.strip() if scheme.lower() == "bearer" else None,
    )
    if not any(one and hmac.compare_digest(_digest(one), _digest(key)) for one in offered):
        problem = "The API key is not valid" if any(offered) else "This server needs an API key"
        raise Refusal(f"{problem}. Send it as ?key=KEY or as Authorization: Bearer KEY.", 403)


@lru_cache(16)
def check_local(host: str, origin: str | None) -> None:
    """Without a key, keep out the web pages that are open in a browser on this machine.

    Browsers name the page in Origin. A page whose own name was made to resolve to this machine
    passes that test, but shows in Host.
    """
    host = host.lower()
    name = re.sub(r":\d*$", "", host).strip("[]").removesuffix(".")
    if not (is_loopback(name) or name.endswith(".localhost") or name == _DOCKER_HOST):
        raise Refusal(
            "Without an API key this server answers only to the names localhost and 127.0.0.1. "
            f"To use it through a proxy or by another name, set {KEY_VARIABLE}.",
            403,
        )
    if origin is not None and origin.lower().partition("://")[2] != host:
        raise Refusal("Pages of other sites may not use this server.", 403)
