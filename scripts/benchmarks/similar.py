"""`insult similar`: link prediction among papers, and search speed beside scikit-learn.

python -m benchmarks.similar [links | speed]
"""

import itertools
import sys

import numpy as np
from scipy.sparse import csr_matrix

from benchmarks.common import print_table, race, table
from insult.core.metrics import auc
from insult.text.annotator import Annotator, TextSettings
from insult.tools.similar.links import Graph
from insult.tools.similar.search import Index, nearest, weighted
from insult.tools.similar.vectors import Space, VectorSettings, unit_rows

CHOOSING, REPORTING = (2010, 2011, 2012), (2013, 2014, 2015)
MIN_DF, MAX_DF, DIMENSIONS = (1, 2, 5, 20), (0.1, 0.3, 0.6, 1.0), (None, 100)
NEGATIVES = 5


def many_comments(count):
    """Different public comments, in a fixed random order."""
    sources = {
        "jigsaw_toxic_binary/text_comment_1.csv": "comment_text",
        "jigsaw_toxic_binary/text_comment_2.csv": "comment_text",
        "toxic_spans/comments.csv": "comment_text",
        "wiki_context_toxicity/gn.csv": "text",
        "edos/edos_labelled_aggregated.csv": "text",
        "davidson/labeled_data.csv": "tweet",
        "olid/olid-training-v1.0.tsv": "tweet",
    }
    texts = sorted({text for file, name in sources.items() for text in table(file).strings(name)})
    return [texts[row] for row in np.random.default_rng(0).choice(len(texts), count, replace=False)]


class Year:
    """One year's papers as queries, and all earlier ones as the stored rows."""

    def __init__(self, year):
        papers = table("vispub_citations/papers.csv")
        years = np.array(papers.strings("Year"), int)
        names, cells = (np.array(papers.strings(c), object) for c in ("Paper DOI", "References"))
        parts = zip(papers.strings("Paper Title"), papers.strings("Abstract"), strict=True)
        texts = np.array([f"{title}. {abstract}" for title, abstract in parts], object)
        earlier, now = years < year, years == year
        annotator, self.stored = Annotator.fit(TextSettings(), list(texts[earlier]))
        self.queries = annotator.annotate(list(texts[now]))
        random = np.random.default_rng(year)
        judged = []
        for paper, cell in enumerate(cells[now]):
            cited = np.isin(names[earlier], cell.split(";"))
            others = random.choice(np.flatnonzero(~cited), NEGATIVES * cited.sum(), replace=False)
            judged += [(paper, row, cited[row]) for row in (*np.flatnonzero(cited), *others)]
        self.left, self.right, self.linked = np.array(judged).T
        graph = Graph(cells[earlier], names[earlier])
        self.common = self.products(graph.stored, graph.vectors(cells[now]))

    def products(self, stored, queries):
        return Index(stored).products(queries, 0, queries.shape[0])[self.left, self.right]

    def cosines(self, settings):
        space = Space(self.stored, settings)
        return self.products(space.stored, space.vectors(self.queries))

    def aucs(self, settings):
        cosines = self.cosines(settings)
        return auc(self.linked, cosines), auc(self.linked, weighted(cosines, self.common))


def links():
    choosing, reporting = [list(map(Year, years)) for years in (CHOOSING, REPORTING)]
    chosen = [VectorSettings()]
    for dimensions in DIMENSIONS:
        grid = [
            VectorSettings(min_df=low, max_df=high, dimensions=dimensions)
            for low, high in itertools.product(MIN_DF, MAX_DF)
        ]
        means = np.array([np.mean([year.aucs(one)[0] for year in choosing]) for one in grid])
        chosen.append(grid[means.argmax()])
        print(f"Mean AUC from text alone over {CHOOSING}, dimensions: {dimensions or 'all'}\n")
        cells = np.char.mod("%.3f", means).reshape(len(MIN_DF), -1)
        print_table(
            ["min_df", *(f"max_df {high}" for high in MAX_DF)],
            [[low, *row] for low, row in zip(MIN_DF, cells, strict=True)],
        )
    rows = []
    for one in chosen:
        aucs = np.array([year.aucs(one) for year in reporting]).T
        for kind, found in zip(("text", "weighted"), aucs, strict=True):
            figures = [f"{value:.3f}" for value in (*found, found.mean())]
            rows.append([one.min_df, one.max_df, one.dimensions or "all", kind, *figures])
    print_table(["min_df", "max_df", "Dimensions", "Score", *REPORTING, "Mean"], rows)


def speed(stored_count=100_000, query_count=2000, count=5):
    from sklearn.neighbors import NearestNeighbors
    from sparse_dot_topn import sp_matmul_topn

    texts = many_comments(stored_count + query_count)
    annotator, corpus = Annotator.fit(TextSettings(), texts[:stored_count])
    space = Space(corpus, VectorSettings())
    # scikit-learn rescales what is left of a query without its unknown words.
    queries = unit_rows(space.vectors(annotator.annotate(texts[stored_count:])))

    def ours():
        return nearest(Index(space.stored), queries, count, jobs=1)

    def brute_force():
        search = NearestNeighbors(n_neighbors=count, metric="cosine", algorithm="brute")
        return search.fit(space.stored).kneighbors(queries)

    found, cosines = ours(), 1 - brute_force()[0]
    np.testing.assert_allclose(found.scores, cosines[cosines > 1e-6], atol=1e-5)
    rows, columns = csr_matrix(queries), csr_matrix(space.stored)
    contenders = {
        "insult": ours,
        "scikit-learn, brute force": brute_force,
        "sparse_dot_topn": lambda: sp_matmul_topn(rows, columns.T.tocsr(), count, sort=True),
    }
    times = race(contenders, rounds=3)
    print_table(
        ["Search, one thread", "Seconds", "Times ours"],
        [[name, f"{time:.2f}", f"{time / times['insult']:.1f}"] for name, time in times.items()],
    )


if __name__ == "__main__":
    for part in sys.argv[1:] or ("links", "speed"):
        {"links": links, "speed": speed}[part]()
