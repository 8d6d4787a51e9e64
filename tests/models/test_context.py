import json
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

import insult
from insult.cli.main import main
from insult.core.errors import InsultError
from insult.core.metrics import auc
from insult.features import context as facts
from insult.models.base import Targets
from insult.models.context import Context
from insult.tables.reading import read_table
from insult.text.annotator import Annotator, TextSettings

FAMILY = "http://www.benchmark.org/family#"


def corpus_of(**columns):
    return Annotator.fit(TextSettings(), ["hi"] * len(next(iter(columns.values()))), columns)[1]


def targets_of(*labels):
    values = np.array(labels, np.float32)
    return Targets(values, np.ones_like(values))


class Fitted:
    def __init__(self, model, labels, **columns):
        prepared = model.prepare(corpus_of(**columns))
        self.arrays = model.fit(prepared, targets_of(labels), 0)
        self.weights = dict(model.top_features(prepared, self.arrays, 0, 1000))
        self.scores = model.score_rows(prepared, self.arrays, np.arange(len(labels)))[0, 0]
        self._scorer = Context.scorer([model], model.shared_arrays(prepared), [self.arrays])

    def __call__(self, **columns):
        return self._scorer(corpus_of(**columns))[0, 0]


@pytest.fixture(scope="module")
def forum():
    random = np.random.default_rng(0)
    age, hour = random.integers(100, size=400), random.integers(24, size=400)
    columns = {
        "age": [str(days) if days % 10 else "" for days in age],
        "forum": random.choice(["3", "7", "news"], 400).tolist(),
        "at": [f"2012-06-{18 + row % 7} {h:02}:00" for row, h in enumerate(hour)],
    }
    labels = (hour < 6) | (np.arange(400) % 7 == 5)
    model = Context(numbers=("age",), categories=("forum",), times=("at",), C=1)
    return Fitted(model, labels, **columns), columns


def test_scores_equal_a_plain_logistic_regression():
    from sklearn.linear_model import LogisticRegression

    x = np.arange(20.0) ** 2
    labels = np.arange(24) % 3 == 0
    fitted = Fitted(Context(numbers=("x",), thresholds=1), labels, x=[*x, None, "", "N/A", np.nan])
    matrix = np.zeros((24, 3))
    matrix[:20] = np.stack([np.ones(20), x <= 100, (x - x.mean()) / x.std()], 1)
    plain = LogisticRegression(C=0.1, tol=1e-8).fit(matrix, labels)
    np.testing.assert_allclose(fitted.scores, plain.decision_function(matrix), atol=1e-3)
    expected = dict(zip(["x", "x<=100", "x (scaled)"], plain.coef_[0], strict=True))
    assert fitted.weights == pytest.approx(expected, abs=1e-3)
    assert fitted(x=[1e9]) == fitted(x=[361])


def test_hours_and_weekdays_are_found(forum):
    first, second = list(forum[0].weights)[:2]
    assert first == "at (weekday)=Saturday"
    assert second.startswith("at (hour)<=")


def test_the_scorer_agrees_with_training_whatever_the_batch(forum):
    fitted, columns = forum
    np.testing.assert_array_equal(fitted(**columns), fitted.scores)
    some = {name: cells[9:2:-1] for name, cells in columns.items()}
    np.testing.assert_array_equal(fitted(**some), fitted.scores[9:2:-1])
    assert fitted(age=[], forum=[], at=[]).shape == (0,)


def test_a_value_scores_the_same_however_it_is_spelt(forum):
    scores = forum[0](
        age=["12", 12, 12.0, " 1.2e1 ", np.int8(12), "+012"],
        forum=["3", 3, 3.0, "3.0", np.float32(3), " 3"],
        at=[
            *("2012-06-18 19:21:55", "20120618192155Z", "2012-06-19T04:21:55+09:00", 1340047315),
            *(datetime(2012, 6, 18, 19, 21, 55), np.datetime64("2012-06-18T19:21:55", "ns")),
        ],
    )
    assert len(set(scores)) == 1


@pytest.mark.parametrize(
    ("column", "cell"),
    [("age", "1,200"), ("age", "12 days"), ("age", "inf"), ("at", "6/7/12"), ("at", 1341011201230)],
)
def test_an_unreadable_cell_is_an_error(forum, column, cell):
    with pytest.raises(InsultError, match=f"'{column}' holds '{cell}'"):
        forum[0](**{"age": [1], "forum": ["news"], "at": [None], column: [cell]})


def test_a_missing_column_is_an_error(forum):
    with pytest.raises(InsultError, match="needs the column 'forum'"):
        forum[0](age=[1], at=[None])


def test_hidden_rows_change_nothing_that_is_learnt():
    model, labels = Context(numbers=("x",), categories=("c",)), [0, 1, 1, 0] * 10
    x, c = list(range(40)), ["a", "b"] * 19 + ["a", "rare"]
    alone = Fitted(model, labels, x=x, c=c)
    hidden = Fitted(model, labels + [np.nan] * 40, x=x + [999] * 40, c=c + ["rare"] * 40)
    np.testing.assert_equal(hidden.arrays, alone.arrays)
    assert {name for name in alone.weights if name[0] == "c"} == {"c=a", "c=b"}


