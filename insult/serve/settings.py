"""What a server is started with."""

import ipaddress
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from insult.core.errors import InsultError

KEY_VARIABLE = "INSULT_API_KEY"
MAX_WORKERS = 256


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Settings:
    model: Path | None = None  # None stands for the ready model
    plugins: Sequence[str] = ()
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    attributes: Sequence[str] = ()  # each NAME=LABEL
    languages: Sequence[str] = ()
    feedback: Path | None = None
    public_url: str | None = None
    key: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if not self.key and not is_loopback(self.host):
            raise InsultError(
                f"Other machines could reach {self.host!r}, so the server needs an API key. Put a "
                f"long random one in the environment: export {KEY_VARIABLE}=$(openssl rand -hex 16)"
            )
        if not 0 <= self.port <= 65535:
            raise InsultError(f"--port must be from 0 to 65535, not {self.port}.")
        if not 1 <= self.workers <= MAX_WORKERS:
            raise InsultError(f"--workers must be from 1 to {MAX_WORKERS}, not {self.workers}.")
        if self.public_url and not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", self.public_url):
            raise InsultError("--public-url must look like https://example.org/scores.")
