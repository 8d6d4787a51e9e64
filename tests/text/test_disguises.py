import random

import pytest

from insult.text.annotator import Annotator, TextSettings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("idi\u043et m\u03bfr\u03bfn \u0406D\u0406\u041eT", "idiot moron idiot"),
        ("\u0455\u04bb\u0456t \u04bb\u0435\u04cf\u04cf\u043e", "shit hello"),
        ("ｍｏｒｏｎ 𝐢𝐝𝐢𝐨𝐭 ⓓⓤⓜⓑ ʟᴏꜱᴇʀ", "moron idiot dumb loser"),
        ("lósér mørøn d\u0336u\u0336m\u0336b\u0336", "loser moron dumb"),
        ("Ioser sIut heIIo", "loser slut hello"),
        ("1d10t's M0R0N l053r s1ut 5hit", "idiot 's moron loser slut shit"),
        ("$tup!d b!tch!! a$$ @sshole", "stupid bitch !! | ass asshole"),
        ("m*ron f**k fu** f#ck a**hole", "moron fuck fuck fuck asshole"),
        ("*m*ron*", "* moron *"),
        ("stuuuuupid loooooser goooood sooo", "stupid loser good so"),
        ("asssss offff", "ass off"),
        ("$tuuuup1d", "stupid"),
        ("an i d i o t !", "an idiot !"),
        ("a m.o.r.o.n. What", "a moron . | what"),
        ("D-U-M-B f_u_c_k", "dumb fuck"),
        ("m. o. r. o. n", "moron"),
        ("y o u a r e a n i d i o t", "you are an idiot"),
        ("u r a m o r o n", "u r a moron"),
        ("s t u p 1 d", "stupid"),
    ],
)
def test_disguises_are_undone(read, text, expected):
    assert read(text, "word") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("455,1337 455 4 5 5 $10b", "455,1337 455 4 5 5 $ 10b"),
        ("A55-H013", "a55 - h013"),
        ("🇦🇸🇸🇪", "🇦🇸 🇸🇪"),
        ("сор för thé", "сор för thé"),
        ("résumé café", "résumé café"),
        ("idiot!you", "idiot ! | you"),
        ("you*idiot", "you * idiot"),
        ("ho!!!*", "ho !!! | *"),
        ("**ass** a *slob*", "** ass ** a * slob *"),
        ("u r a b", "u r a b"),
        ("f*** sh*t", "f*** sh*t"),
        ("0nce zzzqq", "0nce zzzqq"),
    ],
)
def test_the_rest_is_left_alone(read, text, expected):
    assert read(text, "word") == expected


def test_the_written_layer_keeps_the_disguise(read):
    assert read("L0sers $tup!d i d i o t") == "L0sers $tup!d i d i o t"
    assert read("stuuupid", "stem") == read("stupid", "stem")


def test_disguises_can_be_left_on(read):
    annotator, _ = Annotator.fit(TextSettings(disguises=False), ["idiot"] * 9)
    assert read("1d10t i d i o t", "word", annotator) == "1d10t i d i o t"


def test_a_language_keeps_its_own_letters(read):
    texts = ["schon wurde fallen blöd Käse über"] * 99
    german, _ = Annotator.fit(TextSettings(language="de"), texts)
    assert read("schön würde fällen", "word", german) == "schön würde fällen"
    assert read("blöööd schón bl*d blod", "word", german) == "blöd schon blöd blod"


def test_latin_letters_in_another_script(read):
    russian, _ = Annotator.fit(TextSettings(language="ru"), ["идиот сука cop"] * 9)
    assert read("идиoт cука сор", "word", russian) == "идиот сука сор"


def test_random_words_come_back_from_each_disguise(read):
    generator = random.Random(0)
    words = ["".join(generator.sample("abcdeghkmnoprstu", 7)) for _ in range(300)]
    annotator, _ = Annotator.fit(TextSettings(), words * 3)
    for word in words:
        for disguised in (
            word.translate(str.maketrans("aeocp", "аеоср")),
            word.translate(str.maketrans("aeos", "@30$")),
            word[:3] + "*" + word[4:],
            word[:4] + word[3] * 4 + word[4:],
            " ".join(word),
        ):
            assert read(disguised, "word", annotator) == word


def test_a_mask_reads_as_the_word_that_training_text_disguises(read):
    texts = ["while " + " ".join(map(str, range(2000, 3000)))] * 20 + ["whole"] * 5
    assert read("wh*le", "word", Annotator.fit(TextSettings(), texts)[0]) == "while"
    assert read("wh*le", "word", Annotator.fit(TextSettings(), [*texts, "wh0le"])[0]) == "whole"


def test_a_mask_reads_as_a_swear_word_before_a_commoner_word(read):
    texts = ["cant " + " ".join(map(str, range(2000, 3000)))] * 20 + ["cunt"] * 2
    assert read("c*nt", "word", Annotator.fit(TextSettings(), texts)[0]) == "cunt"


def test_vietnamese_is_not_read_as_english(read):
    annotator, _ = Annotator.fit(TextSettings(), ["that than dumb loser"] * 9)
    assert read("thật Thần dụmb lốser", "word", annotator) == "thật thần dumb loser"
