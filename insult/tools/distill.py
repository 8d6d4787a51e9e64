"""Training a quick student on a slow teacher's scores, together with the gold labels."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.stack.config import Config, FoldSettings
from insult.stack.dataset import Dataset, as_texts
from insult.stack.folds import check_enough_rows, copies_of, fingerprints, make_folds
from insult.stack.model import Model
from insult.stack.training import train
from insult.text.annotator import Annotator
from insult.tools.teacher_scores import teacher_logits

log = logging.getLogger("insult")

# Most unlabelled rows score near 0. Dividing the logits keeps the differences between them.
TEMPERATURE = 2.0
SET_ASIDE = FoldSettings(count=4)  # one of these folds is kept from a teacher that is trained here
ENOUGH_IN_A_CLASS = 25
# A teacher is trained again only if the gold rows hold this share of those that it first had.
SHARE_TO_RETRAIN = 0.9


def softened(logits: Array) -> Array:
    return 1 / (1 + np.exp(-logits / TEMPERATURE))


def distill(
    teacher: Model | Config,
    student: Config,
    gold: Dataset,
    unlabelled: Sequence[str],
    *,
    unseen: bool = False,
    threads: int | None = None,
    cache: Path | None = None,
    progress: bool = False,
) -> Model:
    """The student. Its stacker, figures and thresholds rest on gold rows new to the teacher.

    A teacher given as a config, or one that saw nearly all the gold rows, is trained here without a
    quarter of them. `unseen` vouches that a teacher with no record of its rows saw none of them.
    """
    _check_teacher(teacher, student, gold, unseen)
    pool = _new_texts(as_texts(unlabelled), gold, student)
    if isinstance(teacher, Model) and not _leaves_enough(gold, _seen(teacher, gold), student):
        teacher = _recipe_of(teacher, gold)
    if isinstance(teacher, Config):
        rows = teachers_share(gold, student)
        teacher = train(teacher, gold.take(rows), threads, cache, progress=progress)
    seen = _seen(teacher, gold)
    log.info("The teacher is scoring %s unlabelled rows.", f"{len(pool):,}")
    scores = softened(teacher_logits(teacher, pool, cache and cache / "teachers"))
    lessons = _together(gold, seen, pool, scores)
    model = train(student, lessons, threads, cache, progress=progress)
    assert model.record is not None
    # What the teacher saw has reached the student too, and evaluations must know it.
    taught = np.union1d(model.record.support_prints, _recorded(teacher))
    model.record = model.record._replace(support_prints=taught)
    return model


def _check_teacher(teacher: Model | Config, student: Config, gold: Dataset, unseen: bool) -> None:
    recipe = teacher if isinstance(teacher, Config) else teacher.config
    if columns := recipe.input_columns() + student.input_columns():
        raise InsultError(
            f"Distillation works from the text alone, but a model reads the column {columns[0]!r}. "
            "Use a teacher and a student that read no other column."
        )
    if isinstance(teacher, Config):
        return
    if teacher.labels != gold.target_names:
        raise InsultError(
            f"The teacher's labels are {', '.join(teacher.labels)}, but the gold rows have "
            f"{', '.join(gold.target_names)}. Give the same columns, in order, with --label."
        )
    for taught, given in zip(teacher.label_columns, gold.labels, strict=True):
        if {*taught.positive} & {*given.negative} or {*taught.negative} & {*given.positive}:
            raise InsultError(
                f"For the teacher, {taught.name!r} is positive at {', '.join(taught.positive)}. "
                "Give the same values with --positive."
            )
    if teacher.record is None and not unseen:
        raise InsultError(
            "The teacher keeps no record of its training rows, so the student's figures could rest "
            "on rows that it saw. If it saw none of the gold rows, say so with --unseen. "
            "Otherwise give its config as the teacher, to train it again."
        )


def _prints(texts: Sequence[str], config: Config) -> Array:
    return fingerprints(Annotator(config.text).annotate(texts))


def _new_texts(texts: list[str], gold: Dataset, student: Config) -> list[str]:
    """One copy of each text, unlabelled gold rows among them, that has no gold label."""
    texts = texts + gold.take(np.flatnonzero(~gold.judged)).texts
    prints, firsts = np.unique(_prints(texts, student), return_index=True)
    labelled = _prints(gold.texts, student)[gold.judged]
    rows = np.sort(firsts[(prints != 0) & ~copies_of(prints, labelled)])
    if not len(rows):
        raise InsultError(
            "Every unlabelled row is empty or a copy of a gold row, so the teacher has nothing to "
            "add. Give other comments with --unlabelled: ten for each gold row is a good start."
        )
    return [texts[row] for row in rows]


def _recorded(teacher: Model) -> Array:
    if teacher.record is None:
        return np.empty(0, np.uint64)
    return np.union1d(teacher.record.prints, teacher.record.support_prints)


def _teachers_prints(teacher: Model, gold: Dataset) -> Array:
    return fingerprints(teacher.annotator.annotate(gold.texts))


def _seen(teacher: Model, gold: Dataset) -> Array:
    """bool[rows]: the gold rows that the teacher trained on, and the rest of their groups."""
    seen = copies_of(_teachers_prints(teacher, gold), _recorded(teacher))
    return seen if gold.groups is None else np.isin(gold.groups, gold.groups[seen])


def _leaves_enough(gold: Dataset, seen: Array, student: Config) -> bool:
    classes = np.concatenate([gold.values > 0.5, gold.values <= 0.5])
    wanted = (classes.sum(axis=1) // 5).clip(student.folds.count, ENOUGH_IN_A_CLASS)
    return not seen.any() or bool((classes[:, ~seen].sum(axis=1) >= wanted).all())


def _recipe_of(teacher: Model, gold: Dataset) -> Config:
    recorded = _recorded(teacher)
    given = np.isin(recorded, _teachers_prints(teacher, gold)).mean()
    problem = "The teacher saw too many of the gold rows for the student to be measured on the rest"
    if given < SHARE_TO_RETRAIN:
        raise InsultError(
            f"{problem}, and they are only {given:.0%} of its training rows, too few to train it "
            "again. Add to --data some labelled rows that it never saw, or all that it did."
        )
    if teacher.config.text.syntax_model:  # Opening it would run code that a model file names.
        raise InsultError(f"{problem}. Give its config as the teacher, to train it again.")
    log.warning(
        "%s, so a copy is being trained without a quarter of them. To save that time, add labelled "
        "rows that it never saw to --data.",
        problem,
    )
    return teacher.config


def teachers_share(gold: Dataset, student: Config) -> Array:
    """The numbers of the gold rows that a teacher may train on."""
    check_enough_rows(gold, SET_ASIDE.count)
    fold = make_folds(gold, _prints(gold.texts, student), SET_ASIDE, student.seed)[0]
    try:
        check_enough_rows(gold.take(fold.held_out), student.folds.count)
    except InsultError as error:
        raise InsultError(f"In the quarter of the gold rows set aside: {error}") from error
    return np.flatnonzero(fold.training)


def _together(gold: Dataset, seen: Array, pool: list[str], scores: Array) -> Dataset:
    """The gold rows and then the pool. Only gold rows that the teacher never saw are judged."""
    groups = gold.groups
    if groups is not None:
        groups = np.append(groups, groups.max() + 1 + np.arange(len(pool)))
    return replace(
        gold,
        texts=gold.texts + pool,
        values=np.hstack([gold.values, scores]),
        weights=np.hstack([gold.targets.weights, np.ones_like(scores)]),
        groups=groups,
        times=None,
        support=np.append(seen | ~gold.judged, np.ones(len(pool), bool)),
    )
