import importlib.util
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from insult.cli.serve import LIBRARIES
from insult.serve.settings import Settings


@pytest.fixture(scope="session", autouse=True)
def extra():
    for library in (*LIBRARIES, "httpx"):
        if not importlib.util.find_spec(library):
            pytest.skip(f"needs {library}, from the extras serve and dev")


@pytest.fixture(scope="session")
def models(sample, sample_model, tmp_path_factory):
    """Files: `two` is like the ready model, `other` has its labels and scores otherwise, `custom`
    has a site's own labels and reads a column, and `insult` has that label alone."""
    from insult.stack.config_file import load_config
    from insult.stack.labels import LabelColumn
    from insult.stack.training import train

    folder = tmp_path_factory.mktemp("models")
    insulting = sample.values[0]
    swearing = np.array([bool(re.search("damn|hell|crap|stupid", t)) for t in sample.texts])
    toxic = np.maximum(insulting, swearing)
    two = replace(
        sample,
        labels=[LabelColumn("insult"), LabelColumn("toxic")],
        values=np.stack([insulting, toxic]),
    )
    kinds = np.where(insulting, 0, 1 + np.array(["?" not in text for text in sample.texts]))
    custom = replace(
        sample,
        labels=[
            LabelColumn("Removed"),
            LabelColumn("kind", ["Abuse", "question", "remark"], (), ()),
        ],
        values=np.vstack([insulting, np.eye(3, dtype=np.float32)[:, kinds]]),
        columns={"days": [str(row % 50 if bad else row) for row, bad in enumerate(insulting)]},
    )
    (folder / "custom.yaml").write_text(
        "extends: fast\nmodels:\n  - {learner: context, numbers: [days]}\n"
    )
    ready = train(load_config("fast"), two)
    trained = {
        "two": ready,
        "other": replace(ready, stackers=[s._replace(share=s.share / 2) for s in ready.stackers]),
        "custom": train(load_config(str(folder / "custom.yaml")), custom),
        "insult": sample_model,
    }
    for name, model in trained.items():
        model.save(folder / name)
    return SimpleNamespace(**{name: folder / name for name in trained})


def wait_for(condition):
    deadline = time.monotonic() + 240  # long enough to compile on a busy machine
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


@pytest.fixture(name="wait_for", scope="session")
def _wait_for():
    return wait_for


def client_of(url):
    import httpx

    class Client(httpx.Client):
        def analyze(self, text="You stupid idiot.", attributes=("TOXICITY",), **fields):
            body = {"comment": {"text": text}, "requestedAttributes": dict.fromkeys(attributes, {})}
            return self.post("/v1alpha1/comments:analyze", json=body | fields)

        def suggest(self, text, verdicts, **fields):
            scores = {name: {"summaryScore": {"value": value}} for name, value in verdicts.items()}
            body = {"comment": {"text": text}, "attributeScores": scores}
            return self.post("/v1alpha1/comments:suggestscore", json=body | fields)

        def model(self):
            return self.get("/v1/model").json()

    client = Client(base_url=url, trust_env=False, timeout=60, verify=False)
    client.url = url
    return client


@contextmanager
def in_thread(model, **settings):
    import uvicorn

    from insult.serve.app import create_app
    from insult.serve.server import uvicorn_config
    from insult.serve.state import State

    state = State(Settings(model, **settings))
    config = uvicorn_config(lambda: create_app(state), 1)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as bound:
        thread = threading.Thread(target=server.run, args=[[bound]], daemon=True)
        with client_of(f"http://127.0.0.1:{bound.getsockname()[1]}") as client:
            client.state = state
            thread.start()
            try:
                yield client
            finally:
                server.should_exit = True
                thread.join()


@pytest.fixture
def serving():
    """Starts a server in this process, and returns a client that also holds its `state`."""
    with ExitStack() as stack:
        yield lambda model, **settings: stack.enter_context(in_thread(model, **settings))


@pytest.fixture(scope="session")
def client(models):
    with in_thread(models.two) as client:
        yield client


@pytest.fixture(scope="session")
def custom(models):
    with in_thread(models.custom, attributes=["toxicity=removed"]) as client:
        yield client


@pytest.fixture
def command(tmp_path):
    """Runs `insult serve`, and returns a client that also holds its `process` and `log`."""
    with ExitStack() as stack:

        def start(*arguments, key=""):
            log = tmp_path / f"log{time.monotonic_ns()}"
            with log.open("w") as output:
                process = subprocess.Popen(
                    [sys.executable, "-m", "insult", "serve", "--port", "0", *map(str, arguments)],
                    env=os.environ | {"INSULT_API_KEY": key, "TMPDIR": str(tmp_path)},
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
            stack.callback(process.wait)
            stack.callback(_kill_group, process)
            wait_for(lambda: "Ready at" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            client = stack.enter_context(client_of(re.findall("Ready at (.+)", log.read_text())[0]))
            client.process, client.log = process, log
            return client

        yield start


def _kill_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
