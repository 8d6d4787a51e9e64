"""AUC on the contest's two protocols, beside the peers. Arguments name the presets to run."""

import re
import sys
import tempfile
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.common import Rows, baseline, fit_preset, print_table, protocols
from insult.core.arrays import Array
from insult.core.metrics import auc, auc_gain

System = Callable[[Rows, list[str]], Array]


def ours(preset: str, training: Rows, texts: list[str]) -> Array:
    return fit_preset(preset, training).score(texts)


def scikit_learn(training: Rows, texts: list[str]) -> Array:
    return baseline().fit(*training).predict_proba(texts)[:, 1]


def profanity_check(training: Rows, texts: list[str]) -> Array:
    from profanity_check import predict_prob

    return predict_prob(texts)


def fast_text(training: Rows, texts: list[str]) -> Array:
    import fasttext

    def line(text: str) -> str:
        return " ".join(re.findall(r"\w+|[^\w\s]", re.sub(r"\\+(x..|u....|.)", " ", text).lower()))

    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.writelines(f"__label__{y} {line(text)}\n" for text, y in zip(*training, strict=True))
        file.flush()
        model = fasttext.train_supervised(
            file.name, wordNgrams=2, minn=3, maxn=5, epoch=25, lr=0.5, thread=1, verbose=0
        )
    labels, chances = model.predict([line(text) for text in texts], k=2)
    return np.array([c[n.index("__label__1")] for n, c in zip(labels, chances, strict=True)])


def main(presets: list[str]) -> None:
    systems: dict[str, System] = {
        "the baseline": scikit_learn,
        "fastText": fast_text,
        "alt-profanity-check": profanity_check,
        **{f"`{preset}`": partial(ours, preset) for preset in presets},
    }
    cells: dict[str, list[str]] = {name: [] for name in systems}
    for training, (texts, labels) in protocols().values():
        scores = {name: system(training, texts) for name, system in systems.items()}
        for name in systems:
            gain, (low, high) = auc_gain(labels, scores[name], scores["the baseline"])
            paired = f"{gain:+.3f} ({low:+.3f} to {high:+.3f})" if gain else ""
            cells[name] += [f"{auc(labels, scores[name]):.4f}", paired]
    header = ["System", "Test", "Over the baseline", "Verification", "Over the baseline"]
    print_table(header, [[name, *row] for name, row in cells.items()])


if __name__ == "__main__":
    main(sys.argv[1:] or ["fast", "full", "original"])
