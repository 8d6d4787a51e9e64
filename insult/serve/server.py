"""Starting, announcing and stopping the server's processes."""

import gc
import logging
import multiprocessing
import os
import shlex
import shutil
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from insult.core.errors import InsultError
from insult.serve.app import create_app
from insult.serve.attributes import TOXICITY
from insult.serve.connection import Connection
from insult.serve.memory import release_freed_memory, restarting_if_compiled
from insult.serve.metrics import FOLDER_VARIABLE
from insult.serve.settings import KEY_VARIABLE, Settings
from insult.serve.state import State

SHORT_KEY = 16
WORKER_START_SECONDS = 600
log = logging.getLogger("insult")


def serve(settings: Settings) -> None:
    """Run until told to stop. The port is taken at once, but opens only when the model is warm."""
    with _bound_socket(settings) as bound:
        host, port = bound.getsockname()[:2]
        address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        announce = partial(log.info, "Ready at %s", address)
        log.info("Warming up. The first start after installing also compiles, which takes longer.")
        with restarting_if_compiled():
            state = State(settings)
        _describe(state)
        if settings.workers == 1:
            _Server(uvicorn_config(partial(_app, state), 1), announce).run([bound])
            return
        del state  # Each worker makes its own, now that the model and the options are known good.
        release_freed_memory()
        with tempfile.TemporaryDirectory(prefix="insult-serve-") as shared:
            os.environ[FOLDER_VARIABLE] = shared
            config = uvicorn_config(partial(_worker_app, settings, Path(shared)), settings.workers)
            _Workers(config, bound, announce).run()


def _bound_socket(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    bound = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind((settings.host, settings.port))
    except (OSError, TypeError) as error:
        bound.close()
        raise InsultError(
            f"Can't listen on {settings.host}, port {settings.port}: "
            f"{getattr(error, 'strerror', error)}. Choose another --host or --port."
        ) from error
    return bound


def uvicorn_config(factory: Callable[[], Starlette], workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        factory,
        factory=True,
        workers=workers,
        http=Connection,
        ws="none",
        lifespan="on",
        access_log=False,  # Clients put the key in the URL.
        log_level="error",
        server_header=False,
        timeout_keep_alive=75,  # longer than proxies and clients keep an idle connection
        timeout_graceful_shutdown=20,
        timeout_worker_healthcheck=60,
    )


def _describe(state: State) -> None:
    settings, served = state.settings, state.slot.served
    name = f"the model {settings.model}" if settings.model else "the ready model"
    log.info("\n".join([f"Using {name} ({served.version}):", *served.attribute_lines()]))
    log.info("Languages: %s.", ", ".join(served.languages) or "any")
    if TOXICITY not in served.attributes:
        log.warning(
            "warning: There is no %s, which most clients ask for, and many publish a comment when "
            "they get an error. To serve a label by that name, add --attribute %s",
            TOXICITY,
            shlex.quote(f"{TOXICITY}={served.model.labels[0]}"),
        )
    if columns := served.model.input_columns:
        log.warning(
            "warning: The model also reads %s. Perspective requests are scored with those cells "
            "empty; /v1/score takes their values.",
            ", ".join(columns),
        )
    if 0 < len(settings.key) < SHORT_KEY:
        log.warning("warning: %s is short enough to guess.", KEY_VARIABLE)
    log.info("An API key is needed." if settings.key else "Only this machine can connect.")
    if settings.feedback:
        log.info("Verdicts and their comments are stored in %s.", settings.feedback)
    else:
        log.info("Feedback is off: no comment is stored.")


def _app(state: State) -> Starlette:
    def reload(*_: object) -> None:
        state.slot.asked = True

    signal.signal(signal.SIGHUP, reload)
    # After each kernel a thread must win the GIL back, which by default can take 5 ms.
    sys.setswitchinterval(0.0005)
    app = create_app(state)
    # A full collection of numba's objects would stop every request for a tenth of a second.
    gc.collect()
    gc.freeze()
    return app


def _worker_app(settings: Settings, shared: Path) -> Starlette:
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=_stop_with_parent, args=[shared], daemon=True).start()
    try:
        return _app(State(settings, shared))
    except (InsultError, OSError) as error:
        log.error("error: %s", error)
        sys.exit(STARTUP_FAILURE)


def _stop_with_parent(shared: Path) -> None:
    """Orphans would keep the port from the next server."""
    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(shared, ignore_errors=True)
        os.kill(os.getpid(), signal.SIGTERM)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._announce = announce
        # uvicorn repeats the signal once it has shut down, which would make a clean stop an error.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self.handle_exit)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._announce()


class _Workers(Multiprocess):
    def __init__(
        self, config: uvicorn.Config, bound: socket.socket, announce: Callable[[], None]
    ) -> None:
        super().__init__(config, [bound])
        self._announce = announce

    def init_processes(self) -> None:
        super().init_processes()
        if all(process.wait_until_ready(WORKER_START_SECONDS) for process in self.processes):
            self._announce()

    def handle_hup(self) -> None:
        """Workers swap the model in place, where restarting them would close connections."""
        for process in self.processes:
            if process.pid and process.exitcode is None:
                os.kill(process.pid, signal.SIGHUP)

    def run(self) -> None:
        super().run()
        if any(process.exitcode == STARTUP_FAILURE for process in self.processes):
            raise InsultError("A worker could not start, for the reason above.")