def test_weights_are_listed_from_other_rows_that_lack_some_features():
    model = Context(categories=("c",))
    arrays = Fitted(model, [1, 0, 0] * 5, c=["a", "b", "c"] * 5).arrays
    listed = model.top_features(model.prepare(corpus_of(c=["b", "a"])), arrays, 0, 10)
    assert [(name, weight > 0) for name, weight in listed] == [("c=a", True), ("c=b", False)]


def test_no_useful_feature_gives_a_constant():
    assert len(set(Fitted(Context(categories=("c",)), [0, 1], c=["a", "a"]).scores)) == 1


@pytest.mark.parametrize(
    "settings", [{}, {"graph": "g.ttl"}, {"numbers": ("a",), "categories": ("a",)}]
)
def test_incomplete_settings_are_refused(settings):
    with pytest.raises(InsultError):
        Context(**settings)


@pytest.fixture
def users(tmp_path):
    pytest.importorskip("pyoxigraph")
    (tmp_path / "g.ttl").write_text(
        f"""@prefix : <urn:u#> .
        :a :in :x, [ :size 3 ] ; :bans 1, 5 ; :bio "{"long" * 9}" .  :x :size 9 ; :topic "cats" .
        :b :bans "4" ; :joined "2012-06-18" .  :c :bans 7.0 ."""
    )
    return {"graph": str(tmp_path / "g.ttl"), "subject": "user", "prefix": "urn:u#"}


def test_graph_features_and_scoring_without_the_file(users, tmp_path):
    fitted = Fitted(Context(**users, scaled=False), [1, 0, 0, 0], user=["a", "b", "c", "nobody"])
    assert set(fitted.weights) == {
        *("in", "in=x", "in/size", "in/size=3", "in/size=9", "in/topic", "in/topic=cats", "bio"),
        *("bans", "bans=1", "bans=4", "bans=5", "bans=7", "bans<=1", "bans<=4"),
        *("joined", "joined=2012-06-18", "joined (weekday)=Monday"),
    }
    (tmp_path / "g.ttl").unlink()
    np.testing.assert_array_equal(fitted(user=["a", "b", "c", None]), fitted.scores)


def test_a_graph_that_joins_no_row_or_is_too_large_is_refused(users, monkeypatch):
    with pytest.raises(InsultError, match="prefix"):
        Context(**{**users, "prefix": ""}).prepare(corpus_of(user=["a"]))
    monkeypatch.setattr(facts, "MAX_PATHS", 10)
    with pytest.raises(InsultError, match="13 paths"):
        Context(**users).prepare(corpus_of(user=["a"]))
    Context(**users, depth=1).prepare(corpus_of(user=["a"]))


def test_two_step_paths_find_grandfathers(data):
    pytest.importorskip("pyoxigraph")
    from convert_problems import family_problems

    judged = {
        person.value: predicate.endswith("includesResource")
        for problem, predicate, person in family_problems(data / "family")
        if problem.endswith("/Grandfather") and person.value.startswith(FAMILY)
    }
    model = Context(graph=str(data / "family/family-benchmark.owl"), subject="who", C=10)
    fitted = Fitted(model, list(judged.values()), who=list(judged))
    assert (fitted.scores > 0).tolist() == list(judged.values())
    assert "hasChild/hasChild" in list(fitted.weights)[:3]


def test_columns_flow_through_train_predict_and_score(users, tmp_path, capsys):
    random = np.random.default_rng(0)
    ages, people = random.integers(100, size=300), random.choice(["a", "b", "c"], 300)
    labels = (ages < 30) | (people == "a")
    rows = [f"note {n},{ages[n]},{people[n]},{int(labels[n])}" for n in range(300)]
    data, config, saved, scored = (str(tmp_path / n) for n in ("d.csv", "c.yaml", "m", "s.csv"))
    Path(data).write_text("\n".join(["text,age,user,bad", *rows]))
    entry = {"learner": "context", "numbers": ["age"], **users}
    Path(config).write_text(json.dumps({"models": [entry], "stacker": {"kind": "logistic"}}))
    assert main(["train", config, "--data", data, "--label", "bad", "--out", saved]) == 0
    Path(users["graph"]).unlink()

    scores = insult.load(saved).score(["x"] * 300, columns={"age": ages * 1.0, "user": people})
    assert auc(labels, scores) > 0.95
    assert main(["predict", data, "--model", saved, "-o", scored]) == 0
    written = np.array(read_table(scored).strings("bad_score"), float)
    np.testing.assert_allclose(written, scores, atol=1e-3)
    Path(data).write_text("text,user\nhello,a\n")
    assert main(["predict", data, "--model", saved]) == 2
    assert "'age'" in capsys.readouterr().err.splitlines()[-1]
