"""A Model to and from its file. Opening one runs no code that the file names."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from insult.core.arrays import Arrays, nest, unnest
from insult.core.errors import InsultError
from insult.core.registry import UnknownName, import_plugins
from insult.stack.archive import read_archive, write_archive
from insult.stack.config import Config
from insult.stack.labels import LabelColumn, target_names
from insult.stack.model import Model, thread_count
from insult.stack.record import Record
from insult.stack.stacker import Stacker
from insult.text.annotator import Annotator

READY_MODEL = Path(__file__).parent.parent / "ready.insult"


def save_model(model: Model, path: Path, record: bool = True) -> None:
    config = model.config.plain()
    config["data"]["files"] = [Path(file).name for file in config["data"]["files"]]
    config["plugins"] = [Path(plugin).name for plugin in config["plugins"]]
    description = {
        "config": config,
        "labels": [asdict(label) for label in model.label_columns],
        "thresholds": model.thresholds,
        "summary": model.summary,
        "text_column": model.text_column,
    }
    arrays = nest("text", model.annotator.arrays())
    stackers = [stacker.arrays() for stacker in model.stackers]
    for kind, parts in (("family", model.shared), ("member", model.fitted), ("stacker", stackers)):
        for number, part in enumerate(parts):
            arrays |= nest(f"{kind}/{number}", part)
    if record and model.record is not None:
        arrays |= nest("record", model.record._asdict())
    write_archive(path, description, arrays)


def load(
    path: str | Path | None = None, threads: int | None = None, plugins: Sequence[str] = ()
) -> Model:
    """Open a model file, or the ready model, after importing the plugin modules that you name."""
    path = READY_MODEL if path is None else Path(path)
    thread_count(threads)
    import_plugins([plugins] if isinstance(plugins, str) else plugins)
    description, arrays = read_archive(path)
    try:
        return _restore(description, arrays, threads)
    except InsultError as error:
        advice = ""
        if isinstance(error.__cause__, UnknownName):
            named = ", ".join(map(repr, description["config"].get("plugins") or ()))
            advice = (
                f" It was trained with a plugin{named and f' from {named}'}. If you trust that, "
                "install it, or name its module with --plugin or insult.load(plugins=[...])."
            )
        raise InsultError(f"Can't open {path}: {error}{advice}") from error
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InsultError(f"{path} is damaged ({error!r}). Train it again.") from error


def _restore(description: dict[str, Any], arrays: Arrays, threads: int | None) -> Model:
    config = Config.of(description["config"])
    labels = [LabelColumn(**label) for label in description["labels"]]
    names = target_names(labels)

    def parts(kind: str, count: int) -> list[Arrays]:
        own = unnest(kind, arrays)
        return [unnest(str(number), own) for number in range(count)]

    if not names or any(not np.isfinite(a).all() for a in unnest("stacker", arrays).values()):
        raise ValueError("no label, or a stacker that is not finite")
    record = unnest("record", arrays)
    return Model(
        config,
        Annotator.restore(config.text, unnest("text", arrays)),
        labels,
        parts("family", len(config.families())),
        parts("member", len(config.members)),
        [Stacker.restore(part, len(config.columns())) for part in parts("stacker", len(names))],
        {name: float(description["thresholds"][name]) for name in names},
        description["summary"],
        Record(**record) if record else None,
        description["text_column"],
        threads,
    )
