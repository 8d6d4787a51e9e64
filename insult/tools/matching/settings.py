"""The keys of a config for `insult match`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from insult.core.errors import InsultError
from insult.core.options import check_range, convert

Matcher = Literal["tokens", "logistic", "doc2vec"]


@dataclass(frozen=True)
class MatchSettings:
    matcher: Matcher | None = None  # None: tokens, or logistic if that does better in training
    id: str | None = None
    fields: tuple[str, ...] = ()  # Empty: all the columns that both tables have, but for the id
    must_agree: tuple[str, ...] | None = None  # None: the categories that near-copies agree on
    aliases: Any = None  # {field: {value: [its other spellings]}}
    candidates: int = 5
    threshold: float | None = None

    def __post_init__(self) -> None:
        check_range("candidates", self.candidates, 1, 1000)
        check_range("threshold", self.threshold or 0, 0, 1)
        self.spellings()

    def spellings(self) -> dict[str, dict[str, str]]:
        """For each field with aliases, the value that each spelling stands for."""
        fields = self.aliases or {}
        if not isinstance(fields, Mapping) or not all(
            isinstance(values, Mapping) for values in fields.values()
        ):
            raise InsultError("aliases must have the form {FIELD: {VALUE: [OTHER SPELLINGS]}}.")
        return {
            str(field): {
                spelling: str(value)
                for value, others in values.items()
                for spelling in (str(value), *convert(tuple[str, ...], others, f"aliases.{field}"))
            }
            for field, values in fields.items()
        }
