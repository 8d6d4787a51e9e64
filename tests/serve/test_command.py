"""The command, with real processes and signals."""

import os
import re
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile

import pytest

from insult.cli.main import main
from insult.serve.feedback import FeedbackFile
from insult.tables.reading import read_table

KEY = "never-in-a-log-0123456789"
FRESH = {"connection": "close"}  # so that any worker may answer


@pytest.mark.parametrize(
    "arguments, said",
    [
        (["--host", "0.0.0.0"], "needs an API key"),
        (["--host", ""], "needs an API key"),
        (["--port", "70000"], "--port must be"),
        (["--workers", "0"], "--workers must be"),
        (["--public-url", "example.org"], "--public-url must"),
        (["--model", "absent.insult"], "no model file"),
        (["--attribute", "TOXICITY"], "NAME=LABEL"),
        (["--attribute", "TOXICITY=removed"], "It has: insult, toxic"),
        (["--attribute", "A=toxic", "--attribute", "a=insult"], "twice"),
        (["--language", "english"], "a code such as en"),
        (["--feedback", "verdicts.xlsx"], ".jsonl or .csv"),
        (["--feedback", "absent/verdicts.csv"], "does not exist"),
    ],
)
def test_bad_options(models, arguments, said, capsys, monkeypatch):
    monkeypatch.delenv("INSULT_API_KEY", raising=False)
    assert main(["serve", "--model", str(models.two), "--port", "0", *arguments]) == 2
    assert said in capsys.readouterr().err


def test_a_port_in_use(models, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert (
            main(["serve", "--model", str(models.two), "--port", str(taken.getsockname()[1])]) == 2
        )
    assert "Choose another --host or --port" in capsys.readouterr().err


def test_one_worker_from_start_to_stop(command, models, wait_for):
    server = command("--model", models.custom, key=KEY)
    server.params = {"key": KEY}
    assert server.analyze("A private remark", ["REMOVED"]).status_code == 200
    assert server.analyze("A private remark").status_code == 400
    server.suggest("A private remark", {"REMOVED": 1})
    server.get(f"/{KEY}")
    with socket.create_connection((server.base_url.host, server.base_url.port)) as connection:
        connection.sendall(f"GET /?key={KEY} NONSENSE\r\n\r\n".encode())
        connection.recv(1)
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: "Now serving" in server.log.read_text())
    metrics, threshold = server.get("/metrics").text, server.model()["thresholds"]["removed"]
    server.process.terminate()
    assert server.process.wait(60) == 0
    log = server.log.read_text()
    assert re.search(f"REMOVED +threshold {threshold:.3f}", log)
    assert "no TOXICITY" in log and "--attribute TOXICITY=removed" in log and "reads days" in log
    assert not re.search(f"{KEY}|private|Traceback", log + metrics)


def test_several_workers(command, models, tmp_path, wait_for):
    psutil = pytest.importorskip("psutil")
    import httpx

    live, verdicts = shutil.copy(models.two, tmp_path / "live"), tmp_path / "verdicts.jsonl"
    server = command("--model", live, "--workers", 2, "--feedback", verdicts)
    server.headers.update(FRESH)

    def workers():
        children = psutil.Process(server.process.pid).children()
        return [c for c in children if c.status() != "zombie" and "spawn_main" in str(c.cmdline())]

    def logged(words, times):
        wait_for(lambda: server.log.read_text().count(words) == times)

    for resting in workers():
        resting.suspend()
        assert server.analyze().status_code == 200
        resting.resume()
    assert "insult_comments_total 2.0" in server.get("/metrics").text

    server.process.send_signal(signal.SIGHUP)
    logged("Now serving", 2)
    shutil.copy(models.other, live)
    logged("Now serving", 4)
    answer = server.analyze().json()
    live.write_bytes(b"junk")
    logged("Still serving", 2)
    dead, survivor = workers()
    dead.kill()
    logged("Still serving", 3)
    survivor.suspend()
    assert server.analyze().json() == answer
    survivor.resume()

    acknowledged, numbers = [], count()

    def judge():
        with pytest.raises(httpx.TransportError):
            for number in takewhile(lambda number: number < 5000, numbers):
                text = f"{number} " + "long enough to cross pages\n" * 700
                server.suggest(text, {"TOXICITY": number % 2}).raise_for_status()
                acknowledged.append(text)

    with ThreadPoolExecutor(6) as pool:
        judging = [pool.submit(judge) for _ in range(6)]
        wait_for(lambda: len(acknowledged) > 100 or any(one.done() for one in judging))
        survivor.kill()
        server.process.kill()  # The last worker has to notice that, and give up the port.
    assert [one.exception() for one in judging] == [None] * 6
    wait_for(lambda: not list(tmp_path.glob("insult-serve-*")))
    FeedbackFile(verdicts, "comment", ["toxic"])  # as the next start does
    stored = read_table(verdicts).strings("comment")
    assert set(acknowledged) <= set(stored) and len(set(stored)) == len(stored)


def test_it_starts_again_once_after_compiling(monkeypatch, tmp_path):
    import numba

    from insult.serve.memory import restarting_if_compiled

    restarts = []
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("sys.argv", ["insult", "serve"])
    monkeypatch.setattr(os, "execve", lambda program, words, variables: restarts.append(variables))
    with restarting_if_compiled():
        numba.njit(lambda: 0)()
    assert not restarts
    with restarting_if_compiled():
        numba.njit(lambda: 1, cache=True)()
    monkeypatch.setattr(os, "environ", restarts[0])
    with restarting_if_compiled():
        numba.njit(lambda: 2, cache=True)()
    assert len(restarts) == 1
