import csv
import io
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from insult.cli.main import main
from insult.text.annotator import Annotator, TextSettings
from insult.tools.similar import precedents
from insult.tools.similar.links import Graph
from insult.tools.similar.search import Index, nearest, weighted
from insult.tools.similar.vectors import Space, VectorSettings

JUDGED = """id,comment,removed,tags
a,you are a clown,1,circus
b,clowns like you ruin this forum,1,forum;rules
c,the budget passed last night,0,
d,what a night for the budget,0,forum;rules
"""


def random_vectors(random, rows):
    """Small whole numbers, so that sums are exact and ties are many."""
    present = random.random((rows, 40)) < 0.6 / np.arange(1, 41)
    return (present * random.integers(1, 4, present.shape)).astype(np.float32)


@pytest.mark.parametrize("form", [sparse.csr_array, np.asarray])
@pytest.mark.parametrize(("rows", "count"), [(0, 3), (2, 5), (300, 1), (700, 12)])
def test_search_equals_sorting_every_score(form, rows, count):
    random = np.random.default_rng(rows)
    stored, queries = random_vectors(random, rows), random_vectors(random, 600)
    own, groups = random.integers(9, size=600), random.integers(9, size=rows)
    scores = (queries @ stored.T) * (own[:, None] != groups)
    expected = [
        (query, row, scores[query, row])
        for query in range(600)
        for row in np.argsort(-scores[query], kind="stable")[:count]
        if scores[query, row] > 0
    ]
    found = nearest(Index(form(stored)), form(queries), count, (own, groups), jobs=2)
    assert list(zip(*found, strict=True)) == expected


def test_search_never_holds_all_the_scores():
    vectors = sparse.eye_array(8000, dtype=np.float32, format="csr")
    index = Index(vectors)
    nearest(index, vectors[:1], 1)
    tracemalloc.start()
    found = nearest(index, vectors, 1, jobs=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found.left == found.right).all() and peak < 8000 * 8000 * 4 / 20


@pytest.mark.parametrize(("min_df", "max_df"), [(1, 1.0), (3, 0.3)])
def test_cosines_equal_scikit_learns(min_df, max_df):
    random = np.random.default_rng(0)
    texts = [" ".join(f"{n}" for n in random.zipf(1.5, 12) % 90) for _ in range(60)]
    annotator, corpus = Annotator.fit(TextSettings(), texts)
    space = Space(corpus, VectorSettings(min_df=min_df, max_df=max_df))
    peer = TfidfVectorizer(analyzer=str.split, sublinear_tf=True, min_df=min_df, max_df=max_df)
    theirs = peer.fit_transform(texts)
    ours = space.vectors(annotator.annotate(texts[:9])) @ space.stored.T
    np.testing.assert_allclose(ours.toarray(), (theirs[:9] @ theirs.T).toarray(), atol=1e-5)


def test_unknown_words_lower_the_cosine_whatever_the_batch():
    annotator, corpus = Annotator.fit(TextSettings(), ["clown", "budget"])
    space = Space(corpus, VectorSettings())
    both = space.vectors(annotator.annotate(["clown", "clown fish swim"])) @ space.stored.T
    alone = space.vectors(annotator.annotate(["clown fish swim"])) @ space.stored.T
    assert both[0, 0] == pytest.approx(1) and alone[0, 0] == both[1, 0] < 0.5


def test_reduction_relates_texts_that_share_no_word():
    texts = ["cat kitten", "kitten purr", "cat purr", "tax budget", "budget vote", "tax vote law"]
    annotator, corpus = Annotator.fit(TextSettings(), texts)
    space = Space(corpus, VectorSettings(dimensions=2))
    [cosines] = space.vectors(annotator.annotate(["cat"])) @ space.stored.T
    np.testing.assert_allclose(cosines, [1, 1, 1, 0, 0, 0], atol=1e-4)


def test_a_link_is_no_evidence_for_itself():
    graph = Graph(["a", "a", "b; x"], ["a", "b", "c"])
    common = (graph.vectors(["b;c", "b", "a", "x;new"]) @ graph.stored.T).toarray()
    assert common.tolist() == [[1, 1, 1], [1, 0, 1], [0, 1, 0], [0, 0, 1]]
    assert weighted(np.array([0.2, 0.2, 1]), np.array([0, 2, 5])) == pytest.approx([0.2, 0.6, 1])


@pytest.fixture
def similar(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "judged.csv").write_text(JUDGED)

    def run(*arguments):
        status = main(["similar", "judged.csv", *arguments])
        out, err = capsys.readouterr()
        return err if status else list(csv.DictReader(io.StringIO(out)))

    return run


def test_a_query_gets_its_precedents_with_their_decisions(similar):
    rows = similar("--query", "You CLOWN", "--query", "zzz")
    found = [(row["rank"], row["judged_id"], row["judged_removed"]) for row in rows]
    assert found == [("1", "a", "1"), ("2", "b", "1")]


def test_rows_meet_each_other_but_not_themselves_across_chunks(similar, monkeypatch):
    monkeypatch.setattr(precedents, "PAIRS_AT_ONCE", 1)
    rows = similar("-k", "1")
    assert [row["new_id"] + row["judged_id"] for row in rows] == ["ab", "ba", "cd", "dc"]


def test_links_change_the_order(similar, tmp_path):
    (tmp_path / "new.csv").write_text("comment,tags\nyou clown,rules;forum\n")
    assert similar("new.csv")[0]["judged_id"] == "a"
    assert similar("new.csv", "--links", "tags")[0]["judged_id"] == "b"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--dimensions", "100"], "Lower --dimensions"),
        (["-k", "0"], "--top must be"),
        (["--max-df", "30"], "--max-df must be"),
        (["--links", "thread"], "no column 'thread'"),
        (["-o", "judged.csv"], "also an input"),
    ],
)
def test_bad_input_is_explained(similar, arguments, message):
    assert message in similar(*arguments)


def test_links_among_papers_are_predicted(data):
    from benchmarks.similar import Year

    text, with_links = Year(2012).aucs(VectorSettings(min_df=2, max_df=0.3, dimensions=100))
    assert text > 0.86 and with_links > 0.9
