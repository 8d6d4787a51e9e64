"""What `insult tune` prints."""

import json
from collections.abc import Mapping
from typing import Any

from insult.reports.formats import aligned, between, number

MOST_LABELS = 6


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=str)


def tuning_text(tuning: Mapping[str, Any]) -> str:
    trials = tuning["trials"]
    keys = list(max((trial["settings"] for trial in trials), key=len))
    labels = list(trials[0]["aucs"]) if 1 < len(trials[0]["aucs"]) <= MOST_LABELS else []
    table = [["AUC" if len(trials[0]["aucs"]) == 1 else "mean AUC", *labels, *keys, ""]]
    for trial in trials:
        aucs = [trial["auc"], *(trial["aucs"][label] for label in labels)]
        values = [_cell(trial["settings"].get(key, "")) for key in keys]
        note = "the starting config" if trial["start"] else ""
        table.append([*(number(auc, ".4f") for auc in aucs), *values, note])
    rows = f"{tuning['rows']:,} rows"
    lines = [
        f"Trained on earlier rows, and tested on the latest {rows}:"
        if tuning["later"]
        else f"Cross-validated on {rows}:",
        *aligned(table, left=[len(table[0]) - 1]),
        "",
    ]
    if trials[0]["start"]:
        lines.append("Nothing beat the starting config.")
    else:
        spread = between(tuning["gain_interval"], "+.4f")
        chance = "" if tuning["gain_interval"][0] > 0 else ", which may be chance"
        lines.append(f"The winner gains {tuning['gain']:.4f} (95% interval {spread}){chance}.")
    lines.append(
        "The winner's AUC is optimistic, since these same rows chose it.\n"
        "For a figure to quote, train it and run `insult evaluate` on other rows."
    )
    return "\n".join(lines)
