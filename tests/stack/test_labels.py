import numpy as np
import pytest

from insult import InsultError
from insult.stack.labels import LabelColumn, infer_labels, target_names
from insult.tables.table import Table
from insult.tables.times import parse_times


def encoded(values, positive=()):
    [label] = infer_labels({"Label": values}, positive)
    return label.encode(values)


@pytest.mark.parametrize(
    "values",
    [
        ["1", "0", ""],
        ["1.0", "0.0", "nan"],
        ["TRUE", "False", "NA"],
        [" yes", "No", "NULL"],
        ["1,0", "-1", " "],
        ["1.000000000000000000e+00", "0E+00", "#DIV/0!"],
        ["\uff11", "\uff10", "#REF!"],
    ],
)
def test_spellings_of_yes_no_and_missing(values):
    np.testing.assert_equal(encoded(values), [[1, 0, np.nan]])


def test_positive_names_one_class_or_more():
    assert encoded(["OFF", "NOT", "off"], ["Off"]).tolist() == [[1, 0, 1]]
    assert encoded(["a", "b", "c"], ["a", "c"]).tolist() == [[1, 0, 1]]
    assert encoded(["1", "0"], ["0"]).tolist() == [[0, 1]]


def test_several_classes_are_a_target_each():
    [label] = infer_labels({"Topic": ["Sport", "none", "art", "sport"]}, ())
    assert label.targets == ["topic_art", "topic_none", "topic_sport"]
    np.testing.assert_equal(label.encode(["SPORT", ""]), [[0, np.nan], [0, np.nan], [1, np.nan]])


@pytest.mark.parametrize(
    "values, positive, message",
    [
        (["approved", "rejected"], (), r"'approved' \(1\), 'rejected' \(1\).*--positive"),
        (["1", "2"], (), "--positive"),
        (["1", "yes"], (), "only one class"),
        (["", ""], (), "no labels"),
        (["0.2", "0.5", "1"], (), "no fractions"),
        (["OFF", "NOT"], ["OF"], "No label has the positive value 'OF'"),
        (["a", "b"], ["a", "b"], "every value"),
    ],
)
def test_what_is_unclear_is_refused(values, positive, message):
    with pytest.raises(InsultError, match=message):
        encoded(values, positive)


def test_a_new_value_is_never_taken_for_a_negative():
    with pytest.raises(InsultError, match="'maybe' in data row 2"):
        LabelColumn("insult").encode(["1", "maybe"])


def test_labels_may_not_share_a_name():
    with pytest.raises(InsultError, match="share an output column"):
        target_names([LabelColumn("Spam"), LabelColumn("spam")])


@pytest.mark.parametrize(
    "dates",
    [
        ["2023-12-31", "2024-01-02", "2024-02-01 10:00"],
        ["20231231120000Z", "20240102000000Z", "20240201000000Z"],
        ["31/12/2023", "02/01/2024", "01/02/2024 10:00"],
        ["12/31/23", "1/2/24", "2/1/24"],
        ["31.12.2023", "2024/01/02", "1 Feb 2024"],
        ["9", "10", "1700000000000"],
    ],
)
def test_dates_are_put_in_order(dates):
    times = parse_times(Table.of({"date": [*dates, ""]}), "date")
    assert times[0] < times[1] < times[2] and np.isnan(times[3])


@pytest.mark.parametrize(
    "dates, message",
    [(["01/02/2024", "03/04/2024"], "day or the month"), (["2024-01-01", "soon"], "row 2: 'soon'")],
)
def test_unclear_dates_are_refused(dates, message):
    with pytest.raises(InsultError, match=message):
        parse_times(Table.of({"date": dates}), "date")
