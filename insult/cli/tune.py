"""Search for better config values by cross-validation, and write the winning config."""

import argparse
import logging
import shlex
from pathlib import Path

from insult.cli.data_options import (
    add_config_arguments,
    add_data_arguments,
    config_settings,
    load_dataset,
)
from insult.core.files import check_outputs

EXAMPLE = "insult tune fast --data judged.csv --try models.C=1,4,16 --try models.min_df=1,2,4"
log = logging.getLogger("insult")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("config", metavar="CONFIG", help="the YAML file or preset to start from")
    add(
        "--try",
        dest="grid",
        action="append",
        default=[],
        metavar="KEY=VALUES",
        help="a config key and its values, with commas; may be repeated (default: C and min_df)",
    )
    add(
        "--most",
        type=int,
        default=100,
        metavar="N",
        help="of more combinations than this, try a random N (default: %(default)s)",
    )
    add_data_arguments(parser)
    add_config_arguments(parser)
    add(
        "-o",
        "--out",
        type=Path,
        default=Path("tuned.yaml"),
        help="where to write the winning config (default: %(default)s)",
    )
    add("--json", action="store_true", help="print the table as JSON")


def run(args: argparse.Namespace) -> None:
    from insult.reports.formats import as_json
    from insult.reports.tuning import tuning_text
    from insult.stack.config_file import load_config, read_config, with_settings, write_config
    from insult.tools.tune import DEFAULT_GRID, candidates_of, parse_grid, tune, with_all_members

    settings = config_settings(args)
    load_config(args.config, settings)  # checks the overrides, and imports their plugins
    raw = with_settings(read_config(args.config), settings)
    candidates = candidates_of(raw, parse_grid(args.grid) or DEFAULT_GRID, args.most)
    union = with_all_members([candidate.config for candidate in candidates])
    check_outputs([args.out], [args.config, *union.data.files])
    dataset = load_dataset(args, union)
    log.info("Comparing %d configs, of %d base models in all.", len(candidates), len(union.members))
    tuning = tune(candidates, dataset, args.jobs, progress=True)
    print(as_json(tuning.plain()) if args.json else tuning_text(tuning.plain()))
    winner = tuning.trials[0].settings
    changes = ", ".join(f"{key}={value}" for key, value in winner.items()) or "no change"
    write_config(with_settings(raw, winner), args.out, f"{args.config}, tuned: {changes}.")
    log.info("Wrote %s. Next: insult train %s", args.out, shlex.quote(str(args.out)))
