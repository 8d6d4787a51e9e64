"""The fewest base models that keep a stack's AUC, as a config that a person can read."""

import dataclasses
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from insult.core import options
from insult.core.arrays import Array
from insult.stack.ablation import MAX_ROWS, aucs_of, record_of, refitted_aucs, sampled
from insult.stack.config import Config, Member
from insult.stack.model import Model, thread_count
from insult.stack.record import Record

RIDGE = 1e-3


class Pruned(NamedTuple):
    config: Config
    aucs: dict[str, float]  # each label's, cross-validated
    whole_aucs: dict[str, float]


def _correlations(record: Record, target: int) -> Array:
    """Among a target's columns and, last, the log-odds that the whole stack gives."""
    held_out = record.held_out[target].clip(1e-6, 1 - 1e-6)
    series = np.vstack([record.out_of_fold[:, target], np.log(held_out / (1 - held_out))])
    series -= series.mean(axis=1, keepdims=True)
    series /= np.linalg.norm(series, axis=1, keepdims=True).clip(1e-9)
    return series @ series.T


def in_order_of_use(record: Record, members: Sequence[list[int]]) -> Iterator[int]:
    """Members, given their columns: next is the one that best helps to mimic the whole stack.

    Mimicking the stack rather than fitting the labels keeps the choice from chasing their noise,
    which would flatter the AUC that is then measured on the same rows.
    """
    residual = np.stack([_correlations(record, target) for target in range(len(record.labels))])

    def explained(columns: list[int], among: Any) -> Array:
        own = residual[:, columns][:, :, columns] + RIDGE * np.eye(len(columns))
        shared = residual[:, columns][:, :, among]
        return shared.transpose(0, 2, 1) @ np.linalg.solve(own, shared)

    left = list(range(len(members)))
    while left:
        best = max(left, key=lambda member: explained(members[member], [-1]).sum())
        residual -= explained(members[best], slice(None))
        left.remove(best)
        yield best


def prune(model: Model, tolerance: float) -> Pruned:
    """The shortest start of `in_order_of_use` that loses no label more than `tolerance` of AUC."""
    config, record, labels = model.config, record_of(model), model.label_columns
    members: list[list[int]] = [[] for _ in config.members]
    for number, column in enumerate(config.columns()):
        members[column.member].append(number)
    whole = aucs_of(labels, record)
    order = list(in_order_of_use(sampled(record, MAX_ROWS, config.seed), members))

    @cache
    def aucs(size: int) -> dict[str, float]:
        if size >= len(members):
            return whole
        columns = [column for member in sorted(order[:size]) for column in members[member]]
        with threadpool_limits(1, "blas"):
            return refitted_aucs(config, labels, record, columns, thread_count(model.threads))

    def enough(size: int) -> bool:
        return all(aucs(size)[name] >= whole[name] - tolerance for name in whole)

    limit = 1
    while not enough(limit):
        limit *= 2
    size = bisect_left(range(limit), True, limit // 2 + 1, key=enough)
    kept = tuple(config.members[member] for member in sorted(order[:size]))
    return Pruned(dataclasses.replace(config, members=kept), aucs(size), whole)


def _changed(settings: Any) -> Any:
    """As `options.plain`, less the keys that are at their defaults."""
    if not dataclasses.is_dataclass(settings):
        return options.plain(settings)
    changed = {
        field.name: _changed(getattr(settings, field.name))
        for field in dataclasses.fields(settings)
        if field.init and getattr(settings, field.name) != field.default
    }
    if not (registry := getattr(settings, "registry", None)):
        return changed
    name = registry.name_of(type(settings))
    return {name: changed} if changed else name


def _entry(member: Member) -> dict[str, Any]:
    plain = member.plain()
    inner = member.model.inner if plain["level"] == "sentence" else member.model  # type: ignore[attr-defined]
    entry = {"group": member.group, **_changed(inner)}
    if "weighting" in plain:
        entry["weighting"] = plain["weighting"]
    return entry | {
        key: plain[key]
        for key, default in (("learner", "logistic"), ("level", "comment"))
        if plain[key] != default
    }


def brief_config(config: Config) -> dict[str, Any]:
    """A mapping for the same config, with no defaults and no data files."""
    entries: list[dict[str, Any]] = []
    for entry in map(_entry, config.members):
        last = entries[-1] if entries else {}
        if "weighting" in last and last | {"weighting": entry.get("weighting")} == entry:
            last["weighting"] = [*np.ravel(last["weighting"]).tolist(), entry["weighting"]]
        else:
            entries.append(entry)
    # A model file keeps only its data files' names, which would not lead back to them.
    rest = dataclasses.replace(config, members=(), data=dataclasses.replace(config.data, files=()))
    return {"models": entries} | {key: value for key, value in _changed(rest).items() if value}
