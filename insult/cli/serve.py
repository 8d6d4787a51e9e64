"""Score comments over HTTP, with the Perspective API's protocol and a batch API."""

import argparse
import os
from pathlib import Path

from insult.cli.model_option import add_model_argument, model_path
from insult.core.errors import InsultError, import_extra
from insult.serve.settings import KEY_VARIABLE, Settings

EXAMPLE = "insult serve --model model.insult --attribute TOXICITY=removed --feedback verdicts.jsonl"
LIBRARIES = ("starlette", "uvicorn", "httptools", "pydantic", "prometheus_client", "swagger_ui")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_argument(parser)
    add = parser.add_argument
    add(
        "--host",
        default=Settings.host,
        help=f"the address to listen on (default: %(default)s); any but loopback needs an API key "
        f"in ${KEY_VARIABLE}",
    )
    add("--port", type=int, default=Settings.port, help="0 takes a free one (default: %(default)s)")
    add("--workers", type=int, default=1, metavar="N", help="processes (default: %(default)s)")
    add(
        "--attribute",
        action="append",
        default=[],
        metavar="NAME=LABEL",
        help="serve a label as this Perspective attribute; may be repeated",
    )
    add(
        "--language",
        action="append",
        default=[],
        metavar="CODE",
        help="a language that requests may name (default: the model's); may be repeated",
    )
    add(
        "--feedback",
        type=Path,
        metavar="FILE",
        help="append moderators' verdicts to this .jsonl or .csv file, for insult train",
    )
    add("--public-url", metavar="URL", help="the address that clients use, if a proxy changes it")


def run(args: argparse.Namespace) -> None:
    if os.name != "posix":
        raise InsultError("The server needs Unix's file locks and signals. Use WSL or a container.")
    settings = Settings(
        model=model_path(args),
        plugins=args.plugin,
        host=args.host,
        port=args.port,
        workers=args.workers,
        attributes=args.attribute,
        languages=args.language,
        feedback=args.feedback,
        public_url=args.public_url,
        key=os.environ.get(KEY_VARIABLE, "").strip(),
    )
    for library in LIBRARIES:
        import_extra(library, "serve")
    from insult.serve.server import serve

    serve(settings)
