import csv
import io

import numpy as np
import pytest

pytest.importorskip("rapidfuzz", reason="needs the match extra")

from insult.cli.main import main
from insult.stack.dataset import number_groups
from insult.tables.reading import read_table
from insult.tables.table import Table
from insult.tables.writing import write_tables
from insult.tools.matching.copies import clusters
from insult.tools.matching.pairs import match
from insult.tools.matching.records import normalised, prepare
from insult.tools.matching.settings import MatchSettings

ROWS = 80
LONG_NAMES = {"uk": "United Kingdom", "de": "Germany"}


def phrases(count, words, seed=0):
    letters = np.random.default_rng(seed).choice(list("bcdfghklmnprtvw"), (count, words, 7))
    return [" ".join(map("".join, phrase)) for phrase in letters]


def shops():
    """The same shops twice: with typos, countries spelt out, and a third of them misplaced."""
    ids, names, countries = list(map(str, range(ROWS))), phrases(ROWS, 5), ["uk", "de"] * 40
    names[1] = names[0]  # One name in two countries.
    theirs = [(name[:-1] + "z", LONG_NAMES[c]) for name, c in zip(names, countries, strict=True)]
    theirs[::3] = [(f"{name} {country}", "") for name, country in theirs[::3]]
    their_names, their_countries = map(list, zip(*theirs, strict=True))
    return (
        Table.of({"id": ids, "name": names, "country": countries}),
        Table.of({"ID": ids, "Name": their_names, "country": their_countries}),
    )


def labelled(rows):
    pairs = [(row, (row + step) % ROWS, int(step == 0)) for row in rows for step in (0, 1, 2)]
    columns = map(list, zip(*pairs, strict=True))
    return Table.of(dict(zip(("left_id", "right_id", "label"), columns, strict=True)))


def flagged(table):
    rows = zip(*map(table.strings, ("left_id", "right_id", "match_flag")), strict=True)
    return [(int(left), int(right)) for left, right, flag in rows if flag == "1"]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [("G&#252;nther,  O.", "gunther o"), ("1999.0", "1999"), ("v1.0.2 3.05", "v1 0 2 3 05")],
)
def test_normalised(cell, expected):
    assert normalised(cell) == expected


def test_misplaced_values_go_home_under_one_spelling():
    records = prepare(*shops(), MatchSettings())
    assert records.categories["country"].tolist() == ["uk", "de"] * ROWS
    assert records.must_agree == ["country"]
    assert {len(name.split()) for name in records.whole} == {5}


def test_matching_needs_neither_labels_nor_pairs():
    assert flagged(match(*shops(), MatchSettings())) == [(row, row) for row in range(ROWS)]


def test_must_agree_can_be_turned_off():
    assert (0, 1) in flagged(match(*shops(), MatchSettings(must_agree=())))


def test_aliases_work_where_there_is_too_little_to_learn_from():
    left = Table.of({"id": [1], "name": ["Acme Tools"], "country": ["UK"]})
    right = Table.of(
        {"id": [1, 2], "name": ["acme tools Germany", "acme tools Britain"], "country": ["", ""]}
    )
    aliases = {"country": {"uk": "britain", "de": ["germany"]}}
    scored = match(left, right, MatchSettings(aliases=aliases, must_agree=("country",)))
    assert scored.values("right_id") == [2, 1] and scored.values("match_score") == [1, 0.5]


def test_a_fragment_or_a_blank_is_no_match():
    left = Table.of({"id": [0, 1], "text": ["clown", ""]})
    right = Table.of({"id": [0, 1], "text": ["the clown at the party was very good", ""]})
    pairs = Table.of({"left_id": [0, 1], "right_id": [0, 1]})
    assert flagged(match(left, right, MatchSettings(), pairs=pairs)) == []


@pytest.mark.parametrize("matcher", [None, "tokens", "logistic", "doc2vec"])
def test_each_matcher_learns_and_ignores_the_labels_of_the_pairs_it_scores(matcher):
    if matcher == "doc2vec":
        pytest.importorskip("gensim")
    asked = labelled(range(50, ROWS))
    wrong = asked.with_columns({"label": [1 - label for label in asked.values("label")]})
    first, second = (
        match(*shops(), MatchSettings(matcher), labelled(range(50)), pairs)
        for pairs in (asked, wrong)
    )
    assert first.values("match_score") == second.values("match_score")
    assert np.mean(np.equal(first.values("match_flag"), asked.values("label"))) > 0.9


