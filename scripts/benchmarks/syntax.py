"""The built-in tagger and parser: accuracy on the treebank, and speed beside spaCy's."""

import argparse
import os
from functools import partial

from threadpoolctl import threadpool_limits
from train_syntax import STYLES, accuracy, corpus_of, read_treebank

from benchmarks.common import contest, print_table, race
from insult.text.annotator import Annotator, TextSettings
from insult.text.syntax import Backend, open_backend
from insult.text.syntax.spacy_backend import DEFAULT_MODEL


def print_accuracy(backend: Backend, split: str) -> None:
    treebank, rows = read_treebank(split), []
    for name, (style, _) in STYLES.items():
        sentences = [style(sentence) for sentence in treebank]
        corpus = corpus_of(sentences)
        rows.append([name, *accuracy(sentences, corpus, backend.parse(corpus)).values()])
    print_table(["Text", "Penn tags", "Unlabelled attachment", "Labelled attachment"], rows)


def print_speed_beside_spacy(backend: Backend, split: str) -> None:
    import spacy

    model = os.environ.get("INSULT_SPACY_MODEL", DEFAULT_MODEL)
    pipeline = spacy.load(model, enable=["tok2vec", "tagger", "parser"])
    sentences = read_treebank(split)
    forms = [[token.form for token in sentence] for sentence in sentences]
    annotator = Annotator(TextSettings())
    corpus = annotator.from_tokens(forms)
    backend.parse(corpus)
    times = race(
        {
            "spaCy": lambda: list(
                pipeline.pipe(spacy.tokens.Doc(pipeline.vocab, f) for f in forms)
            ),
            "built-in, from strings": lambda: backend.parse(annotator.from_tokens(forms)),
            "built-in, from a corpus": lambda: backend.parse(corpus),
        },
        rounds=3,
    )
    rows = [
        [name, f"{len(corpus.token_words) / time:,.0f}", f"{times['spaCy'] / time:.0f}×"]
        for name, time in times.items()
    ]
    print_table(["Tagger and parser", "Tokens a second", "Against spaCy"], rows)


def print_scaling(backend: Backend) -> None:
    annotator = Annotator(TextSettings())
    comments = annotator.annotate(contest("train").texts)
    spelt, numbers = comments.spell("written")
    words = [spelt[number] for number in numbers if spelt[number].isalpha()]
    corpora = {"the contest's training comments": comments} | {
        f"one sentence of {size:,} words": annotator.from_tokens([words[:size]])
        for size in (1_000, 10_000, 100_000)
    }
    times = race({name: partial(backend.parse, corpus) for name, corpus in corpora.items()})
    rows = [[name, f"{1e6 * times[name] / len(c.token_words):.2f}"] for name, c in corpora.items()]
    print_table(["Input", "µs a token"], rows)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--split", choices=["dev", "test"], default="test")
    split = options.parse_args().split
    backend = open_backend("builtin")
    print_accuracy(backend, split)
    print_scaling(backend)
    with threadpool_limits(1):
        print_speed_beside_spacy(backend, split)


if __name__ == "__main__":
    main()
