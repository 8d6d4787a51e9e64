import pytest

from insult.core.errors import InsultError
from insult.tables.columns import label_columns, text_column
from insult.tables.table import Table

PROSE = [f"this is remark number {number}" for number in range(8)]
IDS = [str(number) for number in range(8)]
BINARY = ["0", "1"] * 4


def test_columns_are_found_by_loose_name_or_position():
    table = Table.of({"id": IDS, " Comment Text": PROSE, "1": BINARY})
    assert table.find("comment_text") == table.find(2) == table.find("2") == " Comment Text"
    assert table.find("1") == "1"
    with pytest.raises(InsultError, match="no column 'body'.*'id', ' Comment Text', '1'"):
        table.find("body")


def test_names_in_messages_carry_no_control_characters():
    with pytest.raises(InsultError) as error:
        Table.of({"a\x1b[2J\x9b": IDS}).find("b")
    assert r"a\x1b[2J\x9b" in str(error.value)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"id": IDS, "Tweet": PROSE, "title": PROSE}, "Tweet"),
        ({"id": IDS, "Kommentar": PROSE, "date": ["1 May 2024 10:00"] * 8}, "Kommentar"),
        ({"comments": IDS, "title": PROSE}, "title"),
        ({"id": IDS, "本文": [f"お前は本当に馬鹿だな{n}" for n in IDS]}, "本文"),
        ({"id": ["1"], "text": ["42"]}, "text"),
    ],
)
def test_the_obvious_text_column(columns, expected):
    assert text_column(Table.of(columns)) == expected


def test_two_text_columns_need_a_choice_or_a_hint():
    table = Table.of({"id": IDS, "question": PROSE, "answer": PROSE})
    with pytest.raises(InsultError, match="--text, among 'question', 'answer'"):
        text_column(table)
    assert text_column(table, hint="Answer") == "answer"
    assert text_column(table, "question", hint="answer") == "question"


def test_a_wrapped_array_is_not_scored_as_one_comment():
    with pytest.raises(InsultError, match="'comments' holds lists or objects"):
        text_column(Table.of({"comments": [[{"text": "a"}, {"text": "b"}]]}))


def test_a_position_in_another_file_is_no_hint():
    table = Table.of({"column1": PROSE, "column2": ["ham", "spam"] * 4})
    assert text_column(table, hint="column2") == "column1"


NOT_LABELS = {
    "row": IDS,
    "userId": BINARY,
    "posted": ["2024-01-01", "2024-01-02"] * 4,
    "api": ["0.25", "0.75"] * 4,
    "score": BINARY,
    "insult_score": ["0.1"] * 8,
    "insult_flag": BINARY,
    "split": ["train", "test"] * 4,
    "author": ["ann", "bob"] * 4,
}


@pytest.mark.parametrize("values", [BINARY, ["TRUE", "no", "1.0", ""] * 2, ["ham", "spam"] * 4])
def test_the_obvious_label_column(values):
    table = Table.of({"text": PROSE, **NOT_LABELS, "removed": values})
    assert label_columns(table, [], "text") == ["removed"]


@pytest.mark.parametrize("name", sorted(NOT_LABELS.keys() - {"insult_flag"}))
def test_an_id_date_or_score_is_never_taken_for_the_label(name):
    with pytest.raises(InsultError, match="--label"):
        label_columns(Table.of({"text": PROSE, name: NOT_LABELS[name]}), [], "text")


def test_several_labels_need_a_choice():
    table = Table.of({"text": PROSE, "id": IDS, "toxic": BINARY, "insult": BINARY})
    with pytest.raises(InsultError, match="among 'toxic', 'insult'"):
        label_columns(table, [], "text")
    assert label_columns(table, ["Insult", "3"], "text") == ["insult", "toxic"]
    with pytest.raises(InsultError, match="both the text and a label"):
        label_columns(table, ["text"], "text")
