"""Rows made from the model-written templates in hard_cases.yaml and the lists in words.yaml."""

import random
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

HERE = Path(__file__).parent
MIXTURES = {
    "NAME": "{<name>|<name>|<name>|<name>|<foul_name>|<figure>|<figure>}",
    "RUDE": "{<rude>|<rude>|<harsh>}",
    "BAD": "a {|||||<utter> |<RUDE> |<RUDE> |<damned> }<NAME>",
    "WHO": "{<identity>|<identity>|<identity>|<identity>|<identity>|<identity>|<also>}",
}
NOUN_CLASSES = ("name", "foul_name", "figure", "hero", "member")
# People make a term a slur by using it as one. These need more harmless uses to outweigh that.
OFTEN_ABUSED = ["gay", "gay", "gay", "queer", "homosexual", "lesbian", "black", "muslim", "blind"]
INFORMAL = {
    "you're": ["ur", "your", "youre", "u r"],
    "you are": ["u r", "u are", "you r", "ur"],
    "your": ["ur"],
    "you": ["u", "u", "ya"],
    "i'm": ["im"],
    "don't": ["dont"],
}

_CHOICE = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"<(\w+)>(s\b)?")
_INFORMAL = re.compile(rf"\b({'|'.join(INFORMAL)})\b(?!')")
_FOUL = re.compile(r"fuck|shit|bitch|cunt|ass|arse|dick|cock|twat|wank|whore|slut|tard|bastard")


class Case(NamedTuple):
    text: str
    insult: float
    toxic: float
    kind: str
    template: int  # cases from one template are near copies, so they share a fold


@cache
def _word_file() -> dict[str, dict[str, list[str]]]:
    sections = yaml.safe_load((HERE / "words.yaml").read_text("utf-8"))
    return {
        section: {name: words.split() for name, words in lists.items()}
        for section, lists in sections.items()
    }


@cache
def word_lists() -> dict[str, list[str]]:
    lists = _word_file()["classes"] | _word_file()["others"]
    return lists | {"identity": lists["identity"] + OFTEN_ABUSED * 2}


def plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def word_classes() -> list[str]:
    """The `classes` setting of the `word_classes` extractor."""
    classes = []
    for name, words in _word_file()["classes"].items():
        plurals = map(plural, words) if name in (*NOUN_CLASSES, "identity") else ()
        classes.append(" ".join(word for word in (*words, *plurals) if "_" not in word))
    return classes


def fill(template: str, chance: random.Random) -> str:
    def word(slot: re.Match[str]) -> str:
        if slot[1] in MIXTURES:
            return MIXTURES[slot[1]]
        chosen = chance.choice(word_lists()[slot[1]]).replace("_", " ")
        return plural(chosen) if slot[2] else chosen

    text = template
    while _CHOICE.search(text) or _SLOT.search(text):
        text = _CHOICE.sub(lambda choice: chance.choice(choice[1].split("|")), text)
        text = _SLOT.sub(word, text)
    text = re.sub(r"\b([Aa]) (?=[aeio]|u[^s])", r"\1n ", text).replace(" ,", ",")
    return text[0].upper() + text[1:]


def in_some_style(text: str, chance: random.Random) -> str:
    """The same changes for every label, so that style says nothing about it."""
    if chance.random() < 0.15:
        start = text if text.startswith(("I ", "I'")) else text[0].lower() + text[1:]
        text = f"{fill('<opener>', chance)} {start}"
    if chance.random() < 0.08:
        text = f"{text[:-1]}, {fill('<closer>', chance).lower()}{text[-1]}"
    style = chance.random()
    if style < 0.15:
        text = _INFORMAL.sub(lambda found: chance.choice(INFORMAL[found[1]]), text.lower())
    if style < 0.25:
        return text.lower().rstrip(".!?").replace(",", "")
    if style < 0.3:
        return text.upper()
    return text.rstrip(".") + chance.choice(["!", "!!!", "..."]) if style < 0.38 else text


def hard_cases(seed: int = 0) -> list[Case]:
    chance, cases, number = random.Random(seed), [], 0
    for kind, entry in yaml.safe_load((HERE / "hard_cases.yaml").read_text("utf-8")).items():
        insult, toxic = (entry.get(label, float("nan")) for label in ("insult", "toxic"))
        for template in entry["templates"].splitlines():
            number += 1
            made = (in_some_style(fill(template, chance), chance) for _ in range(entry["rows"]))
            for text in dict.fromkeys(made):
                # A harmless sentence may still be too foul for `toxic` to be sure of it.
                unsure = entry.get("mild") and _FOUL.search(text.lower())
                cases.append(Case(text, insult, float("nan") if unsure else toxic, kind, number))
    return cases
