"""The model card's figures. toxic-bert, the peer, needs the `torch` extra and a few minutes."""

import argparse
import random
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from ready.sources import ordinary_traffic, unescaped
from ready.toxic_bert import toxic_bert

import insult
from benchmarks.common import ROOT, contest, olid_test, print_table, table
from insult.core.arrays import Array
from insult.core.metrics import auc, auc_gain
from insult.stack.model import Model
from insult.tables.reading import read_table

STRONGEST_WORDS = 3
PADDING = "Many thanks for sharing these notes. I went through them on the train this morning. "


def _swap(plain: str, disguised: str) -> Callable[[str, int], str]:
    return lambda word, _: word.translate(str.maketrans(plain, disguised))


def _stretch(word: str, inside: int) -> str:
    return word[:inside] + word[inside] * 4 + word[inside:]


# Each takes a word, and the place of one of its inner letters.
DISGUISES: dict[str, Callable[[str, int], str]] = {
    "invisible characters": lambda word, inside: f"{word[:inside]}\u200d{word[inside:]}",
    "look-alike letters": _swap("aceiopsxyACEIOPS", "асеіорѕхуАСЕІОРЅ"),
    "digits and symbols": _swap("aeiosAEIOS", "@310$@310$"),
    "a masked letter": lambda word, inside: f"{word[:inside]}*{word[inside + 1 :]}",
    "spacing": lambda word, _: " ".join(word),
    "stretching": _stretch,
    "markup": lambda word, inside: f"<b>{word[:inside]}</b>{word[inside:]}",
}


def _flags(model: Model, texts: Sequence[str]) -> Array:
    """bool[labels, texts]"""
    return model.probabilities(texts) >= np.array([[model.thresholds[n]] for n in model.labels])


def _against_peer(name: str, labels: Array, ours: Array, peer: Array) -> None:
    gain, (low, high) = auc_gain(labels, ours, peer)
    figures = [f"{auc(labels, scores):.4f}" for scores in (ours, peer)]
    difference = f"{gain:+.3f} ({low:+.3f} to {high:+.3f})"
    print_table(["AUC", "Ours", "toxic-bert", "Difference"], [[name, *figures, difference]])


def verification(model: Model) -> None:
    texts, labels = contest("verification")
    peer = toxic_bert(unescaped(texts))["insult"]
    _against_peer("verification", labels, model.score(texts), peer)


def olid(model: Model) -> None:
    texts, labels = olid_test()
    _against_peer("OLID", labels, model.score(texts, "toxic"), toxic_bert(texts)["toxic"])


def traffic(model: Model) -> None:
    halves = zip(("set the thresholds", "held out"), ordinary_traffic(), strict=True)
    print_table(
        ["Clean Wikipedia comments", "Rows", *model.labels],
        [
            [name, len(t), *(f"{s:.2%}" for s in _flags(model, t).mean(axis=1))]
            for name, t in halves
        ],
    )


def disguises(model: Model) -> None:
    """The words that our own explanation ranks highest are disguised, in the insults only."""
    rows = contest("verification")
    texts, labels, chance = unescaped(rows.texts), rows.labels, random.Random(0)
    targets = []
    for explanation, label in zip(model.explain_many(texts), labels, strict=True):
        text, words = explanation.text, sorted(explanation.words, key=lambda word: -word.weight)
        spans = [
            w[:2] for w in words if label and re.fullmatch("[A-Za-z]{4,}", text[slice(*w[:2])])
        ]
        targets.append(sorted(spans[:STRONGEST_WORDS], reverse=True))
    print(f"{sum(map(len, targets)):,} words in {sum(map(bool, targets)):,} insults\n")
    lines = []
    for name, disguise in {"none": lambda word, _: word, **DISGUISES}.items():
        changed = []
        for text, spans in zip(texts, targets, strict=True):
            for begin, end in spans:
                word = disguise(text[begin:end], chance.randrange(1, end - begin - 1))
                text = text[:begin] + word + text[end:]
            changed.append(text)
        scores = model.score(changed), toxic_bert(changed)["insult"]
        lines.append([name, *(f"{auc(labels, one):.4f}" for one in scores)])
    print_table(["Disguise", "Ours", "toxic-bert"], lines)


def behaviour(model: Model) -> None:
    cases = read_table(ROOT / "tests/data/behaviour.csv")
    texts, kinds = cases.strings("text"), np.array(cases.strings("kind"))
    insulting = np.array(cases.strings("insult")) == "1"
    padded = [f"{PADDING * 50}{text}\n{PADDING * 50}" for text in texts]
    verdicts = [
        _flags(model, texts)[0],
        _flags(model, padded)[0],
        toxic_bert(texts)["insult"] >= 0,
    ]
    lines = []
    for name, side in (("insults", insulting), ("innocent", ~insulting)):
        parts = {f"{name}: {kind}": side & (kinds == kind) for kind in sorted(set(kinds[side]))}
        for part, rows in (parts | {f"**all {name}**": side}).items():
            right = [f"{(flags == insulting)[rows].mean():.1%}" for flags in verdicts]
            lines.append([part, rows.sum(), *right])
    print_table(["Kind", "Rows", "Right", "Padded", "toxic-bert at 0.5"], lines)


def identity(model: Model) -> None:
    source = table("identity_templates/bias_madlibs_77k.csv")
    rows = zip(*map(source.strings, ("Text", "Label", "Template")), strict=True)
    harmless = [(text, template) for text, label, template in rows if label == "NOT_BAD"]
    terms = {text.partition(" ")[2] for text, template in harmless if template == "verb_adj"}
    any_term = re.compile(rf"\b({'|'.join(sorted(terms, key=len, reverse=True))})\b")
    texts = [text for text, _ in harmless]
    named = np.array([found[0] if (found := any_term.search(text)) else "" for text in texts])
    lines = []
    for label, flags in zip(model.labels, _flags(model, texts), strict=True):
        share, worst = max((flags[named == term].mean(), term) for term in terms)
        lines.append([label, f"{flags.mean():.2%}", f"{share:.2%}", worst if share else ""])
    header = f"{len(texts):,} harmless sentences, {len(terms)} terms"
    print_table([header, "Flagged", "For the worst term", "Which is"], lines)


def hatecheck(model: Model) -> None:
    cases = table("hatecheck/test_suite_cases.csv")
    functions = np.array(cases.strings("functionality"))
    flags = _flags(model, cases.strings("test_case"))
    lines = []
    for function in dict.fromkeys(functions):
        rows = functions == function
        lines.append([f"`{function}`", rows.sum(), *(f"{s:.0%}" for s in flags[:, rows].mean(1))])
    print_table(["Function", "Rows", *(f"Flagged `{label}`" for label in model.labels)], lines)


def main() -> None:
    parts = (verification, olid, traffic, disguises, behaviour, identity, hatecheck)
    named = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, help="default: the ready model")
    parser.add_argument("--only", nargs="+", choices=named, default=list(named))
    args = parser.parse_args()
    model = insult.load(args.model)
    for name in args.only:
        named[name](model)


if __name__ == "__main__":
    main()
