"""A validated config: the data, the text steps, the roster of base models and the stacker."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from insult.core import options
from insult.core.options import ConfigError, check_range
from insult.models.base import LEARNERS, BaseModel
from insult.models.sentence_level import SentenceLevel
from insult.text.settings import TextSettings

Level = Literal["comment", "sentence"]
_FILE_KEYS = ["extends", "set", "models"]
ENTRY_KEYS = ["group", "learner", "level"]


@dataclass(frozen=True)
class DataSettings:
    files: tuple[str, ...] = ()
    text: str | None = None
    labels: tuple[str, ...] = ()
    positive: tuple[str, ...] = ()
    group: str | None = None
    time: str | None = None


@dataclass(frozen=True)
class FoldSettings:
    count: int = 4
    repeats: int = 1

    def __post_init__(self) -> None:
        check_range("count", self.count, 2, 100)
        check_range("repeats", self.repeats, 1, 100)


@dataclass(frozen=True)
class StackerSettings:
    kind: Literal["forest", "extra_trees", "logistic"] = "forest"
    trees: int = 200
    max_depth: int | None = 10
    min_leaf: int = 20
    max_features: float = 0.2
    max_samples: float = 0.5
    blend: float = 0.5

    def __post_init__(self) -> None:
        check_range("trees", self.trees, 1, 20_000)
        check_range("max_depth", 1 if self.max_depth is None else self.max_depth, 1, 1000)
        check_range("min_leaf", self.min_leaf, 1, 10**6)
        check_range("max_features", self.max_features, 0.001, 1)
        check_range("max_samples", self.max_samples, 0.001, 1)
        check_range("blend", self.blend, 0, 1)


class Member(NamedTuple):
    """One base model of the roster."""

    group: str
    model: BaseModel

    def plain(self) -> dict[str, Any]:
        inner = self.model.inner if isinstance(self.model, SentenceLevel) else self.model
        return {
            "group": self.group,
            "learner": LEARNERS.name_of(type(inner)),
            "level": "comment" if inner is self.model else "sentence",
            **options.plain(inner),
        }


class Column(NamedTuple):
    """One input of the stacker."""

    name: str
    group: str
    member: int


@dataclass(frozen=True)
class Config:
    members: tuple[Member, ...]
    data: DataSettings = field(default_factory=DataSettings)
    text: TextSettings = field(default_factory=TextSettings)
    folds: FoldSettings = field(default_factory=FoldSettings)
    stacker: StackerSettings = field(default_factory=StackerSettings)
    seed: int = 0
    plugins: tuple[str, ...] = ()

    @classmethod
    def of(cls, raw: Any) -> "Config":
        """Check a mapping and expand its grids. Plugins must have been imported already."""
        raw = options.check_keys(raw, [*_FILE_KEYS, *options.keys_of(cls)[1:]], "The config")
        seed = options.convert(int, raw.get("seed", 0), "seed")
        check_range("seed", seed, 0, 2**31 - 1)
        return cls(
            _roster(raw.get("models")),
            options.build(DataSettings, raw.get("data"), "data"),
            options.build(TextSettings, raw.get("text"), "text"),
            options.build(FoldSettings, raw.get("folds"), "folds"),
            options.build(StackerSettings, raw.get("stacker"), "stacker"),
            seed,
            options.convert(tuple[str, ...], raw.get("plugins") or (), "plugins"),
        )

    def plain(self) -> dict[str, Any]:
        """The mapping that `of` turns back into this config."""
        sections = {key: options.plain(getattr(self, key)) for key in options.keys_of(self)[1:]}
        return {**sections, "models": [member.plain() for member in self.members]}

    def families(self) -> list[list[int]]:
        """The members' numbers, by family. A roster keeps each family's members together."""
        families: dict[Any, list[int]] = {}
        for number, member in enumerate(self.members):
            families.setdefault(member.model.family(), []).append(number)
        return list(families.values())

    def columns(self) -> list[Column]:
        seen: Counter[str] = Counter()
        columns = []
        for number, (group, model) in enumerate(self.members):
            for name in model.columns():
                seen[name] += 1
                unique = name if seen[name] == 1 else f"{name} #{seen[name]}"
                columns.append(Column(unique, group, number))
        return columns

    def input_columns(self) -> list[str]:
        return list(dict.fromkeys(c for m in self.members for c in m.model.input_columns()))


def _roster(entries: Any) -> tuple[Member, ...]:
    if not isinstance(entries, list) or not entries:
        raise ConfigError(
            "The config needs `models`, a list of base models, or `extends` with a preset's name."
        )
    families: dict[Any, dict[BaseModel, Member]] = {}
    for number, entry in enumerate(entries):
        for member in _members(entry, f"models.{number}"):
            families.setdefault(member.model.family(), {}).setdefault(member.model, member)
    return tuple(member for family in families.values() for member in family.values())


def learners_of(entry: Any, where: str) -> dict[str, type[BaseModel]]:
    if not isinstance(entry, Mapping):
        raise ConfigError(f"{where} must be a mapping, such as {{features: ngrams}}.")
    names = options.alternatives(str, entry.get("learner", "logistic"), f"{where}.learner")
    with options.under(f"{where}.learner"):
        return {name: LEARNERS[name] for name in names}


def _members(entry: Any, where: str) -> list[Member]:
    learners = learners_of(entry, where)
    keys = dict.fromkeys(key for learner in learners.values() for key in options.keys_of(learner))
    options.check_keys(entry, [*ENTRY_KEYS, *keys], where)
    levels = options.alternatives(Level, entry.get("level", "comment"), f"{where}.level")
    members = []
    for name, learner in learners.items():
        group = options.convert(str, entry.get("group", name), f"{where}.group")
        own = {key: value for key, value in entry.items() if key in options.keys_of(learner)}
        for model in options.build_grid(learner, own, where):
            if "sentence" in levels and model.input_columns():
                raise ConfigError(f"{where} reads table columns, so its level must be comment.")
            wrapped = {"comment": model, "sentence": SentenceLevel(model)}
            members += [Member(group, wrapped[level]) for level in levels]
    return members
