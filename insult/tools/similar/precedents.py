"""Each new comment beside the judged comments that are most like it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from insult.core.errors import InsultError
from insult.tables.table import Table
from insult.text.annotator import Annotator, TextSettings
from insult.tools.similar.links import Graph
from insult.tools.similar.search import Index, nearest
from insult.tools.similar.vectors import Space, VectorSettings

PAIRS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Search:
    count: int = 5
    language: str = "english"
    vectors: VectorSettings = VectorSettings()
    links: str | None = None  # The column of both tables that lists what a row is linked to,
    id: str | None = None  # and the judged table's column that those links may name.
    jobs: int | None = None


def precedents(
    judged: Table, texts: list[str], new: tuple[Table, list[str]] | None, search: Search
) -> Iterator[Table]:
    """A row for each pair, in chunks. With nothing `new`, judged rows meet each other."""
    if not len(judged):
        raise InsultError(f"{judged.source} has no rows to search. Give a file of judged comments.")
    asking, asked = new or (judged, texts)
    annotator, corpus = Annotator.fit(TextSettings(search.language), texts)
    space = Space(corpus, search.vectors)
    index = Index(space.stored)
    if search.links:
        graph = Graph(judged.strings(search.links), judged.strings(search.id) if search.id else ())
        link_index = Index(graph.stored)
        neighbours = graph.vectors(asking.strings(search.links)) if new else graph.stored
    step = 1 + PAIRS_AT_ONCE // search.count
    for begin in range(0, max(len(asked), 1), step):
        part = slice(begin, begin + step)
        queries = space.vectors(annotator.annotate(asked[part])) if new else space.stored[part]
        everyone = np.arange(len(judged))
        groups = None if new else (everyone[part], everyone)
        links = (link_index, neighbours[part]) if search.links else None
        left, right, scores = nearest(index, queries, search.count, groups, links, search.jobs)
        ranks = np.arange(len(left)) - np.searchsorted(left, left) + 1
        found = {"rank": ranks, "similarity": scores.astype(float).clip(max=1).round(4)}
        yield Table.of(
            asking.cells_at(begin + left, "new_") | found | judged.cells_at(right, "judged_")
        )
