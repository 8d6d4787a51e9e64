"""Prometheus metrics. No label's value comes from a request."""

from pathlib import Path

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

from insult.core.arrays import Array
from insult.stack.explanation import flags_of
from insult.stack.model import Model

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.8, 2.5, 10)


class Metrics:
    """With a `folder`, which FOLDER_VARIABLE must name too, the sums over all the workers."""

    def __init__(self, folder: Path | None = None) -> None:
        disable_created_metrics()
        self._registry = CollectorRegistry()
        own = None if folder else self._registry
        if folder:
            MultiProcessCollector(self._registry, str(folder))
        else:
            ProcessCollector(registry=own)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"insult_{name}", meaning, labels, registry=own)

        self._requests = counter("requests", "Requests answered.", "route", "status")
        self._seconds = Histogram(
            "insult_request_seconds", "Time to answer.", ["route"], registry=own, buckets=_SECONDS
        )
        self._comments = counter("comments", "Comments scored.")
        self._flagged = counter("flagged", "Comments that reached a label's threshold.", "label")
        self._loads = counter("model_swaps", "New model files seen, by each worker.", "result")
        self.verdicts = counter("verdicts", "Verdicts written to the feedback file.")

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def count_scores(self, model: Model, probabilities: Array) -> None:
        """For float64[labels, texts]."""
        self._comments.inc(probabilities.shape[1])
        counts = flags_of(model, probabilities).sum(axis=1).tolist()
        for label, count in zip(model.labels, counts, strict=True):
            self._flagged.labels(label).inc(count)

    def count_swap(self, result: str) -> None:
        self._loads.labels(result).inc()

    def text(self) -> bytes:
        return generate_latest(self._registry)
