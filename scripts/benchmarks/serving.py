"""Throughput, latency and memory of `insult serve`, under wrk on loopback."""

import argparse
import json
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from benchmarks.common import contest, print_table

CONNECTIONS = 16
ANALYZE = "/v1alpha1/comments:analyze"

# Each comment ends in a word that no earlier one had, so nothing can be answered from memory.
LOAD = """
local texts, number = {}, 0
function init(args)
  for line in io.lines(args[1]) do texts[#texts + 1] = line end
  rest = args[2]
end
local function letter(digit) return string.char(105 + digit) end
function request()
  number = number + 1
  local word = string.format("%x", number * 7919):gsub("%d", letter)
  local text = texts[number % #texts + 1]:sub(1, -2) .. " " .. word .. '"'
  return wrk.format("POST", nil, nil, '{"comment":{"text":' .. text .. "}," .. rest)
end
function done(summary, latency)
  local e = summary.errors
  local failed = e.connect + e.read + e.write + e.status + e.timeout
  print(summary.requests / summary.duration * 1e6, latency:percentile(50) / 1e3,
    latency:percentile(99) / 1e3, latency.max / 1e3, failed)
end
"""

# The least that answers the same requests: one handler on the same server and event loop.
PEER = """
import sys, uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route
if sys.argv[1] == "profanity":
    from profanity_check import predict_prob
else:
    predict_prob = lambda texts: [0.5]
async def analyze(request):
    return JSONResponse({"value": predict_prob([(await request.json())["comment"]["text"]])[0]})
app = Starlette(routes=[Route("/v1alpha1/comments:analyze", analyze, methods=["POST"])])
uvicorn.run(app, port=int(sys.argv[-1]), log_level="error", access_log=False)
"""


@contextmanager
def running(*arguments: str) -> Iterator[tuple[str, int]]:
    """A Python server's address and process id, once its port is open."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, *arguments, "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.02)
            else:
                sys.exit(server.communicate()[1])
            yield f"http://127.0.0.1:{port}", server.pid
        finally:
            server.terminate()


def fetch(url: str, body: bytes | None = None) -> bytes:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, body) as response:
        return response.read()


def megabytes(process: int, field: str) -> str:
    status = Path(f"/proc/{process}/status").read_text()
    return f"{int(re.findall(rf'{field}:[^0-9]*([0-9]+)', status)[0]) * 1024 / 1e6:.1f}"


class Load:
    def __init__(self, folder: Path, texts: Sequence[str], seconds: int) -> None:
        self.script, self.texts, self.seconds = folder / "load.lua", folder / "texts", seconds
        self.script.write_text(LOAD)
        self.texts.write_text("".join(json.dumps(text) + "\n" for text in texts))

    def command(self, url: str, seconds: int, connections: int, **fields: Any) -> list[str]:
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", f"-s{self.script}"]
        return ["wrk", *options, url + ANALYZE, "--", str(self.texts), json.dumps(fields)[1:]]

    def figures(self, url: str, connections: int = CONNECTIONS, **fields: Any) -> list[str]:
        command = self.command(url, self.seconds, connections, **fields)
        rate, *times, failed = subprocess.check_output(command, text=True).split()[-5:]
        return [f"{float(rate):,.0f}", *(f"{float(ms):.2f}" for ms in times), failed]


@contextmanager
def batches(url: str, texts: list[str], explain: bool) -> Iterator[list[float]]:
    """Send one batch after another, and list the seconds that each took."""
    body = json.dumps({"texts": texts, "explain": explain}).encode()
    times: list[float] = []
    stop = threading.Event()

    def send() -> None:
        while not stop.is_set():
            began = time.perf_counter()
            fetch(f"{url}/v1/score", body)
            times.append(time.perf_counter() - began)

    sender = threading.Thread(target=send)
    sender.start()
    try:
        yield times
    finally:
        stop.set()
        sender.join()


def speed(load: Load, url: str, asked: dict[str, Any], batch: list[str]) -> list[list[str]]:
    rows = [
        ["`insult serve`", *load.figures(url, **asked)],
        ["with one connection", *load.figures(url, 1, **asked)],
        ["with `spanAnnotations`", *load.figures(url, **asked, spanAnnotations=True)],
    ]
    for explain in (False, True):
        with batches(url, batch, explain) as times:
            figures = load.figures(url, **asked)
        kind = f"{len(batch):,}{', explained' * explain}"
        rows.append([f"beside batches of {kind} ({times[0]:.1f} s each)", *figures])
    return rows


def memory(load: Load, url: str, asked: dict[str, Any], process: int, total: int) -> None:
    rows = [["0", megabytes(process, "VmRSS")]]
    command = load.command(url, 86_400, CONNECTIONS, **asked)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as wrk:
        try:
            for mark in (total // 100, total // 10, total // 2, total):
                while (count := comments_scored(url)) < mark:
                    time.sleep(0.5)
                rows.append([f"{count:,}", megabytes(process, "VmRSS")])
        finally:
            wrk.terminate()
    print_table(["Different comments", "Resident MB"], rows)


def comments_scored(url: str) -> int:
    return int(float(re.findall(rb"(?m)^insult_comments_total (.+)", fetch(f"{url}/metrics"))[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="default: the ready model")
    parser.add_argument("--seconds", type=int, default=4, help="for each row")
    parser.add_argument("--batch", type=int, default=10_000, help="texts in a large batch")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--memory", type=int, metavar="N", help="only watch memory over N comments")
    args = parser.parse_args()
    if not shutil.which("wrk"):
        sys.exit("This needs wrk on the PATH.")
    from insult.stack.model_file import READY_MODEL

    texts = contest("train").texts
    with tempfile.TemporaryDirectory() as folder:
        load = Load(Path(folder), texts, args.seconds)
        began = time.perf_counter()
        with running("-m", "insult", "serve", f"--model={args.model or READY_MODEL}") as (url, pid):
            print(f"Ready in {time.perf_counter() - began:.1f} s.\n")
            attributes = json.loads(fetch(f"{url}/v1/model"))["attributes"]
            asked = {"requestedAttributes": {name: {} for name in attributes}}
            if args.memory:
                return memory(load, url, asked, pid, args.memory)
            rows = speed(load, url, asked, list(islice(cycle(texts), args.batch)))
            print(f"Peak memory: {megabytes(pid, 'VmHWM')} MB.\n")
        peers = {"alt-profanity-check in a bare handler": "profanity", "a bare handler": "nothing"}
        for name, peer in {} if args.no_peers else peers.items():
            with running("-c", PEER, peer) as (url, _):
                rows.append([name, *load.figures(url, **asked)])
    print_table(["", "Requests/s", "Median ms", "p99 ms", "Slowest ms", "Failed"], rows)
    return None


if __name__ == "__main__":
    main()
