"""Running a model so that the event loop is never held for long.

Work that takes about a millisecond runs on the loop, which costs less than handing it to a thread
and sharing the GIL with it. Longer work runs on threads: one for single comments, one for batches.
"""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Generic, TypeVar

import numpy as np

from insult.serve import limits
from insult.serve.metrics import Metrics
from insult.serve.refusal import Refusal
from insult.stack.explanation import SentenceScores
from insult.stack.model import Model

Result = TypeVar("Result")

LOOP_SECONDS = 0.002  # the most that is expected to run on the loop at a stretch
THREAD_SECONDS = 0.1  # a slow model's slices: long enough to spread the cost of a call
ROW_CHARACTERS = 50  # what a row costs beside its text
SENTENCES_COST, EXPLANATION_COST = 3, 12  # as multiples of plain scoring
_TURNS_OF_A_REQUEST = 4  # of the loop: read it, queue it, score it, answer it

_SAMPLES = (
    "Thanks, that helped! I'd read https://example.org/a twice &amp; still missed it, @ann.",
    "You are a stupid idiot. Nobody wants your m0r0nic views here, so shut up.",
    "Where does the second chapter say that? Prices rose by 12% in Zürich 🙂",
)


def blank_columns(model: Model, rows: int) -> dict[str, list[str]]:
    return {name: [""] * rows for name in model.input_columns}


def cost_of(texts: Sequence[str]) -> int:
    return sum(map(len, texts)) + ROW_CHARACTERS * len(texts)


def warm_up(model: Model) -> None:
    """Load or compile every kernel that a request can reach."""
    for texts in (_SAMPLES[:1], _SAMPLES):
        columns = blank_columns(model, len(texts))
        model.sentence_scores(texts, columns)
        for label in model.label_columns:
            model.explain_many(texts, label.output_name, columns)


def seconds_per_character(model: Model) -> float:
    texts = [f"{text} {number}" for number, text in enumerate(_SAMPLES * 8)]
    walls: list[float] = []
    cpus: list[float] = []
    while len(walls) < 2 or len(walls) < 20 and sum(walls) < 0.2:
        wall, cpu = time.perf_counter(), time.thread_time()
        model.probabilities(texts, blank_columns(model, len(texts)))
        walls.append(time.perf_counter() - wall)
        cpus.append(time.thread_time() - cpu)
    # In a busy server the clock also counts waits for the GIL, so it is believed only when it
    # shows that the model itself waits, as for an accelerator.
    seconds = min(walls) if min(walls) > 10 * LOOP_SECONDS else min(cpus)
    return max(seconds, 1e-5) / cost_of(texts)


class Scorer:
    """One warm model's queues. Its methods belong to the event loop."""

    def __init__(self, model: Model, metrics: Metrics) -> None:
        warm_up(model)
        pace = seconds_per_character(model)
        self.quick = pace * cost_of(_SAMPLES * 8) < LOOP_SECONDS / 2
        slice_cost = (LOOP_SECONDS / 2 if self.quick else THREAD_SECONDS) / pace
        loop_cost = LOOP_SECONDS / pace if self.quick else 0
        comments = _Lane(slice_cost, loop_cost, limits.WAITING_COMMENTS)
        self._batches = _Lane(slice_cost, loop_cost, limits.WAITING_BATCH_CHARACTERS)
        self._batch_turn = asyncio.Lock()
        self.probabilities = _Gatherer(partial(_probabilities, model, metrics), 1, comments)
        self.sentence_scores = _Gatherer(
            partial(_sentence_scores, model, metrics), SENTENCES_COST, comments
        )

    async def in_slices(
        self, work: Callable[[slice], Result], texts: Sequence[str], factor: int
    ) -> list[Result]:
        """Run `work`, which costs `factor` times as much as scoring, on a few rows at a time."""
        lane, results = self._batches, []
        with lane.holding(cost_of(texts)):
            for rows in _slices(texts, lane.slice_cost / factor):
                # However many batches there are, a single request waits for about one slice.
                async with self._batch_turn:
                    for _ in range(_TURNS_OF_A_REQUEST):
                        await asyncio.sleep(0)
                    cost = factor * cost_of(texts[rows])
                    results.append(await lane.run(partial(work, rows), cost))
        return results


def _probabilities(model: Model, metrics: Metrics, texts: Sequence[str]) -> list[list[float]]:
    probabilities = model.probabilities(texts, blank_columns(model, len(texts)))
    metrics.count_scores(model, probabilities)
    return probabilities.T.tolist()


def _sentence_scores(model: Model, metrics: Metrics, texts: Sequence[str]) -> list[SentenceScores]:
    scores = model.sentence_scores(texts, blank_columns(model, len(texts)))
    metrics.count_scores(model, np.array([one.whole for one in scores]).T)
    return scores


class _Lane:
    """Where one kind of work runs, and how much of it may wait."""

    def __init__(self, slice_cost: float, loop_cost: float, room: int) -> None:
        self.slice_cost, self._loop_cost, self._room = slice_cost, loop_cost, room
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[[], Result], cost: int) -> Result:
        if cost <= self._loop_cost:
            return work()
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    @contextmanager
    def holding(self, amount: int) -> Iterator[None]:
        if amount > self._room:
            raise Refusal("The server has too much work waiting. Try again shortly.", 429)
        self._room -= amount
        try:
            yield
        finally:
            self._room += amount


class _Gatherer(Generic[Result]):
    """Scores one comment. Those that are waiting at the same time share a call to the model."""

    def __init__(
        self, work: Callable[[Sequence[str]], list[Result]], factor: int, lane: _Lane
    ) -> None:
        self._work, self._factor, self._lane = work, factor, lane
        self._queue: list[tuple[str, asyncio.Future[Result]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def __call__(self, text: str) -> Result:
        with self._lane.holding(1):
            answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
            self._queue.append((text, answer))
            self._draining = self._draining or asyncio.create_task(self._drain())
            return await answer

    async def _drain(self) -> None:
        try:
            while self._queue:
                texts, answers = zip(*self._queue, strict=True)
                self._queue = []
                for rows in _slices(texts, self._lane.slice_cost / self._factor):
                    if rows.start:
                        await asyncio.sleep(0)
                    await self._answer(texts[rows], answers[rows])
        finally:
            self._draining = None

    async def _answer(self, texts: Sequence[str], answers: Sequence[asyncio.Future]) -> None:
        cost = self._factor * cost_of(texts)
        try:
            results = await self._lane.run(partial(self._work, texts), cost)
        except Exception as error:
            if len(texts) > 1:  # A comment that breaks a plugin must not fail its neighbours.
                for text, answer in zip(texts, answers, strict=True):
                    await self._answer([text], [answer])
            elif not answers[0].done():
                answers[0].set_exception(error)
            return
        for answer, result in zip(answers, results, strict=True):
            if not answer.done():
                answer.set_result(result)


def _slices(texts: Sequence[str], most: float) -> Iterator[slice]:
    """Runs of rows that cost at most so much, unless one row alone costs more."""
    first = cost = 0
    for row, text in enumerate(texts):
        own = len(text) + ROW_CHARACTERS
        if cost and cost + own > most:
            yield slice(first, row)
            first, cost = row, 0
        cost += own
    if cost:
        yield slice(first, len(texts))
