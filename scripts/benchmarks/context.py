"""Context features on the LDMC 2016 albums: accuracy with and without each group, and weights."""

from typing import Any

import numpy as np

from benchmarks.common import print_table, table
from insult.core.arrays import Array
from insult.models.base import Targets
from insult.models.context import Context
from insult.stack.folds import assign_folds
from insult.text.annotator import Annotator, TextSettings
from insult.text.corpus import Corpus

# Each file of numbers, and its column of album IRIs.
SOURCES = {"reviews": 1, "amazon": "uri", "discogs": "URI", "musicbrainz": "id"}


def albums(names: list[str]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Every source's columns for these albums, and which columns each source gave."""
    columns, groups = {}, {}
    for source, key in SOURCES.items():
        values = table(f"ldmc2016/{source}.csv")
        key = values.find(key)
        rows = {name: row for row, name in enumerate(values.strings(key))}
        groups[source] = [name for name in values.names if name != key]
        for column in groups[source]:
            cells = values.strings(column)
            columns[column] = [cells[rows[name]] if name in rows else "" for name in names]
    return columns, groups


def accuracy(model: Context, corpus: Corpus, targets: Targets) -> str:
    """The mean and standard deviation over ten folds, dealt five times."""
    prepared, scores = model.prepare(corpus), []
    for seed in range(5):
        folds = assign_folds(targets.values, np.arange(len(corpus)), 10, seed)
        for fold in range(10):
            held = np.flatnonzero(folds == fold)
            fitted = model.fit(prepared, targets.only(folds != fold), seed)
            verdicts: Array = model.score_rows(prepared, fitted, held)[0, 0] > 0
            scores.append(np.mean(verdicts == targets.values[0, held]))
    return f"{np.mean(scores):.3f} ± {np.std(scores):.3f}"


def main() -> None:
    training = table("ldmc2016/trainingDataset.tsv")
    columns, groups = albums(training.strings("DBpedia_URI"))
    groups["date"], columns["date"] = ["date"], training.strings("date")
    _, corpus = Annotator.fit(TextSettings(), training.strings("album"), columns)
    good = (np.array([training.strings("label")]) == "good").astype(np.float32)
    targets = Targets(good, np.ones_like(good))

    def model(chosen: set[str], **settings: Any) -> Context:
        numbers = tuple(name for group in SOURCES if group in chosen for name in groups[group])
        times = ("date",) if "date" in chosen else ()
        return Context(numbers=numbers, times=times, time_format="%d-%b-%y", **settings)

    everything = set(groups)
    variants = {
        "All groups": model(everything),
        "No thresholds": model(everything, thresholds=0),
        "No scaled numbers": model(everything, scaled=False),
    }
    rows = [[name, accuracy(each, corpus, targets)] for name, each in variants.items()]
    print_table(["Features", "Accuracy"], rows)
    rows = [
        [group, str(len(groups[group]))]
        + [accuracy(model(chosen), corpus, targets) for chosen in ({group}, everything - {group})]
        for group in groups
    ]
    print_table(["Group", "Columns", "Alone", "All but it"], rows)
    full = model(everything)
    prepared = full.prepare(corpus)
    weights = full.top_features(prepared, full.fit(prepared, targets, 0), 0, 10_000)
    weights = sorted(weights, key=lambda feature: -abs(feature[1]))[:10]
    print_table(["Feature", "Weight"], [[f"`{name}`", f"{value:+.2f}"] for name, value in weights])


if __name__ == "__main__":
    main()
