import random

import pytest
from nltk.tokenize import TreebankWordTokenizer

from insult.text.annotator import Annotator, TextSettings


def test_the_write_ups_example(read):
    text = "I really don't understand your point."
    assert read(text, "stem") == "i realli do n't understand your point ."


def test_ordinary_sentences_split_as_nltks_treebank_tokenizer_does(read):
    words = """you The dog don't can't won't I'm she's we've they'll he'd YOU'RE Isn't dogs' o'clock
    3.14 1,000 10:30 $5 50% (aside) [note] well, so; thus: Mr. U.S. e.g. e-mail -- café""".split()
    generator, treebank = random.Random(0), TreebankWordTokenizer()
    for _ in range(500):
        sentence = " ".join(generator.choices(words, k=8)) + " end" + generator.choice(".?!")
        assert read(sentence).split() == treebank.tokenize(sentence)


@pytest.mark.parametrize(
    ("text", "ours", "nltks"),
    [
        ("well-known", "well - known", "well-known"),
        ("and/or", "and / or", "and/or"),
        ("what?!!", "what ?!!", "what ? ! !"),
        ('say "so"', 'say " so "', "say `` so ''"),
        ("cannot gonna", "cannot gonna", "can not gon na"),
        ("don’t", "do n't", "don’t"),
        ("@ann www.x.org", "<user> <link>", "@ ann www.x.org"),
    ],
)
def test_deliberate_differences_from_nltk(read, text, ours, nltks):
    assert read(text) == ours
    assert " ".join(TreebankWordTokenizer().tokenize(text)) == nltks


def test_agreement_with_the_web_treebank(data):
    conllu = (data / "ud_ewt" / "en_ewt-ud-dev.conllu").read_text(encoding="utf-8")
    texts, gold = [], set()
    for line in conllu.splitlines():
        if line.startswith("# text = "):
            texts.append(line.removeprefix("# text = "))
            end = 0
        elif line.split("\t")[0].isdigit():
            form = line.split("\t")[1]
            begin = texts[-1].index(form, end)
            end = begin + len(form)
            gold.add((len(texts) - 1, begin, end))
    corpus = Annotator(TextSettings()).annotate(texts)
    starts = corpus.row_token_starts
    ours = {
        (row, corpus.begins[token], corpus.ends[token])
        for row in range(len(texts))
        for token in range(starts[row], starts[row + 1])
    }
    assert 2 * len(ours & gold) / (len(ours) + len(gold)) > 0.97


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One. two! Three?Four", "One . | two ! | Three ? | Four"),
        ("Mr. Li met J. Doe of the U.S. army.", "Mr. Li met J. Doe of the U.S. army ."),
        ('He said "Go." (Really.) Fine', 'He said " Go . " | ( Really . ) | Fine'),
        ("wait... what... No", "wait ... what ... | No"),
        ("see cnn.com now", "see cnn . com now"),
        ("a wrapped\nline\nNew\n\nthird", "a wrapped line | New | third"),
        ("\n\n. So", ". | So"),
        ("你好。再见", "你 好 。 | 再 见"),
        ("Привет, мир! مرحبا नमस्ते 안녕", "Привет , мир ! | مرحبا नमस्ते 안녕"),
        ("ก่a", "ก่ a"),
        ("ok👍🏽👍👨‍👩‍👧🇩🇪🇫🇷❤️", "ok 👍🏽 👍 👨‍👩‍👧 🇩🇪 🇫🇷 ❤"),
        ("(https://a.org/b?c=d), www.a.org.", "( <link> ) , <link> ."),
        ("@ann_1: me@home @", "<user> : me @ home @"),
        ("shouldn't've n't", "should n't 've n't"),
        ("", ""),
    ],
)
def test_tokens_and_sentences(read, text, expected):
    assert read(text) == expected


def test_other_languages_have_no_english_clitics(read):
    french = Annotator(TextSettings(language="fr"))
    assert read("l'idiot qu'il n'y", annotator=french) == "l' idiot qu' il n' y"
