import gzip
import json
import re
import socket

import pytest

from insult.serve import limits

ANALYZE = "/v1alpha1/comments:analyze"
BODY = {"comment": {"text": "Hello"}, "requestedAttributes": {"TOXICITY": {}}}
KEY = "0123456789abcdef"


def connect(client):
    return socket.create_connection((client.base_url.host, client.base_url.port), timeout=30)


def test_the_key(serving, models):
    server = serving(models.two, key=KEY)
    for way in (
        {"params": {"key": KEY}},
        {"headers": {"authorization": f"Bearer {KEY}"}},
        {"headers": {"x-goog-api-key": KEY, "host": "scores.example.org"}},
    ):
        assert server.post(ANALYZE, json=BODY, **way).status_code == 200
    for wrong in ("", KEY[:-1], KEY + "0", "é🙂"):
        response = server.post(ANALYZE, json=BODY, params={"key": wrong})
        assert response.json()["error"]["status"] == "PERMISSION_DENIED"
    closed = [server.get("/metrics"), server.get("/v1/model"), server.post("/v1/score")]
    closed.append(server.suggest("a", {"TOXICITY": 1}))
    assert {response.status_code for response in closed} == {403}
    for path in ("/", "/docs", "/health", "/openapi.json", "/$discovery/rest"):
        assert server.get(path).status_code == 200
    assert server.post(f"{ANALYZE}/?key={KEY}").status_code == 404


@pytest.mark.parametrize(
    "headers, status",
    [
        ({"host": "localhost:8000"}, 200),
        ({"host": "[::1]:8000", "origin": "http://[::1]:8000"}, 200),
        ({"host": "host.docker.internal"}, 200),
        ({"host": "rebound.example.org", "origin": "http://rebound.example.org"}, 403),
        ({"host": "127.0.0.1.example.org"}, 403),
        ({"origin": "https://example.org"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_without_a_key_web_pages_are_kept_out(client, headers, status):
    assert client.post(ANALYZE, json=BODY, headers=headers).status_code == status


@pytest.mark.parametrize(
    "path, body, said",
    [
        (ANALYZE, b"", "not valid JSON"),
        (ANALYZE, b'{"comment": {"text": "\xff"}}', "not valid JSON"),
        (ANALYZE, b'{"comment": NaN}', "not valid JSON"),
        (ANALYZE, gzip.compress(b" " * 5_000_000, mtime=0), "1,048,576 bytes"),
        (ANALYZE, b"\x1f\x8b not really", "damaged"),
        (ANALYZE, b"[]", "must be a JSON object"),
        (ANALYZE, b"[" * 500_000, "nested more than 200"),
        (ANALYZE, b" " * (limits.COMMENT_BODY_BYTES + 1), "1,048,576 bytes"),
        ("/v1/score", b" " * (limits.BATCH_BODY_BYTES + 1), "4,194,304 bytes"),
        ("/v1/score", json.dumps({"texts": [""] * 10_001}), "at most 10000 items"),
        ("/v1/score", json.dumps({"texts": ["", "a" * 100_001]}), "texts.1: .* 100000 characters"),
        ("/v1/score", json.dumps({"texts": [None]}), "texts.0"),
        ("/v1/score", json.dumps({"texts": [], "explian": True}), "explian"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_bad_bodies(client, path, body, said):
    response = client.post(path, content=body)
    assert response.status_code in (400, 413)
    assert re.search(said, response.json()["error"]["message"])


def test_the_stated_nesting_is_allowed(client):
    def status(levels):
        nested = json.loads("[" * (levels - 2) + "1" + "]" * (levels - 2))
        return client.analyze(context={"entries": nested}).status_code

    assert (status(limits.NESTING), status(limits.NESTING + 1)) == (200, 400)


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 9999999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + b" " * (limits.COMMENT_BODY_BYTES + 1),
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_ends(client, start):
    with connect(client) as connection:
        connection.sendall(f"POST {ANALYZE} HTTP/1.1\r\nHost: localhost\r\n".encode() + start)
        assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    "start",
    [b"GET / HTTP/1.1\r\nX: " + b"a" * limits.HEAD_BYTES, b"CONNECT localhost:1 HTTP/1.1\r\n\r\n"],
    ids=["endless header", "connect"],
)
def test_bad_heads(client, start):
    with connect(client) as connection:
        connection.sendall(start)
        assert connection.recv(12) == b"HTTP/1.1 400"


@pytest.mark.parametrize("start", [b"", b"GET / HT"])
def test_a_request_that_never_arrives_loses_its_connection(serving, models, monkeypatch, start):
    monkeypatch.setattr(limits, "ARRIVAL_SECONDS", 0.1)
    with connect(serving(models.two)) as connection:
        connection.sendall(start)
        assert connection.recv(1) == b""


def test_a_compressed_body(client):
    body = gzip.compress(json.dumps(BODY).encode())
    response = client.post(ANALYZE, content=body, headers={"content-encoding": "gzip"})
    assert response.json() == client.analyze("Hello").json()


def test_an_offer_of_http2_keeps_the_body(client):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": "AAEAAEA"}
    for text in ("Hello", "Hello again " * 1000):
        body = BODY | {"comment": {"text": text}}
        assert client.post(ANALYZE, json=body, headers=offer).json() == client.analyze(text).json()
