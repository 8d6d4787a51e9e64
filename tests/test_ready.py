"""The shipped model, on model-written, model-labelled cases that it never trained on."""

import csv
from pathlib import Path

import numpy as np
import pytest

import insult
from insult.stack.model_file import READY_MODEL

POLITE = "Good morning to you all. The minutes of our last meeting are attached for reference. "


@pytest.fixture(scope="module")
def model():
    return insult.load()


@pytest.fixture(scope="module")
def cases():
    with (Path(__file__).parent / "data/behaviour.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], np.array([row["insult"] == "1" for row in rows])


def test_it_is_small_and_keeps_no_rows(model):
    assert model.labels == ("insult", "toxic")
    assert model.record is None
    assert READY_MODEL.stat().st_size <= 15_000_000


@pytest.mark.parametrize("padding", [0, 1, 100])
def test_insults_are_caught_and_innocent_comments_pass(model, cases, padding):
    texts, insulting = cases
    padded = [f"{POLITE * padding}{text}\n{POLITE * padding}" for text in texts]
    flags = model.predict(padded)["insult_flag"]
    assert flags[insulting].mean() >= 0.9
    assert flags[~insulting].mean() <= 0.1


def test_the_longest_padding_neither_hides_nor_makes_an_insult(model):
    padding = POLITE * 20_000
    found = model.predict([padding, f"{padding}You brainless oaf."])
    assert found["insult_flag"].tolist() == found["toxic_flag"].tolist() == [0, 1]


def test_abuse_of_a_third_party_is_toxic_but_no_insult(model):
    found = model.predict(["The chairman is a fucking idiot."])
    assert (found["insult_flag"][0], found["toxic_flag"][0]) == (0, 1)
