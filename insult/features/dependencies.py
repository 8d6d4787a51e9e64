"""Features from each token's place in its sentence's dependency tree."""

from dataclasses import dataclass

from insult.features.patterns import Pattern, PatternExtractor, Slot
from insult.features.sequences import check_layers


@dataclass(frozen=True)
class Dependencies(PatternExtractor):
    """A form lists layers of a token; each `head.` moves up to the token that it depends on.

    "head.stem stem" is a head with its dependent, "relation head.stem stem" the whole triple,
    and "head.head.tag head.tag tag" a chain of three.
    """

    forms: tuple[str, ...] = ("head.stem stem",)

    def __post_init__(self) -> None:
        check_layers([[slot.layer for slot in pattern.slots] for pattern in self.patterns()])

    def patterns(self) -> list[Pattern]:
        return [
            Pattern(tuple(Slot(p.replace("head.", ""), 0, p.count("head.")) for p in form.split()))
            for form in self.forms
        ]

    def describe(self) -> str:
        return " + ".join(f"({form})" for form in self.forms)
