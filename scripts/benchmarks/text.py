"""The text layer's speed, beside ways to get stemmed tokens from other libraries."""

import re
from concurrent.futures import ThreadPoolExecutor

import Stemmer
from nltk.tokenize import TreebankWordTokenizer

from benchmarks.common import contest, print_table, race
from insult.text.annotator import Annotator, TextSettings


def main() -> None:
    annotator, _ = Annotator.fit(TextSettings(), contest("train").texts)
    texts = contest("test").texts
    words, treebank = re.compile(r"\w\w+").findall, TreebankWordTokenizer().tokenize
    stem = Stemmer.Stemmer("english").stemWords
    times = race(
        {
            "insult, one batch": lambda: annotator.annotate(texts),
            "insult, one comment a call": lambda: [len(annotator.annotate([t])) for t in texts],
            "a regular expression and PyStemmer": lambda: [stem(words(t.lower())) for t in texts],
            "nltk's Treebank and PyStemmer": lambda: [stem(treebank(t.lower())) for t in texts],
        }
    )
    ours = times["insult, one batch"]
    print_table(
        ["", "µs a comment", "Against one batch"],
        [[name, f"{1e6 * t / len(texts):.1f}", f"{t / ours:.1f}×"] for name, t in times.items()],
    )
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(2) as two:
        threads = race(
            {
                "one": lambda: sum(map(len, one.map(annotator.annotate, [texts] * 20))),
                "two": lambda: sum(map(len, two.map(annotator.annotate, [texts] * 20))),
            }
        )
    print(f"Batch after batch: {1e6 * threads['one'] / 20 / len(texts):.1f} µs a comment")
    print(f"A second thread: {threads['one'] / threads['two']:.2f}×")


if __name__ == "__main__":
    main()
