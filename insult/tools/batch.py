"""Scoring a stream of table chunks, on this machine or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError, import_extra
from insult.stack.cluster import on_cluster
from insult.stack.model import Model, thread_count
from insult.tables.columns import text_column
from insult.tables.scoring import with_scores
from insult.tables.table import Table

# Called as `compute(model, texts=..., columns=...)`, for the columns to add.
Compute = Callable[..., dict[str, Array]]

_MOST_CHUNKS_ON_CLUSTER = 64
# Usually a whole chunk: beside the reading and writing, every extra wait for the GIL is slow.
_BATCH_CHARACTERS = 2_000_000


def score_chunks(
    model: Model,
    chunks: Iterator[Table],
    text: str | None = None,
    cluster: str | None = None,
    compute: Compute = Model.predict,
) -> Generator[Table, None, None]:
    """Each chunk, in order, with the model's columns added."""
    first = next(chunks)
    name = text_column(first, text, hint=model.text_column)
    for column in model.input_columns:
        try:
            first.find(column)
        except InsultError as error:
            raise InsultError(f"This model also reads the column {column!r}. {error}") from error
    chunks = chain([first], chunks)

    def task(chunk: Table) -> Callable[[Model], dict[str, Array]]:
        columns: dict[str, Sequence[str]] = {n: chunk.strings(n) for n in model.input_columns}
        return partial(compute, texts=chunk.strings(name), columns=columns or None)

    if cluster is not None:
        yield from _on_workers(model, chunks, task, cluster)
    else:
        yield from _on_threads(model, chunks, task, lanes=2 if first.progress < 1 else 1)


def _on_threads(
    model: Model, chunks: Iterator[Table], task: Callable[[Table], Any], lanes: int
) -> Iterator[Table]:
    """The kernels release the GIL, so they run while this thread reads and writes.

    Two lanes share the threads, so that no core idles while the last batch of a chunk finishes.
    """
    # Once a block this large has been freed, glibc reuses memory instead of mapping it anew for
    # every batch, which costs a sixth of the time.
    np.empty(30 << 20, np.uint8)
    asked, threads = (model.threads, model.batch_characters), thread_count(model.threads)
    lanes = lanes if threads % lanes == 0 else 1
    model.threads, model.batch_characters = threads // lanes, _BATCH_CHARACTERS
    pool = ThreadPoolExecutor(lanes)
    try:
        yield from with_scores(chunks, lambda chunk: pool.submit(task(chunk), model), lanes + 1)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        model.threads, model.batch_characters = asked


def _on_workers(
    model: Model, chunks: Iterator[Table], task: Callable[[Table], Any], address: str
) -> Iterator[Table]:
    """Workers are sent the model and the texts, so they need no access to the files."""
    distributed = import_extra("distributed", "dask")
    with on_cluster(address):
        client = distributed.default_client()
        # As the result of a task, the model is made again if the workers that hold it die.
        # Scattered data would be lost with them.
        shared = client.submit(partial(_same, model), key=f"model-{client.id}")
        ahead = min(2 * sum(client.nthreads().values()), _MOST_CHUNKS_ON_CLUSTER)

        def submit(chunk: Table) -> Any:
            return client.submit(task(chunk), shared, pure=False)

        try:
            yield from with_scores(chunks, submit, ahead)
        except (distributed.KilledWorker, CancelledError, ImportError) as error:
            raise InsultError(
                f"The Dask cluster failed ({error}). Check that its workers are running, "
                "with enough memory and the same version of insult and its plugins."
            ) from error


def _same(model: Model) -> Model:
    return model
