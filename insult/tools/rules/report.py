"""How well rules do on examples that they were not learnt from, as lines of text."""

import textwrap
from collections.abc import Iterator

import numpy as np

from insult.core.arrays import Array
from insult.text.corpus import Corpus
from insult.tools.rules.comments import LISTED, CommentRules


def f1_score(positive: Array, verdicts: Array) -> float:
    return float(2 * (positive & verdicts).sum() / max(positive.sum() + verdicts.sum(), 1))


def figures(positive: Array, verdicts: Array) -> str:
    if not verdicts.any():
        return "no match"
    hits = (positive & verdicts).sum()
    return (
        f"precision {hits / verdicts.sum():.2f} ({hits:,} of {verdicts.sum():,}), "
        f"recall {hits / max(positive.sum(), 1):.2f}, F1 {f1_score(positive, verdicts):.3f}"
    )


def comment_report(
    rules: CommentRules, corpus: Corpus, rows: Array, positive: Array, examples: int
) -> Iterator[str]:
    """Each rule's figures on held-out rows, with examples that no earlier rule had found."""
    found = np.zeros(len(rows), bool)
    descriptions = [rules.describe(concept) for concept in rules.concepts]
    for number, concept in enumerate(rules.concepts):
        matched = rules.world.holds(concept, rows)
        yield f"{number + 1}. {descriptions[number]}"
        yield f"   alone:  {figures(positive, matched)}"
        if number:
            yield f"   so far: {figures(positive, found | matched)}"
        for verdict, chosen in (("right", positive), ("wrong", ~positive)):
            for row in rows[matched & ~found & chosen][:examples]:
                yield f"   {verdict}:  {rules.sentence(corpus, concept, row)}"
        yield ""
        found |= matched
    if not descriptions:
        yield "No rule does better than chance. Add more positive comments."
    if any(LISTED in description for description in descriptions):
        yield from textwrap.wrap(f"Listed words: {', '.join(rules.listed)}", 100)
    yield f"Flagging everything: {figures(positive, np.ones_like(positive))}"
