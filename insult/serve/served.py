"""The model that is being served, and its replacement when the file changes."""

import asyncio
import filecmp
import hashlib
import logging
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from insult.core.errors import InsultError
from insult.core.files import replacing
from insult.serve.attributes import attributes_of, languages_of
from insult.serve.memory import release_freed_memory
from insult.serve.metrics import Metrics
from insult.serve.scorer import Scorer
from insult.serve.settings import Settings
from insult.stack.model import Model
from insult.stack.model_file import READY_MODEL, load
from insult.tables.terminal import printable

POLL_SECONDS = 0.5
Stamp = tuple[int, ...] | None
log = logging.getLogger("insult")


@dataclass(frozen=True)
class Served:
    """A request takes one of these and keeps it, so that a swap never mixes two models."""

    model: Model
    scorer: Scorer
    version: str
    attributes: dict[str, str]
    languages: list[str]

    @classmethod
    def open(cls, path: Path, settings: Settings, metrics: Metrics) -> "Served":
        model = load(path, 1, settings.plugins)
        with path.open("rb") as file:
            version = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        attributes = attributes_of(model, settings.attributes)
        languages = languages_of(model, settings.languages)
        return cls(model, Scorer(model, metrics), version, attributes, languages)

    @property
    def thresholds(self) -> dict[str, float | None]:
        """None for a class, which is flagged when it is the likeliest."""
        return {
            label: None if column.classes else self.model.thresholds[label]
            for column in self.model.label_columns
            for label in column.targets
        }

    def attribute_lines(self) -> list[str]:
        width = max(map(len, self.attributes))
        rules = {
            label: "one of several classes" if threshold is None else f"threshold {threshold:.3f}"
            for label, threshold in self.thresholds.items()
        }
        return [
            printable(f"  {name:{width}}  {rules[label]}  (label {label})")
            for name, label in self.attributes.items()
        ]


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class ModelSlot:
    """Holds the last good model.

    With several workers it is also copied to `spare`, from which a worker starts if it replaces a
    dead one while the file itself is bad.
    """

    def __init__(self, settings: Settings, metrics: Metrics, spare: Path | None = None) -> None:
        self._settings, self._metrics, self._spare = settings, metrics, spare
        self._path = settings.model or READY_MODEL
        self._tried = _stamp(self._path)
        self.asked = False  # to reload although the file looks the same
        self.stale = False
        if spare and spare.exists():
            self.served = Served.open(spare, settings, metrics)
            if not (self._tried and filecmp.cmp(spare, self._path)):
                self._swap()
        else:
            self.served = Served.open(self._path, settings, metrics)
            self._keep_spare()

    async def watch(self) -> None:
        seen = self._tried
        while True:
            await asyncio.sleep(POLL_SECONDS)
            before, seen = seen, _stamp(self._path)
            # A file that is still being copied looks different each time.
            if self.asked or before == seen != self._tried:
                self.asked, self._tried = False, seen
                await asyncio.to_thread(self._swap)
                self._metrics.count_swap("refused" if self.stale else "swapped")
                await asyncio.sleep(POLL_SECONDS)  # Requests are finishing with the old model.
                await asyncio.to_thread(release_freed_memory)

    def _swap(self) -> None:
        try:
            new = Served.open(self._path, self._settings, self._metrics)
            if lost := [name for name in self.served.attributes if name not in new.attributes]:
                raise InsultError(
                    f"The new model has no {', '.join(lost)}, which clients may be asking for. "
                    "Restart the server to use it."
                )
        except Exception as error:  # A plugin may raise anything.
            self.stale = True
            log.warning("Still serving model %s. %s", self.served.version, printable(str(error)))
            return
        self.served, self.stale = new, False
        log.info("\n".join([f"Now serving model {new.version}:", *new.attribute_lines()]))
        self._keep_spare()

    def _keep_spare(self) -> None:
        if self._spare:
            with suppress(OSError, InsultError), replacing(self._spare) as partial:
                shutil.copyfile(self._path, partial)
                if _stamp(self._path) != self._tried:
                    raise InsultError("The file has changed again, and is yet to be checked.")
