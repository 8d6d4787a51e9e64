"""Estimate each class's Kneser-Ney language model, and write it as an ARPA file."""

import argparse
import logging
import re
from pathlib import Path

from insult.cli.data_options import add_data_arguments, load_dataset
from insult.core.errors import InsultError

EXAMPLE = "insult arpa --data judged.csv --label removed --order 3 -o language-models"
log = logging.getLogger("insult")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    add = parser.add_argument
    add(
        "-o",
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="where to write LABEL.positive.arpa and LABEL.negative.arpa",
    )
    add("--layer", choices=["word", "stem", "tag"], default="word", help="default: word")
    add(
        "--order", type=int, default=3, metavar="N", help="2 to 7; KenLM reads up to 6 (default: 3)"
    )
    add("--discount", type=float, metavar="D", help="one fixed discount (default: estimate three)")
    add(
        "--min-rows",
        type=int,
        metavar="N",
        help="drop n-grams found in fewer rows; with 1, comments can be read back (default: 8)",
    )


def run(args: argparse.Namespace) -> None:
    from insult.models.arpa import unigram_words, write_arpa
    from insult.models.kneser_ney import NEGATIVE, POSITIVE
    from insult.models.language_model import LanguageModel
    from insult.text.annotator import Annotator
    from insult.text.settings import TextSettings

    min_rows = LanguageModel.min_rows if args.min_rows is None else args.min_rows
    model = LanguageModel(args.layer, (args.order,), args.discount, min_rows)
    settings = TextSettings(args.language) if args.language else TextSettings()
    if args.layer == "tag" and settings.language != "english":
        raise InsultError("The tagger is for English only. Use --layer word or --layer stem.")
    if args.out.exists() and not args.out.is_dir():
        raise InsultError(
            f"{args.out} is a file. Give --out a folder, since each class has a file."
        )
    dataset = load_dataset(args)
    args.out.mkdir(parents=True, exist_ok=True)
    _, corpus = Annotator.fit(settings, dataset.texts, syntax=args.layer == "tag")
    prepared = model.prepare(corpus)
    for target, name in enumerate(dataset.target_names):
        estimates = model.estimate(prepared, dataset.targets, target)
        words = unigram_words(estimates, corpus, args.layer)
        count = sum(len(level.keys) for level in estimates)
        for side, class_name in ((POSITIVE, "positive"), (NEGATIVE, "negative")):
            path = args.out / f"{_file_name(name)}.{class_name}.arpa"
            write_arpa(path, estimates, side, args.order, words)
            log.info("Wrote %s n-grams to %s.", f"{count:,}", path)


def _file_name(label: str) -> str:
    """A label comes from the user's file, and may hold slashes or dots."""
    return re.sub(r"[^\w-]", lambda found: f"%{ord(found[0]):02X}", label)
