"""Running joblib's tasks on an existing Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from insult.core.errors import InsultError, import_extra

CONNECT_SECONDS = 10


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Within the block, `joblib.Parallel` sends its tasks to the scheduler at `address`."""
    import joblib

    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InsultError(
            f"Can't reach a Dask scheduler at {address} ({error}). Start one with "
            "`dask scheduler`, and give its address, such as tcp://127.0.0.1:8786."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise InsultError(
                f"The Dask cluster has no workers. Start some with `dask worker {address}`."
            ) from error
        with joblib.parallel_config(backend="dask", n_jobs=-1):
            yield
