"""The ready model's training rows: public data, teachers' scores and hard cases, weighed."""

import random
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from benchmarks.common import ROOT

from insult.core.arrays import Array
from insult.stack.dataset import Dataset, number_groups
from insult.stack.folds import copies_of
from insult.stack.labels import LabelColumn
from insult.tables.reading import read_table
from ready.hard_cases import HERE, Case, fill, hard_cases, word_lists
from ready.sources import Source, evaluation_prints, prints_of, vocabulary, worth_teaching

Teacher = Callable[[list[str]], Array]  # texts to logits

LABELS = ("insult", "toxic")
HELD_OUT_CASES = (ROOT / "tests/data/behaviour.csv", HERE / "development.csv")
TEMPERATURE = 1.5
WORD_WEIGHT = 5.0
# For each label. `toxic` needs the cases less, and loses accuracy on real text by them.
CASE_WEIGHTS = (3.0, 1.0)
IDENTITY_WEIGHTS = (3.0, 4.0)
JUDGED_CASES = 0.4
# The share of each source's rows that train the stacker, on people's labels alone.
JUDGED = {"contest": 1.0, "jigsaw": 0.2, "toxic_spans": 0.1, "olid": 0.15}
# toxic-bert was trained on Jigsaw's rows, and the tweets have labels, so it would add little there.
TOXIC_BERT_SCORES = ("toxic_spans",)
RUN_ON_PAIRS = 8000


class Part(NamedTuple):
    texts: list[str]
    values: Array  # [labels, rows]
    weights: Array  # [labels, rows]
    judged: Array
    groups: list[str]  # empty for a row that stands alone


def _softened(logits: Array) -> Array:
    return 1 / (1 + np.exp(-logits / TEMPERATURE))


def _public(name: str, source: Source, insult: Teacher, toxic: Teacher) -> Part:
    """A support row's label is the mean of its teacher's and its raters', where it has both."""
    gold = np.stack([source.insult, source.toxic])
    taught = np.full_like(gold, np.nan)
    if name != "contest":
        chosen = worth_teaching(source)
        taught[0, chosen] = _softened(insult(source.where(chosen).texts))
    if name in TOXIC_BERT_SCORES:
        taught[1] = _softened(toxic(source.texts))
    mixed = np.where(np.isnan(gold), taught, np.where(np.isnan(taught), gold, (gold + taught) / 2))
    judged = np.random.default_rng(0).random(gold.shape[1]) < JUDGED.get(name, 0)
    judged &= ~np.isnan(gold).all(axis=0)
    weights = np.ones_like(gold)
    return Part(source.texts, np.where(judged, gold, mixed), weights, judged, [""] * len(judged))


def _single_words(words: list[str], toxic: Teacher) -> Part:
    """Less the identity terms, some of which toxic-bert takes for abuse."""
    values = np.stack([np.full(len(words), np.nan), _softened(toxic(words))])
    identity = re.compile(f"({'|'.join(word_lists()['identity'] + word_lists()['member'])})s?")
    values[1, [bool(identity.fullmatch(word)) for word in words]] = 0
    weights = np.full_like(values, WORD_WEIGHT)
    return Part(words, values, weights, np.zeros(len(words), bool), [""] * len(words))


def _of_cases(cases: Sequence[Case], weights: Sequence[Sequence[float]], judged: float) -> Part:
    return Part(
        [case.text for case in cases],
        np.array([(case.insult, case.toxic) for case in cases]).T,
        np.array(weights).T,
        np.random.default_rng(0).random(len(cases)) < judged,
        [f"template {case.template}" for case in cases],
    )


def _in_civil_text(cases: Sequence[Case], civil: Sequence[str]) -> list[Case]:
    """Real sentences that run on into an insult or an innocent case, or hold an identity term.

    Without them, the "I" and "the" of innocent cases would outweigh an insult beside them.
    """
    chance = random.Random(0)
    sides = [[case for case in cases if case.insult == label] for label in (1, 0)]
    made = []
    for number in range(RUN_ON_PAIRS):
        before, after = (chance.choice(civil).rstrip(".!?") for _ in range(2))
        frame = chance.choice(["{0}, {1}", "{0} {1}", "{0} but {1}", "{1} {2}", "{0} {1} {2}"])
        for case in map(chance.choice, sides):
            text = frame.format(before, case.text.rstrip(".!?"), after).lower()
            made.append(case._replace(text=text, toxic=np.nan))
        if number % 4:
            continue
        words = after.split()
        words.insert(chance.randint(0, len(words)), fill("<WHO>", chance))
        made.append(Case(" ".join(words), 0, 0, "identity", -1 - number))
        opening = " ".join(before.split()[: chance.randint(3, 12)]).rstrip(",")
        for label, name in enumerate(("<friend>", "{<name>|<name>|<foul_name>|you <NAME>}")):
            text = opening + fill(f", {name}{{.|!|?|}}", chance)
            made.append(Case(text, label, np.nan, "form of address", -1 - number))
    return made


def _civil_sentences(sources: dict[str, Source], cases: Sequence[Case]) -> list[str]:
    whole = re.compile(r"(?:^|(?<=[.?] ))[A-Z][\w ,'-]{20,80}[.?]")
    clean = sources["jigsaw"].where(sources["jigsaw"].toxic == 0).texts
    polite = [case.text for case in cases if case.kind == "polite"]
    found = [sentence for text in clean for sentence in whole.findall(text)]
    return found + polite * (len(found) // (4 * len(polite)))


def lessons(sources: dict[str, Source], insult: Teacher, toxic: Teacher) -> Dataset:
    held_out = prints_of([t for file in HELD_OUT_CASES for t in read_table(file).strings("text")])
    cases = hard_cases()
    copied = copies_of(prints_of([case.text for case in cases]), held_out)
    cases = [case for case, is_copy in zip(cases, copied, strict=True) if not is_copy]
    weights = [IDENTITY_WEIGHTS if case.kind == "identity" else CASE_WEIGHTS for case in cases]
    run_ons = _in_civil_text(cases, _civil_sentences(sources, cases))
    parts = [
        *(_public(name, source, insult, toxic) for name, source in sources.items()),
        _single_words(vocabulary(sources), toxic),
        _of_cases(cases, weights, JUDGED_CASES),
        _of_cases(run_ons, [(1, 1)] * len(run_ons), 0),
    ]
    dataset = Dataset(
        [text for part in parts for text in part.texts],
        [LabelColumn(name) for name in LABELS],
        np.hstack([part.values for part in parts]).astype(np.float32),
        np.hstack([part.weights for part in parts]).astype(np.float32),
        groups=number_groups([group for part in parts for group in part.groups]),
        support=~np.concatenate([part.judged for part in parts]),
    )
    barred = np.concatenate([held_out, evaluation_prints()])
    return dataset.take(np.flatnonzero(~copies_of(prints_of(dataset.texts), barred)))
