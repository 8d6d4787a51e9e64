"""A search over config keys, in which candidates share their text work, features and fits."""

import logging
import math
import random
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.models.base import BaseModel
from insult.models.linear import Logistic
from insult.models.sentence_level import SentenceLevel
from insult.stack.base_scores import Fit, Work, fit_prepared
from insult.stack.config import Config
from insult.stack.config_file import parse_yaml, with_settings
from insult.stack.dataset import Dataset, chosen_columns
from insult.stack.figures import auc_draws, defined_mean, each_target, interval_of, target_aucs
from insult.stack.folds import fingerprints, latest_fold
from insult.stack.labels import target_spans
from insult.stack.model import share_between_classes, thread_count
from insult.stack.training import fit_stackers, prepare_work
from insult.text.annotator import Annotator
from insult.text.corpus import Corpus

Grid = Mapping[str, Sequence[Any]]

DEFAULT_GRID: Grid = {"models.C": [1, 4, 16], "models.min_df": [1, 2, 4]}
MOST_CANDIDATES = 100
BOOTSTRAP_DRAWS = 400
log = logging.getLogger("insult")


class Candidate(NamedTuple):
    settings: dict[str, Any]  # empty for the starting config, unless it is in the grid
    config: Config


class Trial(NamedTuple):
    settings: dict[str, Any]
    aucs: dict[str, float]  # for each label
    auc: float  # the mean of those that are defined
    start: bool  # whether this is the config that the search started from


class Tuning(NamedTuple):
    trials: list[Trial]  # best first; the starting config wins a tie
    rows: int  # how many were scored
    later: bool  # tested on the latest rows, not cross-validated
    gain: float  # the winner's AUC less the starting config's
    gain_interval: tuple[float, float]

    def plain(self) -> dict[str, Any]:
        return self._asdict() | {"trials": [trial._asdict() for trial in self.trials]}


def parse_grid(options: Sequence[str]) -> Grid:
    """From strings such as `models.C=1,4,16`."""
    grid = {}
    for option in options:
        key, _, values = map(str.strip, option.partition("="))
        if not values:
            raise InsultError(f"{option!r} must have the form KEY=VALUES, as in models.C=1,4,16.")
        if key in grid:
            raise InsultError(f"{key} is tried twice. List its values once, as in {key}=1,2,3.")
        grid[key] = parse_yaml(f"[{values}]", f"The list of values for {key}")
    return grid


def _combinations(grid: Grid, most: int, seed: int) -> Iterator[dict[str, Any]]:
    sizes = [len(values) for values in grid.values()]
    if math.prod(sizes) <= most:
        chosen = set(product(*map(range, sizes)))
    else:
        log.info("Trying a random %d of the %s combinations.", most, f"{math.prod(sizes):,}")
        chosen, draw = set(), random.Random(seed).randrange
        while len(chosen) < most:
            chosen.add(tuple(map(draw, sizes)))
    for places in sorted(chosen):
        yield {key: grid[key][place] for key, place in zip(grid, places, strict=True)}


def candidates_of(raw: Any, grid: Grid, most: int = MOST_CANDIDATES) -> list[Candidate]:
    """The starting config, then each other one in the grid. A bad one raises an error now."""
    if most < 1:
        raise InsultError(f"The number of candidates must be at least 1, not {most}.")
    for key in grid:
        if key.partition(".")[0] in ("data", "plugins", "extends", "set"):
            raise InsultError(
                f"{key} can't be tuned: candidates must share their rows and plugins. "
                "Try keys under models, stacker, text or folds."
            )
    start = Config.of(raw)
    found: dict[Config, dict[str, Any]] = {start: {}}
    for settings in _combinations(grid, most, start.seed):
        config = Config.of(with_settings(raw, settings))
        found[config] = found.get(config) or settings
    return [Candidate(settings, config) for config, settings in found.items()]


def with_all_members(configs: Sequence[Config]) -> Config:
    """The first config, holding each distinct base model of them all."""
    members = {member.model: member for config in configs for member in config.members}
    return replace(configs[0], members=tuple(members.values()))


def _extraction(model: BaseModel) -> tuple[Hashable, int]:
    """What a model extracts, and its `min_df`. Features kept for a lower one serve a higher."""
    if isinstance(model, SentenceLevel):
        features, least = _extraction(model.inner)
        return (SentenceLevel, features), least
    if type(model).prepare is Logistic.prepare and isinstance(model, Logistic):
        return (Logistic, model.features), model.min_df
    return model.family(), 0


