"""Detoxify's toxic-bert: the teacher for `toxic`, and the peer in the benchmark."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from insult.core.arrays import Array
from insult.core.files import cache_folder
from insult.tools.teacher_scores import cached_scores

NAME = "unitary/toxic-bert"
REVISION = "4d6c22e74ba2fdd26bc4f7238f50766b045a0d94"
OUTPUTS = ("toxic", "severe_toxic", "obscene", "threat", "insult", "identity_hate")
MAX_TOKENS = 256
BATCH_TOKENS = 1024


@cache
def _loaded() -> tuple[Any, Any]:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    network = AutoModelForSequenceClassification.from_pretrained(
        NAME, revision=REVISION, dtype=torch.bfloat16
    )
    return AutoTokenizer.from_pretrained(NAME, revision=REVISION), network.eval()


def _logits(texts: list[str]) -> Array:
    import torch

    tokenizer, network = _loaded()
    pieces = tokenizer(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"]
    waiting = sorted(range(len(texts)), key=lambda row: -len(pieces[row]))
    logits = np.empty((len(texts), len(OUTPUTS)), np.float32)
    while waiting:
        size = BATCH_TOKENS // len(pieces[waiting[0]])
        rows, waiting = waiting[:size], waiting[size:]
        batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
        with torch.inference_mode():
            logits[rows] = network(**batch).logits.float().numpy()
    return logits.T


def toxic_bert(texts: Sequence[str]) -> dict[str, Array]:
    """The logits of each of its outputs."""
    scores = cached_scores(
        _logits, texts, cache_folder("teachers") / f"toxic-bert-{REVISION[:8]}.sqlite"
    )
    return dict(zip(OUTPUTS, scores, strict=True))
