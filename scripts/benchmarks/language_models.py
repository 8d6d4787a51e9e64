"""The language models' accuracy and cost, and their scoring beside KenLM's."""

import argparse
import random
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.common import Rows, contest, print_table, race
from insult.models.arpa import arpa_word, unigram_words, write_arpa
from insult.models.base import BaseModel, Targets
from insult.models.kenlm_engine import log_likelihoods, open_kenlm, spell_rows
from insult.models.kneser_ney import CLASSES
from insult.models.language_model import KENLM_ORDERS, LanguageModel, temper
from insult.models.sentence_level import SentenceLevel
from insult.stack.base_scores import Fit, Work, fit_prepared
from insult.stack.folds import Fold
from insult.text.annotator import Annotator
from insult.text.settings import TextSettings


def work_on(rows: Rows) -> Work:
    _, corpus = Annotator.fit(TextSettings(), rows.texts, syntax=True)
    values = rows.labels[None].astype(np.float32)
    quarter = np.random.default_rng(0).permutation(len(corpus)) % 4
    folds = [Fold(quarter != fold, np.flatnonzero(quarter == fold)) for fold in range(4)]
    return Work(corpus, Targets(values, np.ones_like(values)), folds, seed=0)


def roster(**settings: float) -> list[BaseModel]:
    models = [LanguageModel(layer, **settings) for layer in ("stem", "tag")]
    return [each for model in models for each in (model, SentenceLevel(model))]


def cross_fit(models: list[BaseModel], work: Work) -> list[Fit]:
    return [fit for m in models for fit in fit_prepared([m], m.prepare(work.corpus), work, 1)]


def accuracy() -> None:
    rows = contest("train")
    work, results = work_on(rows), []
    for settings in ({}, {"discount": 0.75}, *({"min_rows": n} for n in (1, 2, 4, 16))):
        trigrams = [fit.out_of_fold[1, 0] for fit in cross_fit(roster(**settings), work)]
        aucs = [f"{roc_auc_score(rows.labels, scores):.3f}" for scores in trigrams]
        results.append([settings or "defaults", *aucs])
    print_table(["Order 3", "Stems", "by sentence", "Tags", "by sentence"], results)


def cost(rows: Rows) -> list[str]:
    work, models = work_on(rows), roster()
    fitted = [fit.fitted for fit in cross_fit(models, work)]
    scorers = [m.scorer([m], {}, [arrays]) for m, arrays in zip(models, fitted, strict=True)]
    times = race(
        {
            "training": lambda: cross_fit(models, work),
            "scoring": lambda: [scorer(work.corpus) for scorer in scorers],
        },
        rounds=3,
    )
    return [
        f"{len(rows.texts):,}",
        f"{times['training']:.2f} s",
        f"{times['scoring'] / len(rows.texts) * 1e6:.1f} µs",
        f"{sum(array.nbytes for arrays in fitted for array in arrays.values()) / 1e6:.1f} MB",
    ]


def costs() -> None:
    rows = contest("train").plus(contest("test"))
    # Shuffled words make new n-grams, as more comments would, where plain copies would not.
    shuffler = random.Random(0)
    texts = [" ".join(shuffler.sample(w, len(w))) for w in map(str.split, rows.texts * 9)]
    tenfold = rows.plus(Rows(texts, np.tile(rows.labels, 9)))
    print_table(["Rows", "Training", "Scoring, per row", "Arrays"], [cost(rows), cost(tenfold)])


def beside_kenlm(work: Work, orders: tuple[int, ...]) -> list[str]:
    corpus, model = work.corpus, LanguageModel("stem", orders)
    prepared = model.prepare(corpus)
    scorer = model.scorer([model], {}, [model.fit(prepared, work.targets, 0)])
    estimates = model.estimate(prepared, work.targets, 0)
    words, theirs = unigram_words(estimates, corpus, "stem"), []
    with TemporaryDirectory() as folder:
        path = Path(folder, "model.arpa")
        for order in orders:
            for side in CLASSES:
                write_arpa(path, estimates, side, order, words)
                theirs.append(open_kenlm(path))
    stems, numbers = corpus.spell("stem")
    rows = spell_rows(list(map(arpa_word, stems)), numbers, prepared.starts)
    totals = np.array([log_likelihoods(one, rows) for one in theirs])
    gap = abs(temper(totals[1::2] - totals[::2], prepared.starts) - scorer(corpus)[:, 0]).max()
    encoded = [row.encode() for row in rows]
    times = race(
        {
            "ours": lambda: scorer(corpus),
            "kenlm": lambda: [list(map(one.score, encoded)) for one in theirs],
        }
    )
    speeds = [f"{len(rows) / seconds:,.0f}" for seconds in times.values()]
    return [str(orders), *speeds, f"{times['kenlm'] / times['ours']:.1f}×", f"{gap:.0e}"]


def kenlm() -> None:
    work = work_on(contest("train").plus(contest("test")))
    print_table(
        ["Orders", "Rows/s", "KenLM's rows/s", "Ratio", "Largest difference"],
        [beside_kenlm(work, orders) for orders in ((3,), KENLM_ORDERS)],
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, costs, kenlm)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
