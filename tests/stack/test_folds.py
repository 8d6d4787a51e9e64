from dataclasses import replace

import numpy as np
import pytest

from insult import InsultError
from insult.stack.config import FoldSettings
from insult.stack.dataset import Dataset, number_groups
from insult.stack.folds import fingerprints, latest_fold, make_folds
from insult.stack.labels import LabelColumn
from insult.text.annotator import Annotator, TextSettings


def rows(count, rate, seed=0, **more):
    random = np.random.default_rng(seed)
    values = (random.permutation(count) < rate * count).astype(np.float32)[None]
    prints = random.integers(1, 2**62, count, np.uint64) * 2 + 1
    return Dataset([""] * count, [LabelColumn("y")], values, **more), prints


def test_copies_are_found_whatever_their_case_or_punctuation():
    texts = ["Thanks, Bob!", "thanks  bob", '"THANKS BOB."', "thanks rob", "!!!", "???", "", " "]
    prints = fingerprints(Annotator(TextSettings()).annotate(texts)).tolist()
    assert len(set(prints[:3])) == 1 and len(set(prints[2:7])) == 5 and prints[6:] == [0, 0]


@pytest.mark.parametrize("rate", [0.5, 0.01])
def test_folds_are_stratified_repeatable_and_complete(rate):
    dataset, prints = rows(800, rate)
    folds = make_folds(dataset, prints, FoldSettings(4, 2), 0)
    assert [dataset.values[0, fold.held_out].sum() for fold in folds] == [200 * rate] * 8
    for repeat in (folds[:4], folds[4:]):
        assert sorted(np.concatenate([fold.held_out for fold in repeat])) == list(range(800))
    np.testing.assert_equal(folds, make_folds(dataset, prints, FoldSettings(4, 2), 0))
    others = (folds[4], make_folds(dataset, prints, FoldSettings(), 1)[0])
    assert all(set(other.held_out) != set(folds[0].held_out) for other in others)


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_no_copy_or_group_leaks(grouped, seed):
    random = np.random.default_rng(seed)
    groups = random.zipf(1.3, 500) % 60 if grouped else None
    dataset, prints = rows(500, 0.3, seed, groups=groups, support=random.random(500) < 0.1)
    prints = random.choice(prints[:350], 500)
    for training, held_out in make_folds(dataset, prints, FoldSettings(), seed):
        assert not set(prints[training]) & set(prints[held_out])
        assert not dataset.support[held_out].any() and dataset.support[training].any()
        assert not grouped or not set(groups[training]) & set(groups[held_out])


def test_a_common_text_does_not_chain_groups_together():
    dataset, prints = rows(400, 0.5, groups=np.arange(400) // 10)
    prints[::10] = 1
    folds = make_folds(dataset, prints, FoldSettings(), 0)
    assert [(len(fold.held_out), fold.training.sum()) for fold in folds] == [(100, 270)] * 4


def test_empty_texts_and_unnamed_groups_are_not_lumped_together():
    dataset, prints = rows(40, 0.5)
    assert [len(f.held_out) for f in make_folds(dataset, prints * 0, FoldSettings(), 0)] == [10] * 4
    assert number_groups(["a", "", " a", "", None]).tolist() == [0, 1, 0, 3, 4]
    assert number_groups(["7", "7.0", 7.0, "07"]).tolist() == [0, 0, 0, 3]


def test_too_few_groups():
    dataset, prints = rows(40, 0.5, groups=np.arange(40) % 3)
    with pytest.raises(InsultError, match="too few groups"):
        make_folds(dataset, prints, FoldSettings(), 0)


def test_the_latest_fifth_is_scored_from_the_past_alone():
    dataset, prints = rows(101, 0.5, times=np.append(np.arange(100.0), np.nan))
    prints[0] = prints[99]
    training, held_out = latest_fold(dataset, prints)
    assert held_out.tolist() == list(range(80, 100))
    assert np.flatnonzero(training).tolist() == list(range(1, 80))
    with pytest.raises(InsultError, match="too few different dates"):
        latest_fold(replace(dataset, times=np.zeros(101)), prints)
