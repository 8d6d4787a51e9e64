"""A model saved in format 1 keeps its scores.

format-1.insult was trained on the sample, with the oldest libraries that setup.cfg allows. It
holds each kind of base model that needs no extra. Never make it, or its scores, again.
"""

import json
from pathlib import Path

import numpy as np

import insult

DATA = Path(__file__).parent.parent / "data"


def test_a_saved_model_opens_whole_and_scores_as_it_did():
    model = insult.load(DATA / "format-1.insult")
    saved = json.loads((DATA / "format-1.json").read_text("utf-8"))
    texts, columns = list(saved["scores"]), {"days": range(len(saved["scores"]))}
    scores = model.score(texts, columns=columns)
    np.testing.assert_allclose(scores, list(saved["scores"].values()), atol=1e-5)
    assert model.thresholds == saved["thresholds"]
    assert model.record.out_of_fold.shape == (len(model.config.columns()), 1, 600)