@pytest.fixture
def insult(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, table in zip("abt", (*shops(), labelled(range(20))), strict=True):
        write_tables([table], tmp_path / f"{name}.csv")

    def run(command, **files):
        for name, content in files.items():
            (tmp_path / name).write_text(content, "utf-8")
        status = main(command.split())
        out, err = capsys.readouterr()
        return err if status else list(csv.DictReader(io.StringIO(out)))

    return run


def test_given_pairs_keep_their_order_and_columns(insult):
    rows = insult("match a.csv b.csv --train t.csv --pairs p", p="note,r_id,l_id\nx,7,7.0\ny,1,0\n")
    assert list(rows[0]) == ["note", "r_id", "l_id", "match_score", "match_flag"]
    assert [(row["note"], row["match_flag"]) for row in rows] == [("x", "1"), ("y", "0")]


@pytest.mark.parametrize(
    "command", ["a.csv x.csv", "x.csv a.csv", "x.csv x.csv", "a.csv b.csv --pairs p.csv"]
)
def test_empty_tables_give_no_pairs(insult, command):
    files = {"x.csv": "id,name\n", "p.csv": "left_id,right_id\n"}
    assert insult(f"match {command}", **files) == []


@pytest.mark.parametrize(
    ("command", "content", "message"),
    [
        ("a.csv b.csv --pairs x", "left_id,right_id\n1,999\n", "line 2 has the id '999'"),
        ("a.csv b.csv --pairs x", "p,q,s,t\n1,2,3,4\n", "left_id and right_id"),
        ("a.csv b.csv --train x", "left_id,right_id,label\n1,1,1\n", "at least 5"),
        ("a.csv b.csv --train x", "left_id,right_id,label\n1,1,same\n", "1 for a match"),
        ("a.csv b.csv --matcher logistic", "", "Add --train"),
        ("a.csv b.csv --config x", "aliases: [uk]", "aliases"),
        ("a.csv b.csv --config x", "feilds: name", "unknown key"),
        ("x b.csv --train t.csv", "sku,name\n1,acme\n", "--id"),
        ("x b.csv --train t.csv", "id,name\n1,acme\n1,apex\n", "repeats"),
        ("x b.csv", "id,title\n1,acme\n", "no column in common"),
        pytest.param("x b.csv", f"id,name\n1,{'a' * 20_001}\n", "is over 20,000", id="long"),
    ],
)
def test_bad_input_is_explained(insult, command, content, message):
    assert message in insult(f"match {command} --header", x=content)


def test_copies_cluster_and_other_texts_do_not():
    many = "@ann @bob @cy @di @ed @flo @gus @hal @ida @jo "
    texts = [
        "Vote for Smith, the only honest candidate in this race",
        "",
        "VOTE for smith: the only honset candidate in this race!! http://example.com/7",
        "the only honest candidate in this race, vote for Smith",
        "",
        "Vote for Smith",
        many + "yes",
        many + "liar",
        "这个候选人是唯一诚实的人请大家投票给他",
        "这个候选人是唯一诚实的人请大家都投票给他",
    ]
    assert clusters(texts).tolist() == [0, 1, 0, 0, 4, 5, 6, 7, 8, 8]
    assert clusters([]).tolist() == [] and clusters(["one"]).tolist() == [0]


def test_a_campaign_with_more_variants_than_candidates_is_one_cluster():
    [base], endings = phrases(1, 20), phrases(4, 2, seed=1)
    campaign = [f"{base} {endings[number % 4]} {number}" for number in range(200)]
    assert clusters(campaign + phrases(50, 20, seed=2)).tolist() == [0] * 200 + [*range(200, 250)]


def test_very_long_texts_are_compared_too():
    first, second = phrases(2, 3000)
    texts = [first, second, first + " and more", second[:12_000], first[:800] + second[::-1]]
    assert clusters(texts).tolist() == [0, 1, 0, 3, 4]


def test_dedupe_keeps_every_row_and_gives_groups(insult):
    content = "text,label\nbuy cheap watches today,1\nnice,0\nBuy cheap watchez today!,1\n"
    rows = insult("dedupe x", x=content)
    assert list(rows[0]) == ["text", "label", "cluster_id", "cluster_count"]
    assert [row["cluster_count"] for row in rows] == ["2", "1", "2"]
    first, second, third = number_groups([row["cluster_id"] for row in rows])
    assert first == third != second
    assert [row["cluster_id"] for row in insult("dedupe x --drop")] == ["1", "2"]
    assert "already has" in insult("dedupe x", x="text,cluster_id\nhello there,4\n")


def test_citations_are_matched_with_no_settings(data):
    left, right, pairs = (
        read_table(data / f"whyr2021/{name}.csv") for name in ("tableA", "tableB", "train")
    )
    flags = np.array(match(left, right, MatchSettings(), pairs=pairs).values("match_flag"))
    labels = np.array(pairs.strings("label"), int)
    assert 2 * (flags * labels).sum() / (flags.sum() + labels.sum()) > 0.975
