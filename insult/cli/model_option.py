"""Which model a command uses."""

import argparse
import logging
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from insult.stack.model import Model

DEFAULT_MODEL = Path("model.insult")
log = logging.getLogger("insult")


def add_plugin_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        metavar="MODULE",
        help="import this module or .py file, for a model that was trained with it",
    )


def add_model_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        type=Path,
        help=f"a model file (default: ./{DEFAULT_MODEL}, else the ready model)",
    )
    add_plugin_argument(parser)


def model_path(args: argparse.Namespace) -> Path | None:
    """None stands for the ready model."""
    return args.model or (DEFAULT_MODEL if DEFAULT_MODEL.exists() else None)


def open_model(args: argparse.Namespace, threads: int | None = None) -> "Model":
    from insult.stack.model_file import load

    path = model_path(args)
    model = load(path, threads, args.plugin)
    log.info("Using %s.", f"the model {path}" if path else "the ready model")
    return model
