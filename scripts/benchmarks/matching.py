"""`insult match` on citations, and `insult dedupe` on comments with planted near-copies.

python -m benchmarks.matching [pairs | copies | speed]
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.common import DATA, print_table, race, run_python, table
from benchmarks.similar import many_comments
from insult.tables.reading import ReadOptions, read_table
from insult.tables.table import Table
from insult.tables.writing import write_tables
from insult.tools.matching.copies import clusters
from insult.tools.matching.pairs import match
from insult.tools.matching.settings import MatchSettings

VENUES = {
    "vldb": ["very large data bases"],
    "vldb j.": ["the vldb journal -- the international journal on very large data bases"],
    "sigmod conference": ["international conference on management of data"],
    "sigmod record": ["acm sigmod record"],
    "acm trans . database syst .": ["acm transactions on database systems ( tods )"],
}
PUBLISHED = {"logistic": "accuracy 0.9916", "tokens": "0.98", "doc2vec": "0.945"}


def pairs():
    names = ("tableA", "tableB", "train", "valid")
    left, right, train, valid = (table(f"whyr2021/{name}.csv") for name in names)
    lines = (DATA / "dblp_acm_ditto/dirty/valid.txt").read_text("utf-8").splitlines()
    labels = np.array([line.endswith("1") for line in lines])

    def figures(settings, train):
        flags = np.array(match(left, right, settings, train, valid).values("match_flag"))
        f1 = 2 * (flags * labels).sum() / (flags.sum() + labels.sum())
        return [f"{f1:.3f}", f"{(flags == labels).mean():.3f}"]

    rows = []
    for matcher, examples in [*((name, train) for name in (None, *PUBLISHED)), (None, None)]:
        plain = MatchSettings(matcher)
        aliased = replace(plain, aliases={"venue": VENUES})
        found = figures(plain, examples) + figures(aliased, examples)
        name = matcher or ("default" if examples else "default, no --train")
        rows.append([name, *found, PUBLISHED.get(matcher, "")])
    print_table(
        ["Matcher", "F1", "Accuracy", "F1, aliases", "Accuracy, aliases", "Published"], rows
    )
    proposed = match(left, right, MatchSettings())
    found = set(zip(proposed.strings("left_id"), proposed.strings("right_id"), strict=True))
    asked = zip(valid.strings("ltable_id"), valid.strings("rtable_id"), strict=True)
    share = np.array([pair in found for pair in asked])[labels].mean()
    print(f"The search proposes {share:.1%} of the matching validation pairs.\n")


def edited(text, random):
    """A copy with a typo in one word of every twenty, one word dropped and a number added."""
    words = text.split()
    for place in random.choice(len(words), 1 + len(words) // 20):
        cut = random.integers(len(words[place]))
        words[place] = words[place][:cut] + "q" + words[place][cut + 1 :]
    del words[random.integers(len(words))]
    return " ".join([*words, str(random.integers(1000))])


def planted(count):
    """Comments, the last twentieth of them edited copies, and those copies' originals."""
    random = np.random.default_rng(0)
    texts = many_comments(count - count // 20)
    long_enough = [row for row, text in enumerate(texts) if len(text.split()) >= 15]
    originals = random.choice(long_enough, count // 20, replace=False)
    return texts + [edited(texts[row], random) for row in originals], originals


def copies(count=5000):
    from rapidfuzz import fuzz, process, utils

    texts, originals = planted(count)
    found = {}

    def all_pairs():
        options = {"processor": utils.default_process, "score_cutoff": 85, "dtype": np.uint8}
        alike = process.cdist(texts, texts, scorer=fuzz.ratio, workers=1, **options)
        found["rapidfuzz, all pairs"] = alike[originals, count - len(originals) :].diagonal() > 0

    def ours():
        firsts = clusters(texts, jobs=1)
        found["insult"] = firsts[originals] == firsts[-len(originals) :]

    ours()  # Loads the kernels.
    times = race({"insult": ours, "rapidfuzz, all pairs": all_pairs}, rounds=1)
    print_table(
        [f"{count:,} comments, one thread", "Seconds", "Planted copies found"],
        [[name, f"{time:.1f}", f"{found[name].mean():.1%}"] for name, time in times.items()],
    )


def speed(count=100_000):
    texts, originals = planted(count)
    with tempfile.TemporaryDirectory() as folder:
        whole, first, second, out = (Path(folder, f"{name}.csv") for name in "abcd")
        for path, part in {whole: texts, first: texts[::2], second: texts[1::2]}.items():
            write_tables([Table.of({"text": part})], path)
        matching = run_python(["-m", "insult", "match", first, second, "-o", out])
        deduping = run_python(["-m", "insult", "dedupe", whole, "-o", out])
        ids = np.array(read_table(out, ReadOptions(quoting="standard")).strings("cluster_id"))
    print_table(
        [f"{count:,} comments, whole process", "Seconds", "Peak MB"],
        [
            [n, f"{s:.1f}", f"{mb:.0f}"]
            for n, (s, mb) in (("dedupe", deduping), ("match", matching))
        ],
    )
    print(f"dedupe found {(ids[originals] == ids[-len(originals) :]).mean():.1%} of the copies.")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("pairs", "copies", "speed"):
        {"pairs": pairs, "copies": copies, "speed": speed}[part]()