def _fit_once(
    models: Sequence[BaseModel], work: Work, later: Corpus | None, threads: int
) -> Iterator[tuple[BaseModel, Fit]]:
    """Each model's fit, in which its scores for the later rows take the place of its weights."""
    families: dict[Hashable, list[BaseModel]] = {}
    for model in sorted(models, key=lambda model: _extraction(model)[1]):
        families.setdefault(_extraction(model)[0], []).append(model)
    for family in families.values():
        prepared = family[0].prepare(work.corpus)
        shared = family[0].shared_arrays(prepared)
        for model, fit in zip(family, fit_prepared(family, prepared, work, threads), strict=True):
            kept = {}
            if later is not None:
                kept["later"] = model.scorer([model], shared, [fit.fitted])(later)
            yield model, fit._replace(fitted=kept)


def _scores(
    configs: Sequence[Config], dataset: Dataset, later: Dataset | None, threads: int, bar: Any
) -> Iterator[Array]:
    """float64[targets, rows] held-out scores, for configs with the same text steps and folds."""
    union, annotator, work = prepare_work(with_all_members(configs), dataset)
    corpus = None
    if later is not None:
        columns = chosen_columns(later.columns, union.input_columns(), len(later))
        corpus = annotator.annotate(later.texts, columns)
    fits = {}
    bar.reset(len(union.members) + len(configs))
    for model, fit in _fit_once([member.model for member in union.members], work, corpus, threads):
        fits[model] = fit
        bar.update()
    for config in configs:
        own = [fits[member.model] for member in config.members if member.model in fits]
        if not own:
            raise InsultError("A candidate has no base model that suits these rows. Leave it out.")
        stackers, record, _ = fit_stackers(config, dataset, work, own, threads)
        bar.update()
        if later is None:
            yield record.held_out
        else:
            base = np.concatenate([fit.fitted["later"] for fit in own]).swapaxes(0, 1).copy()
            scores = [stacker.probabilities(b) for stacker, b in zip(stackers, base, strict=True)]
            yield share_between_classes(dataset.labels, np.array(scores))


def _split_by_time(config: Config, dataset: Dataset) -> tuple[Dataset, Dataset]:
    _, corpus = Annotator.fit(config.text, dataset.texts)
    fold = latest_fold(dataset, fingerprints(corpus))
    later = dataset.take(fold.held_out)
    for label, span in target_spans(later.labels):
        if not any((values > 0.5).any() and (values <= 0.5).any() for values in later.values[span]):
            raise InsultError(
                f"In the latest fifth of the rows, {label.output_name!r} has only one class, so it "
                "has no AUC. Tune without a time column."
            )
    return dataset.take(np.flatnonzero(fold.training)), later


def tune(
    candidates: Sequence[Candidate],
    dataset: Dataset,
    threads: int | None = None,
    progress: bool = False,
) -> Tuning:
    """Rank by cross-validated AUC or, if the rows have dates, by AUC on the latest fifth."""
    later = None
    if dataset.times is not None:
        dataset, later = _split_by_time(candidates[0].config, dataset)
    labels = dataset.values[:, dataset.judged] if later is None else later.values
    alike: dict[Hashable, list[int]] = {}
    for number, (_, config) in enumerate(candidates):
        alike.setdefault((config.text, config.folds, config.seed), []).append(number)
    trials, scores = {}, {}
    with tqdm(unit="fit", leave=False, disable=None if progress else True) as bar:
        for numbers in alike.values():
            configs = [candidates[number].config for number in numbers]
            found = _scores(configs, dataset, later, thread_count(threads), bar)
            for number, held_out in zip(numbers, found, strict=True):
                aucs = target_aucs(labels, held_out)
                named = dict(zip(dataset.target_names, aucs, strict=True))
                settings = candidates[number].settings
                trials[number] = Trial(settings, named, float(defined_mean(aucs)), number == 0)
                scores[number] = held_out
                ranked = sorted(trials, key=lambda number: (-trials[number].auc, number))
                scores = {kept: scores[kept] for kept in (ranked[0], 0)}
    draws = {
        number: defined_mean(
            [auc_draws(y, own, BOOTSTRAP_DRAWS) for y, own in each_target(labels, s)]
        )
        for number, s in scores.items()
    }
    return Tuning(
        [trials[number] for number in ranked],
        labels.shape[1],
        later is not None,
        trials[ranked[0]].auc - trials[0].auc,
        interval_of(draws[ranked[0]] - draws[0]),
    )
