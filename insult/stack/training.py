"""Training from end to end: text, folds, base models, stackers, figures."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from insult.core.errors import InsultError
from insult.models.base import BaseModel
from insult.models.direct import Direct
from insult.stack.base_scores import Fit, Work, fit_base_models
from insult.stack.cache import FitCache
from insult.stack.config import Config
from insult.stack.dataset import Dataset, chosen_columns
from insult.stack.figures import target_aucs
from insult.stack.folds import Fold, check_enough_rows, fingerprints, latest_fold, make_folds
from insult.stack.model import Model, share_between_classes, thread_count
from insult.stack.record import Record
from insult.stack.stacker import Stacker
from insult.stack.stacker_fitting import fit_stacker, stack_rows
from insult.stack.summary import summarise
from insult.text.annotator import Annotator

log = logging.getLogger("insult")


def _without(config: Config, obstacle: Callable[[BaseModel], str | None]) -> Config:
    """The config less the models that have an obstacle, with a message for each reason."""
    reasons = [obstacle(member.model) for member in config.members]
    for reason in dict.fromkeys(filter(None, reasons)):
        log.warning("Left out %d of the base models: %s.", reasons.count(reason), reason)
    kept = tuple(member for member, why in zip(config.members, reasons, strict=True) if not why)
    if not kept:
        raise InsultError(f"No base model is left to train: {reasons[0]}. Try the `fast` preset.")
    return replace(config, members=kept)


def prepare_work(config: Config, dataset: Dataset) -> tuple[Config, Annotator, Work]:
    """Annotate the rows and make the folds. The config comes back less what can't be fitted."""
    check_enough_rows(dataset, config.folds.count)
    if config.text.language != "english" and config.text.syntax == "builtin":
        reason = f"the built-in tagger knows English, not {config.text.language}"
        config = _without(config, lambda model: reason if model.needs_syntax() else None)
    columns = chosen_columns(dataset.columns, config.input_columns(), len(dataset))
    syntax = any(member.model.needs_syntax() for member in config.members)
    annotator, corpus = Annotator.fit(config.text, dataset.texts, columns, syntax=syntax)
    targets = dataset.targets
    folds = make_folds(dataset, fingerprints(corpus), config.folds, config.seed)
    config = _without(config, lambda model: model.obstacle(corpus, targets))
    return config, annotator, Work(corpus, targets, folds, config.seed)


def fit_stackers(
    config: Config, dataset: Dataset, work: Work, fits: Sequence[Fit], threads: int
) -> tuple[list[Stacker], Record, list[Any]]:
    """A stacker for each target, the record of the judged rows, and each forest's importances."""
    rows = np.flatnonzero(dataset.judged)
    folds = np.zeros(len(dataset), np.int16)
    for number, fold in enumerate(work.folds[: config.folds.count]):
        folds[fold.held_out] = number
    prints, labels = fingerprints(work.corpus), work.targets.values.take(rows, axis=1)
    record = Record(
        rows,
        np.concatenate([fit.out_of_fold.take(rows, axis=2) for fit in fits]),
        labels,
        folds[rows],
        prints[rows],
        np.empty(labels.shape),
        prints[~dataset.judged & ~np.isnan(dataset.values).all(axis=0)],
    )
    stackers, importances = [], []
    for target in range(len(labels)):
        # The trees have the threads; BLAS would only fight them for the cores.
        with threadpool_limits(1, "blas"):
            stacker, gains = fit_stacker(
                stack_rows(record, target), config.stacker, config.folds.count, config.seed, threads
            )
        record.held_out[target] = stacker.held_out(record.out_of_fold[:, target], record.folds)
        stackers.append(stacker)
        importances.append(gains)
    share_between_classes(dataset.labels, record.held_out)
    return stackers, record, importances


def _latest_aucs(fit: Callable[[Dataset], Model], dataset: Dataset, fold: Fold) -> dict[str, float]:
    """Each target's AUC on the latest rows, for a stack that is fitted on the earlier ones."""
    log.info("Training on the earlier rows first, to test on the latest fifth.")
    earlier, later = dataset.take(np.flatnonzero(fold.training)), dataset.take(fold.held_out)
    try:
        past = fit(replace(earlier, times=None))
    except InsultError as error:
        raise InsultError(f"Among the rows before the latest fifth: {error}") from error
    scores = past.probabilities(later.texts, later.columns)
    return dict(zip(dataset.target_names, target_aucs(later.values, scores), strict=True))


def train(
    config: Config,
    dataset: Dataset,
    threads: int | None = None,
    cache: Path | None = None,
    dask: str | None = None,
    progress: bool = False,
) -> Model:
    """Fit a stack. `cache` is a folder for finished base models, `dask` a scheduler's address."""
    began, workers = time.perf_counter(), thread_count(threads)
    config, annotator, work = prepare_work(config, dataset)
    latest = {}
    if dataset.times is not None:  # First, since too few earlier rows would waste the main fit.
        fold = latest_fold(dataset, fingerprints(work.corpus))
        fit_earlier = partial(
            train, config, threads=threads, cache=cache, dask=dask, progress=progress
        )
        latest = _latest_aucs(fit_earlier, dataset, fold)
    log.info("Fitting %d base models on %d folds.", len(config.members), len(work.folds))
    store = FitCache(cache, config, work.corpus, work.targets, work.folds) if cache else None
    shared, fits, reused = fit_base_models(config, work, workers, store, dask, progress)
    if reused:
        log.info("%d of them came from the cache.", reused)
    columns = config.columns()
    log.info("Stacking their %d columns.", len(columns))
    stackers, record, gains = fit_stackers(config, dataset, work, fits, workers)
    learnt = np.array([not isinstance(config.members[c.member].model, Direct) for c in columns])
    figures = {}
    for target, name in enumerate(dataset.target_names):
        held_out = record.held_out[target, ~np.isnan(record.labels[target])]
        rows = stack_rows(record, target)
        figures[name] = summarise(
            stackers[target], rows, held_out, columns, gains[target], learnt, config.seed, workers
        )
        for column, entry in zip(columns, figures[name]["models"], strict=True):
            fit = fits[column.member]
            entry["seconds"] = fit.seconds / len(fit.out_of_fold)
    for name, measured in latest.items():
        figures[name]["latest_auc"] = None if np.isnan(measured) else measured
    return Model(
        config,
        annotator,
        dataset.labels,
        shared,
        [fit.fitted for fit in fits],
        stackers,
        {name: figure["threshold"] for name, figure in figures.items()},
        {"rows": len(dataset), "seconds": time.perf_counter() - began, "labels": figures},
        record,
        dataset.text_column,
        threads,
    )
