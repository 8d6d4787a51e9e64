"""Explanations: agreement with raters' spans, faithfulness, and cost against scoring."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import insult
from benchmarks.common import Rows, contest, fit_preset, labelled, print_table, race, table
from insult.stack.explanation import Explanation
from insult.stack.model import Model

DEVELOPMENT_POSTS = 3000


class Post(NamedTuple):
    text: str
    characters: set[int]  # those that most raters marked
    toxic: bool  # False if most raters called the whole post not toxic


def _records(name: str, *columns: str) -> list[tuple[str, ...]]:
    source = table(f"toxic_spans/{name}.csv")
    return list(zip(*map(source.strings, columns), strict=True))


def held_out_posts() -> list[Post]:
    records = _records("tsd_test", "text", "spans")
    return [Post(text, set(json.loads(spans)), True) for text, spans in records]


def other_posts() -> list[Post]:
    """The rated posts that are not in the test file, shuffled."""
    marks: dict[str, set[int]] = defaultdict(set)
    for rating, start, end in _records("spans", "annotation", "start", "end"):
        marks[rating].update(range(int(start), int(end)))
    ratings = defaultdict(list)
    for rating, post, harmless in _records("annotations", "annotation", "comment_id", "not toxic"):
        ratings[post].append((marks[rating], harmless == "True"))
    seen = {"".join(text.lower().split()) for (text,) in _records("tsd_test", "text")}
    posts = []
    for post, text in _records("comments", "comment_id", "comment_text"):
        if ratings[post] and (key := "".join(text.lower().split())) not in seen:
            seen.add(key)
            half = len(ratings[post]) / 2
            votes = Counter(place for marked, _ in ratings[post] for place in marked)
            toxic = sum(harmless for _, harmless in ratings[post]) <= half
            posts.append(Post(text, {place for place in votes if votes[place] > half}, toxic))
    return [posts[row] for row in np.random.default_rng(0).permutation(len(posts))]


def training_rows(posts: Sequence[Post]) -> Rows:
    """Comment labels only. Jigsaw's rows supply the clean comments that the posts lack."""
    jigsaw = table(*(f"jigsaw_toxic_binary/text_comment_{part}.csv" for part in (1, 2)))
    rated = Rows([post.text for post in posts], np.array([post.toxic for post in posts], int))
    return labelled(jigsaw, "comment_text", "labels").plus(rated)


def character_f1(found: set[int], wanted: set[int]) -> float:
    """As in SemEval-2021 task 5: marking nothing where the raters marked nothing scores 1."""
    return 2 * len(found & wanted) / (len(found) + len(wanted)) if found or wanted else 1.0


def agreement(model: Model, posts: Sequence[Post]) -> None:
    explanations = model.explain_many([post.text for post in posts])
    marked = [{i for word in e.words for i in range(word.begin, word.end)} for e in explanations]
    f1 = np.array(list(map(character_f1, marked, (post.characters for post in posts))))
    error = 1.96 * f1.std() / len(f1) ** 0.5
    print_table(["posts", "character F1"], [[len(posts), f"{f1.mean():.3f} ± {error:.3f}"]])


def without(text: str, spans: Sequence[tuple[Any, ...]]) -> str:
    for begin, end, *_ in sorted(spans, reverse=True):
        text = text[:begin] + text[end:]
    return text


def _random_words(model: Model, explanation: Explanation, seed: int) -> list[tuple[int, int]]:
    corpus = model.annotator.annotate([explanation.text])
    tokens = list(zip(corpus.begins.tolist(), corpus.ends.tolist(), strict=True))
    words = [(b, e) for b, e in tokens if any(map(str.isalnum, explanation.text[b:e]))]
    order = np.random.default_rng(seed).permutation(len(words))
    return [words[place] for place in order[: len(explanation.words)]]


def versions_of(model: Model, flagged: Sequence[Explanation]) -> dict[str, list[str]]:
    return {
        "as written": [e.text for e in flagged],
        "marked words deleted": [without(e.text, e.words) for e in flagged],
        "as many random words deleted": [
            without(e.text, _random_words(model, e, seed)) for seed, e in enumerate(flagged)
        ],
    }


def faithfulness(model: Model, texts: Sequence[str]) -> None:
    flagged = [explanation for explanation in model.explain_many(texts) if explanation.flag]
    threshold = model.thresholds[model.labels[0]]
    scores = {name: model.score(version) for name, version in versions_of(model, flagged).items()}
    print(f"{np.mean([len(e.words) for e in flagged]):.1f} words are marked in a flagged comment.")
    print_table(
        [f"{len(flagged)} flagged comments", "mean score", "still flagged"],
        [[n, f"{s.mean():.3f}", f"{(s >= threshold).mean():.0%}"] for n, s in scores.items()],
    )


def _call_each(method: Any, calls: list[list[str]]) -> None:
    for texts in calls:
        method(texts)


def cost(model: Model, comments: list[str], toxic: list[str]) -> None:
    model.threads = 1
    long = " ".join(toxic)[:1_000_000]
    cases = {
        "contest comments, in a batch": [comments],
        "toxic posts, in a batch": [toxic[:2000]],
        "toxic posts, one at a time": [[text] for text in toxic[:200]],
        "a toxic comment of 1 MB": [[long]],
    }
    rows = []
    for name, calls in cases.items():
        methods = {"score": model.score, "explain": model.explain_many}
        times = race({key: partial(_call_each, method, calls) for key, method in methods.items()})
        each = times["explain"] / sum(map(len, calls)) * 1000
        rows.append([name, f"{each:.3f}", f"{times['explain'] / times['score']:.1f}×"])
    print_table(["texts", "ms to explain one", "against scoring"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["development", "spans", "faithfulness", "cost"])
    parser.add_argument("--preset", default="fast")
    parser.add_argument("--model", help="measure this file, and train nothing")
    parser.add_argument("--rows", type=int, help="explain only this many texts")
    args = parser.parse_args()

    def model_of(rows: Rows) -> Model:
        return insult.load(args.model) if args.model else fit_preset(args.preset, rows)

    if args.measure in ("development", "spans"):
        posts = other_posts()
        # Like the test file, the development posts are those that most raters found toxic.
        development = [post for post in posts[:DEVELOPMENT_POSTS] if post.toxic]
        scored = development if args.measure == "development" else held_out_posts()
        agreement(model_of(training_rows(posts[DEVELOPMENT_POSTS:])), scored[: args.rows])
        return
    model, comments = model_of(contest("train")), contest("test").texts[: args.rows]
    if args.measure == "faithfulness":
        faithfulness(model, comments)
    else:
        cost(model, comments, [post.text for post in other_posts()[: args.rows]])


if __name__ == "__main__":
    main()
