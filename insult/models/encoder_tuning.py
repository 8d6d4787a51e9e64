"""Fine-tuning an encoder with torch, and writing it out as the arrays that scoring reads.

Nothing here draws from torch's global random generator, so fits may run on several threads.
"""

import copy
from typing import Any, NamedTuple

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.errors import InsultError, import_extra
from insult.models.base import Targets
from insult.models.encoder_graph import MATRICES, NORMS, Architecture, quantise
from insult.models.encoder_source import best_device
from insult.models.encoder_windows import Windows

torch = import_extra("torch", "torch")

HEAD_RATE = 1e-3
WARM_UP_SHARE = 0.1
WINDOWS_PER_STEP = 4  # A longer row shows a fresh draw of this many windows in each epoch.
PIECES_PER_PASS = {"cpu": 2048, "cuda": 16384, "mps": 4096}


class Recipe(NamedTuple):
    epochs: float
    rate: float
    batch: int


class Tuner:
    """One fit: its own copy of the layers, and a linear head on their mean output."""

    def __init__(self, pretrained: Any, architecture: Architecture, targets: Targets) -> None:
        self._device, number_type = best_device()
        self._architecture = architecture
        # Learning the table of word pieces would be most of a small encoder's step, for no gain.
        self._words = pretrained.get_input_embeddings().weight
        self._network = copy.deepcopy(pretrained, {id(self._words): None})
        self._layers = self._network.get_submodule(architecture.layers).requires_grad_(True)

        # The network computes in bfloat16, whose steps are too coarse to add updates to.
        self._exact = {
            name: weight.detach().to(self._device, copy=True)
            for name, weight in self._layers.named_parameters()
        }
        self._network.to(self._device, number_type)

        known = ~np.isnan(targets.values)
        weights = np.where(known, targets.weights, 0)
        weights = weights * (known.any(0).sum() / max(weights.sum(), 1e-12))
        values = np.nan_to_num(targets.values)
        prior = ((values * weights).sum(1) + 0.5) / (weights.sum(1) + 1)
        self._values, self._weights = self._tensor(values.T), self._tensor(weights.T)
        self._bias = self._tensor(np.log(prior / (1 - prior))).requires_grad_()
        self._head = self._tensor(np.zeros((len(prior), self._words.shape[1]))).requires_grad_()
        self.rows = np.flatnonzero(weights.any(0))

    def train(self, windows: Windows, recipe: Recipe, seed: int) -> None:
        random = np.random.default_rng(seed)
        widths = np.array([len(windows.pieces[first]) for first in windows.row_starts[:-1]])
        batches = plan_batches(self.rows, widths, recipe, random)
        optimiser = torch.optim.AdamW(
            [{"params": list(self._exact.values())}, {"params": [self._head, self._bias]}],
            fused=True,
        )
        for step, rows in enumerate(batches):
            rising = (step + 1) / (WARM_UP_SHARE * len(batches))
            falling = (len(batches) - step) / ((1 - WARM_UP_SHARE) * len(batches))
            for group, rate in zip(optimiser.param_groups, (recipe.rate, HEAD_RATE), strict=True):
                group["lr"] = rate * min(rising, falling, 1)
            self._accumulate(rows, [_draw(windows, row, random) for row in rows], recipe.batch)
            self._update(optimiser)
        if not self._head.isfinite().all():
            raise InsultError(f"Fine-tuning diverged. Lower the encoder's `rate` ({recipe.rate}).")

    def weights(self) -> Arrays:
        """float32 arrays under the names that the scoring graph uses."""
        arrays = {"head": _array(self._head), "head/bias": _array(self._bias)}
        for layer in range(len(self._layers)):
            for name, parts in zip(MATRICES + NORMS, self._architecture.parts, strict=True):
                for suffix, kind in ("", "weight"), ("/bias", "bias"):
                    joined = torch.cat([self._exact[f"{layer}.{p}.{kind}"] for p in parts.split()])
                    arrays[f"{layer}/{name}{suffix}"] = _array(joined.t())
        return arrays

    def _accumulate(self, rows: Array, shown: list[list[Array]], batch: int) -> None:
        """Add up a batch's gradient in passes of bounded memory."""
        size = sum(len(ids) for pieces in shown for ids in pieces)
        passes = min(len(rows), -(-size // PIECES_PER_PASS[self._device.type]))
        for part in np.array_split(np.arange(len(rows)), passes):
            (self._loss(rows[part], [shown[number] for number in part]) / batch).backward()

    def _loss(self, rows: Array, shown: list[list[Array]]) -> Any:
        logits = self._forward([ids for pieces in shown for ids in pieces])
        highest = torch.stack([row.amax(0) for row in logits.split(list(map(len, shown)))])
        return torch.nn.functional.binary_cross_entropy_with_logits(
            highest, self._values[rows], self._weights[rows], reduction="sum"
        )

    def _forward(self, pieces: list[Array]) -> Any:
        lengths = np.array(list(map(len, pieces)))
        # Each new shape makes the CPU library compile its kernels again, so keep shapes few.
        width = lengths.max() + -lengths.max() % (4 if lengths.max() < 40 else 8)
        filled = np.arange(width) < lengths[:, None]
        ids = np.zeros(filled.shape, np.int64)
        ids[filled] = np.concatenate(pieces)
        states = self._network(
            inputs_embeds=self._words[ids].to(self._device, self._network.dtype),
            attention_mask=torch.from_numpy(filled).to(self._device),
        ).last_hidden_state
        means = self._tensor(filled[:, None] / lengths[:, None, None]) @ states.float()
        return means[:, 0] @ self._head.T + self._bias

    @torch.no_grad()
    def _update(self, optimiser: Any) -> None:
        pairs = list(zip(self._layers.parameters(), self._exact.values(), strict=True))
        for working, exact in pairs:
            exact.grad = (
                working.grad.float() if exact.grad is None else exact.grad.copy_(working.grad)
            )
        optimiser.step()
        for working, exact in pairs:
            working.copy_(exact)
            working.grad = None
        self._head.grad = self._bias.grad = None

    def _tensor(self, array: Array) -> Any:
        return torch.tensor(array, dtype=torch.float32, device=self._device)


def _draw(windows: Windows, row: int, random: np.random.Generator) -> list[Array]:
    numbers = random.permutation(range(*windows.row_starts[row : row + 2]))
    return [windows.pieces[number] for number in numbers[:WINDOWS_PER_STEP]]


def plan_batches(
    rows: Array, widths: Array, recipe: Recipe, random: np.random.Generator
) -> list[Array]:
    """The rows of every step. A batch's rows are of about one length, to save on padding."""
    batches: list[Array] = []
    steps = int(np.ceil(recipe.epochs * np.ceil(len(rows) / recipe.batch)))
    while len(batches) < steps:
        order = rows[np.argsort(widths[rows] * random.uniform(0.9, 1.1, len(rows)))]
        firsts = random.permutation(range(0, len(rows), recipe.batch))
        batches += [order[first : first + recipe.batch] for first in firsts]
    return batches[:steps]


def embedding_arrays(pretrained: Any, window: int) -> Arrays:
    """The part of the encoder that no fit changes."""
    embeddings, config = pretrained.embeddings, pretrained.config
    first = getattr(embeddings, "padding_idx", -1) + 1  # RoBERTa counts places from its pad's id.
    places = embeddings.position_embeddings.weight[first : first + window]
    if hasattr(embeddings, "token_type_embeddings"):
        places = places + embeddings.token_type_embeddings.weight[0]
    words, scales = quantise(_array(embeddings.word_embeddings.weight), 127, axis=1)
    return {
        "words": words,
        "scales": scales,
        "places": _array(places),
        "norm": _array(embeddings.LayerNorm.weight),
        "norm/bias": _array(embeddings.LayerNorm.bias),
        "heads": np.array([config.num_attention_heads]),
        "epsilon": np.array([embeddings.LayerNorm.eps], np.float32),
    }


def _array(tensor: Any) -> Array:
    return np.ascontiguousarray(tensor.detach().cpu().numpy())
