"""Fitting every base model on every fold, and once more on all rows."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from tqdm import tqdm

from insult.core.arrays import Array, Arrays, nest, unnest
from insult.core.errors import InsultError
from insult.models.base import BaseModel, Targets
from insult.stack.cache import FitCache
from insult.stack.cluster import on_cluster
from insult.stack.config import Config
from insult.stack.folds import Fold
from insult.text.corpus import Corpus

# Above this, families take turns and share the threads, so that one's features are in memory.
LARGE_CORPUS_TOKENS = 4_000_000


class Fit(NamedTuple):
    """One base model, trained."""

    out_of_fold: Array  # float32[columns, targets, rows], the mean over repeats; 0 if not held out
    fitted: Arrays  # from all rows
    seconds: float  # its fits, and its share of the family's preparation

    def arrays(self) -> Arrays:
        own = {"out_of_fold": self.out_of_fold, "seconds": np.array(self.seconds)}
        return own | nest("fitted", self.fitted)

    @classmethod
    def restore(cls, arrays: Arrays) -> "Fit":
        return cls(arrays["out_of_fold"], unnest("fitted", arrays), float(arrays["seconds"]))


class Work(NamedTuple):
    """What every family is fitted on."""

    corpus: Corpus
    targets: Targets
    folds: Sequence[Fold]
    seed: int


def _timed(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    began = time.perf_counter()
    return function(*arguments), time.perf_counter() - began


def _fit_on(model: BaseModel, prepared: Any, work: Work, fold: Fold | None) -> Any:
    """A fold's held-out scores, or with no fold the model fitted on all rows."""
    if fold is None:
        return model.fit(prepared, work.targets, work.seed)
    fitted = model.fit(prepared, work.targets.only(fold.training), work.seed)
    return model.score_rows(prepared, fitted, fold.held_out)


def fit_prepared(
    models: Sequence[BaseModel], prepared: Any, work: Work, threads: int
) -> Iterator[Fit]:
    """Each model's out-of-fold scores and final fit, from their family's prepared features."""
    results = Parallel(threads, backend="threading", return_as="generator")(
        delayed(_timed)(_fit_on, model, prepared, work, fold)
        for model in models
        for fold in (None, *work.folds)
    )
    times_held_out = np.zeros(len(work.corpus), np.float32)
    for fold in work.folds:
        times_held_out[fold.held_out] += 1
    for model in models:
        fitted, seconds = next(results)
        totals = np.zeros((len(model.columns()), *work.targets.values.shape), np.float32)
        for fold in work.folds:
            scores, fold_seconds = next(results)
            totals[:, :, fold.held_out] += scores
            seconds += fold_seconds
        if not np.isfinite(totals).all():
            raise InsultError(f"The model {model.columns()[0]!r} gave scores that are not finite.")
        yield Fit(totals / times_held_out.clip(1), fitted, seconds)
    next(results, None)  # lets joblib finish, where it would warn of tasks left unread


def _fit_family(
    family: int, models: Sequence[BaseModel], work: Work, threads: int
) -> tuple[int, Arrays, list[Fit]]:
    prepared, seconds = _timed(models[0].prepare, work.corpus)
    fits = list(fit_prepared(models, prepared, work, threads))
    fits = [fit._replace(seconds=fit.seconds + seconds / len(fits)) for fit in fits]
    return family, models[0].shared_arrays(prepared), fits


def _fit_families(
    wanted: dict[int, list[BaseModel]], work: Work, threads: int, dask: str | None
) -> Iterator[tuple[int, Arrays, list[Fit]]]:
    def tasks(families: Iterable[int]) -> list[Any]:
        return [delayed(_fit_family)(family, wanted[family], work, 1) for family in families]

    if dask:
        with on_cluster(dask):
            yield from Parallel(return_as="generator_unordered", batch_size=1)(tasks(wanted))
        return
    side_by_side = [family for family, models in wanted.items() if not models[0].is_slow]
    if len(side_by_side) < 4 * threads or len(work.corpus.token_words) >= LARGE_CORPUS_TOKENS:
        side_by_side = []
    yield from Parallel(threads, "threading", "generator_unordered")(tasks(side_by_side))
    for family in wanted:
        if family not in side_by_side:
            yield _fit_family(family, wanted[family], work, threads)


def fit_base_models(
    config: Config,
    work: Work,
    threads: int,
    cache: FitCache | None = None,
    dask: str | None = None,
    progress: bool = False,
) -> tuple[list[Arrays], list[Fit], int]:
    """Each family's shared arrays, each member's fit, and how many fits came from the cache."""
    families, members = config.families(), config.members
    shared: dict[int, Arrays] = {}
    fits: dict[int, Fit] = {}
    for family, numbers in enumerate(families):
        if cache and (arrays := cache.get(members[numbers[0]], "shared")) is not None:
            shared[family] = arrays
        for number in numbers:
            if cache and (arrays := cache.get(members[number], "fit")) is not None:
                fits[number] = Fit.restore(arrays)
        if family not in shared:
            fits.pop(numbers[0], None)
    reused = len(fits)
    missing = [[number for number in numbers if number not in fits] for numbers in families]
    wanted = {
        f: [members[n].model for n in numbers] for f, numbers in enumerate(missing) if numbers
    }
    hidden = None if progress else True  # None shows the bar on a terminal only
    with tqdm(total=len(members), initial=reused, unit="model", leave=False, disable=hidden) as bar:
        for family, arrays, finished in _fit_families(wanted, work, threads, dask):
            shared[family] = arrays
            fits.update(zip(missing[family], finished, strict=True))
            if cache:
                cache.put(members[families[family][0]], "shared", arrays)
                for number in missing[family]:
                    cache.put(members[number], "fit", fits[number].arrays())
            bar.update(len(finished))
    if cache:
        cache.trim()
    return [shared[f] for f in sorted(shared)], [fits[n] for n in sorted(fits)], reused
