"""Label columns as people spell them, turned into targets of 1, 0 and unknown."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError

MAX_CLASSES = 100
_SPELLINGS = {
    **dict.fromkeys(("true", "yes"), "1"),
    **dict.fromkeys(("false", "no"), "0"),
    **dict.fromkeys(("na", "n/a", "#n/a", "nan", "null"), ""),
    **dict.fromkeys(("#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!"), ""),
}


def _canonical(value: str) -> str:
    """One spelling for each value, and "" for a missing one."""
    value = unicodedata.normalize("NFKC", value).strip().casefold()
    value = re.sub(r"^(-?\d+)([.,]0+)?(e\+0+)?$", r"\1", value)
    return _SPELLINGS.get(value, value)


def _listed(values: Sequence[str]) -> str:
    counts = Counter(value.strip()[:40] for value in values if _canonical(value))
    shown = ", ".join(f"{value!r} ({count:,})" for value, count in counts.most_common(12))
    return shown + (", ..." if len(counts) > 12 else "")


@dataclass(frozen=True)
class LabelColumn:
    """A yes-or-no label, or one with several classes, of which each becomes a target."""

    name: str
    classes: Sequence[str] = ()
    positive: Sequence[str] = ("1",)
    negative: Sequence[str] = ("0",)

    @classmethod
    def infer(cls, name: str, values: Sequence[str], positive: Sequence[str] = ()) -> "LabelColumn":
        spelt = {_canonical(value): value.strip() for value in sorted(set(values), reverse=True)}
        found = set(spelt) - {""}
        if len(found) < 2:
            held = f"only one class, {_listed(values)}" if found else "no labels"
            raise InsultError(f"Column {name!r} has {held}. Training needs at least two classes.")
        if named := cls.named(name, values, positive):
            if not named.negative:
                raise InsultError(
                    f"--positive names every value of column {name!r}. Leave one out."
                )
            return named
        if found in ({"0", "1"}, {"-1", "1"}):
            return cls(name, (), ["1"], sorted(found - {"1"}))
        if len(found) == 2:
            raise InsultError(
                f"Which value of column {name!r} is the positive class? It holds "
                f"{_listed(values)}. Name it with --positive VALUE."
            )
        if len(found) > MAX_CLASSES or any(re.fullmatch(r"-?\d*[.,]\d+", v) for v in found):
            raise InsultError(
                f"Column {name!r} has {len(found):,} different values: {_listed(values)}. A label "
                f"has up to {MAX_CLASSES} classes and no fractions. Turn it into classes, or "
                "choose another column with --label."
            )
        return cls(name, [spelt[value] for value in sorted(found)], (), ())

    @classmethod
    def named(
        cls, name: str, values: Sequence[str], positive: Sequence[str]
    ) -> "LabelColumn | None":
        """The `positive` values against all the others, if the column holds any of them."""
        found = set(map(_canonical, set(values))) - {""}
        chosen = found & set(map(_canonical, positive))
        return cls(name, (), sorted(chosen), sorted(found - chosen)) if chosen else None

    @property
    def has_stray_values(self) -> bool:
        """Whether its classes look like yes, no and a few marks or slips."""
        others = set(map(_canonical, self.classes)) - {"0", "1"}
        return len(others) == len(self.classes) - 2 and not any(map(str.isdecimal, others))

    @property
    def output_name(self) -> str:
        return self.name.strip().lower()

    @property
    def targets(self) -> list[str]:
        return [f"{self.output_name}_{c.lower()}" for c in self.classes] or [self.output_name]

    def encode(self, values: Sequence[str]) -> Array:
        """float32[targets, rows]: 1 or 0, and NaN where the label is missing."""
        canonical = {value: _canonical(value) for value in set(values)}
        found = set(canonical.values()) - {""}
        if self.classes:
            known = {_canonical(c): number for number, c in enumerate(self.classes)}
            table = np.eye(len(self.classes), dtype=np.float32)
        else:
            known = {**dict.fromkeys(self.negative, 0), **dict.fromkeys(self.positive, 1)}
            if found <= {"0", "1"} and not found & set(known):
                known = {"0": 0, "1": 1}
            table = np.array([[0, 1]], np.float32)
        if unknown := found - set(known):
            row = next(row for row, value in enumerate(values) if canonical[value] in unknown)
            raise InsultError(
                f"The label {self.name!r} is {values[row][:40]!r} in data row {row + 1:,}, but "
                f"the model knows only: {', '.join(self.classes or known)}."
            )
        numbers = {value: known.get(spelling, -1) for value, spelling in canonical.items()}
        table = np.pad(table, ((0, 0), (0, 1)), constant_values=np.nan)
        return table.take(np.fromiter(map(numbers.__getitem__, values), np.int64), axis=1)


def infer_labels(columns: dict[str, list[str]], positive: Sequence[str]) -> list[LabelColumn]:
    """Work out what each label column holds. `positive` applies to those that have its values."""
    everything = {value for values in columns.values() for value in set(values)}
    for value in positive:
        if _canonical(value) not in set(map(_canonical, everything)) - {""}:
            held = "; ".join(f"{name!r} holds {_listed(v)}" for name, v in columns.items())
            raise InsultError(f"No label has the positive value {value!r}: {held}.")
    return [LabelColumn.infer(name, values, positive) for name, values in columns.items()]


def target_names(labels: Sequence[LabelColumn]) -> tuple[str, ...]:
    names = tuple(target for label in labels for target in label.targets)
    if len(set(names)) < len(names):
        raise InsultError(
            f"Two labels would share an output column: {', '.join(names)}. Rename one."
        )
    return names


def target_spans(labels: Sequence[LabelColumn]) -> list[tuple[LabelColumn, slice]]:
    """Each label column with the place of its targets among all of them."""
    ends = np.cumsum([len(label.targets) for label in labels]).tolist()
    return [(one, slice(e - len(one.targets), e)) for one, e in zip(labels, ends, strict=True)]
