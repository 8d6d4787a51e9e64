import html
import unicodedata
from html.entities import html5

import pytest

from insult.text.annotator import Annotator, TextSettings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"one\xa0two\\xc2\\xa0three\tfour", "one two three four"),
        (r"One\nTwo\\n\\nThree", "One | Two | Three"),
        (r"don\\'t don\xe2\x80\x99t don\u2019t", "do n't do n't do n't"),
        (r"voil\xe0\xa0ici gr\xfc\xdf", "voilà ici grüß"),
        (r"\ud83d\ude00 \U0001f600 \xf0\x9f\x98\x80", "😀 😀 😀"),
        (r"a\b \xZZ \u12 \UFFFFFFFF", "a \\ b \\ xZZ \\ u12 \ufffd"),
        ("You&#39;re &amp;#x27;ok&apos;&nbsp;caf&eacute;", "You 're ' ok ' café"),
        ("R&D &nosuch; &#; &#0;", "R & D & nosuch ; & # ; & # 0 ;"),
        ("&lt;b&gt;bold", "< b > bold"),
        ("<p>An <b>idi</b>ot</p><P>Yes<br/>No", "An idiot | Yes | No"),
        ("<a href=\"x > y\" rel='a b' id=c>text</a>", "text"),
        (r"<div class=\"a\">text</div>", "text"),
        ("<you are an idiot>", "< you are an idiot >"),
        ("<i hate you>", "< i hate you >"),
        ('<a title="never closed> text', '< a title = " never closed > text'),
        ("1 < 2 <3", "1 < 2 < 3"),
        ("id\u200dio\u00adt mo\u200b\u2060r\0on\ufeff \u202eab", "idiot moron ab"),
        ("scho\u0308n", "schön"),
        ("lone \ud800 half", "lone \ufffd half"),
        ('"Wrapped in quotes."', "Wrapped in quotes ."),
        ('"Not" wrapped “here”', '" Not " wrapped " here "'),
    ],
)
def test_cleaning(read, text, expected):
    assert read(text) == expected


def test_letter_entities_decode_as_python_does(read):
    entities = [f"x&{name}" for name, text in html5.items() if name[-1] == ";" and text.isalpha()]
    text = " ".join(entity for entity in entities if len(html.unescape(entity)) == 2)
    assert read(text) == read(html.unescape(text))


def test_decomposed_text_reads_as_composed(read):
    text = "Tiếng Việt, Ελληνικά, йод, naïve ça"
    assert read(unicodedata.normalize("NFD", text)) == read(text) == text.replace(",", " ,")


@pytest.mark.parametrize(
    ("step", "text", "expected"),
    [
        ("escapes", r"so\nthen", "so \\ nthen"),
        ("entities", "&amp;", "& amp ;"),
        ("tags", "<b>so", "< b > so"),
        ("links", "http://so", "http : // so"),
        ("mentions", "@so", "@ so"),
        ("disguises", "f**k", "f ** k"),
    ],
)
def test_each_step_can_be_turned_off(read, step, text, expected):
    assert read(text, annotator=Annotator(TextSettings(**{step: False}))) == expected
    assert read(text) != expected


def test_offsets_point_into_the_original_text(annotator):
    text = r'"<p>You&#39;re\xa0an <b>idi</b>ot<br> see http://x.org/a, i d i o t"'
    corpus = annotator.annotate(["first row", text])
    spans = list(zip(corpus.begins, corpus.ends, strict=True))[2:]
    assert [text[begin:end] for begin, end in spans] == [
        "You", "&#39;re", "an", "idi</b>ot", "see", "http://x.org/a", ",", "i d i o t",
    ]  # fmt: skip
