"""A model against one label of a table: overall, by another column, and beside another model."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.stack import figures
from insult.stack.figures import Figures, known_rows
from insult.stack.labels import LabelColumn, target_spans
from insult.stack.model import Model
from insult.stack.scored_rows import ScoredRows, Truth
from insult.tables.table import listed

MAX_SLICES = 30
OTHER_SLICES = "(all others)"
SLICE_DRAWS = 200


def evaluate(truth: Truth, rows: ScoredRows, threshold: float) -> Figures:
    """The figures of the scores that `predict` gives. Thresholds are judged on held-out ones."""
    label, span, values = truth
    known_values, scores = known_rows(values, rows.scores[span])
    result = figures.measure(label, known_values, scores, threshold)
    result["training_rows"] = int((rows.trained_on & ~np.isnan(values[0])).sum())
    if result["training_rows"]:
        known_values, scores = known_rows(values, rows.held_out[span])
        result["held_out_auc"] = figures.mean_auc(known_values, scores)
        if not label.classes:
            result["thresholds"] = figures.threshold_table(known_values[0], scores[0], threshold)
    return result


def choose_threshold(truth: Truth, rows: ScoredRows, measure: str, wanted: float) -> Figures:
    """The threshold for a wanted "precision" or "recall", and what it does to held-out scores."""
    [labels], [scores] = known_rows(truth.values, rows.held_out[truth.span])
    try:
        threshold = figures.wanted_threshold(labels, scores, measure, wanted)
    except InsultError as error:
        raise InsultError(f"{truth.label.output_name}: {error}") from error
    return {"measure": measure, "wanted": wanted, **figures.at_threshold(labels, scores, threshold)}


def by_column(
    truth: Truth, rows: ScoredRows, threshold: float, cells: Sequence[str]
) -> dict[str, Figures]:
    """The headline for each value of a column, commonest first; the rarest share one entry."""
    known = np.flatnonzero(~np.isnan(truth.values[0]))
    kept = [cells[row].strip() for row in known.tolist()]
    names = [name for name, _ in Counter(kept).most_common(MAX_SLICES) if name != OTHER_SLICES]
    numbers = {name: number for number, name in enumerate(names)}
    slices = np.array([numbers.get(name, len(names)) for name in kept])
    return {
        name: figures.headline(
            truth.values[:, members], rows.scores[truth.span, members], threshold, SLICE_DRAWS
        )
        for number, name in enumerate([*names, OTHER_SLICES])
        if len(members := known[slices == number])
    }


def counterpart(label: LabelColumn, other: Model) -> tuple[LabelColumn, Array]:
    """Another model's label of the same name, or its only one, and its targets in our order."""
    spans = target_spans(other.label_columns)
    named = [pair for pair in spans if pair[0].output_name == label.output_name] or spans
    theirs, span = named[0]
    classes, own = ([name.casefold() for name in one.classes] for one in (theirs, label))
    if len(named) > 1 or sorted(classes) != sorted(own):
        raise InsultError(
            f"The other model has no label like {listed([label.name])}, with the same classes. "
            f"It has {listed(other.labels)}. Choose one that they share with --label."
        )
    return theirs, span.start + np.array([classes.index(name) for name in own] or [0])


def compare(
    truth: Truth, rows: ScoredRows, threshold: float, other: Model, other_rows: ScoredRows
) -> Figures:
    """The other model's headline on the same rows, and our gain in AUC with a paired interval."""
    label, targets = counterpart(truth.label, other)
    # Held-out scores, or whichever model was trained on more of these rows would win.
    values, own, theirs = known_rows(
        truth.values, rows.held_out[truth.span], other_rows.held_out[targets]
    )
    if not values.size:
        raise InsultError("Neither model has held-out scores for these rows. Compare on new ones.")
    draws = figures.draws_for(values)
    gains = figures.auc_draws(values, own, draws) - figures.auc_draws(values, theirs, draws)
    this = figures.headline(values, own, threshold, draws)
    that = figures.headline(values, theirs, other.thresholds[label.targets[0]], draws)
    return {
        "this": this,
        "other": that,
        "other_training_rows": int((other_rows.trained_on & ~np.isnan(truth.values[0])).sum()),
        "auc_gain": this["auc"] - that["auc"],
        "auc_gain_interval": figures.interval_of(gains),
    }
