import json
import random
from dataclasses import dataclass
from functools import cache

import numpy as np
import pytest

from insult.cli.main import main
from insult.core.errors import InsultError
from insult.features.base import DenseExtractor
from insult.models.direct import Direct
from insult.reports.explanations import explanation_text, marked_pieces
from insult.stack import attribution
from insult.stack.config import Config, Member
from insult.stack.config_file import load_config
from insult.stack.dataset import Dataset
from insult.stack.explanation import Word
from insult.stack.labels import LabelColumn
from insult.stack.training import train
from insult.tables.reading import read_table

PLAIN = ["the", "garden", "river", "we", "saw", "train", "was", "late", "blue", "paper", "today"]
RUDE, FOUL = ["idiot", "moron"], ["crap", "damn"]
WORDS = {"features": {"ngrams": {"layer": "word", "lengths": [1]}}}
ROSTERS = {
    "fast": {"extends": "fast"},
    "language model": {"models": [{"learner": "language_model", "layer": "word"}]},
    "sentence level": {"models": [WORDS | {"level": "sentence"}]},
    "syntax": {"models": [{"features": {"dependencies": {"forms": ["stem", "head.stem stem"]}}}]},
}


def comments(count=600):
    draw = random.Random(0)
    texts = []
    for _ in range(count):
        words = draw.choices(PLAIN, k=draw.randint(1, 12))
        for kind in (RUDE, FOUL):
            if draw.random() < 0.3:
                words.insert(draw.randint(0, len(words)), draw.choice(kind))
        texts.append(" ".join(words) + draw.choice(["", "."]))
    return texts


TEXTS = comments()
RUDE_ROWS, FOUL_ROWS = np.array([[any(w in t for w in k) for t in TEXTS] for k in (RUDE, FOUL)])


def dataset(**others):
    values = np.array([RUDE_ROWS, FOUL_ROWS], np.float32)
    return Dataset(TEXTS, [LabelColumn("insult"), LabelColumn("foul")], values, **others)


@cache
def fitted(roster="fast"):
    return train(load_config(ROSTERS[roster], {"stacker.trees": 8}), dataset(), threads=1)


def marked(explanation):
    return [explanation.text[word.begin : word.end] for word in explanation.words]


@pytest.mark.parametrize("roster", ROSTERS)
def test_the_deciding_word_is_marked_and_a_clean_comment_has_no_marks(roster):
    model = fitted(roster)
    text = "The train was late. We saw the damn idiot today."
    assert marked(model.explain(text)) == ["idiot"]
    assert marked(model.explain(text, "foul")) == ["damn"]
    assert model.explain("The train was late. We saw the river.").words == []


@dataclass(frozen=True)
class ReadsRawText(DenseExtractor):
    def columns(self):
        return ["rude"]

    def extract(self, corpus):
        return np.array([[any(word in text for word in RUDE) for text in corpus.texts]], np.float32)


def test_a_plugin_with_no_word_features_is_explained():
    model = train(Config((Member("plugin", Direct(ReadsRawText())),)), dataset(), threads=1)
    # Deleting either of the two changes nothing, yet both drive the score.
    assert marked(model.explain("we saw the idiot and the moron today")) == ["idiot", "moron"]


def test_a_word_that_matters_only_in_context_is_marked():
    draw = random.Random(1)
    pairs = [draw.choice(["get lost", "get paper", "we lost", "we saw"]) for _ in TEXTS]
    texts = [f"{draw.choice(PLAIN)} {pair} {draw.choice(PLAIN)}" for pair in pairs]
    rows = Dataset(texts, [LabelColumn("rude")], np.float32([[p == "get lost" for p in pairs]]))
    config = load_config({"models": [{"features": {"ngrams": {"lengths": [2]}}}]})
    assert marked(train(config, rows, threads=1).explain("get lost today")) == ["get", "lost"]


def test_weights_equal_their_definition():
    model, text = fitted(), "we saw idiot today"
    whole, without, alone, empty = attribution.log_odds(
        model.score([text, "we saw today", "idiot", ""])
    )
    assert model.explain(text).words == [
        Word(7, 12, pytest.approx((whole - without + alone - empty) / 2))
    ]


def test_offsets_point_into_the_text_as_written():
    text = "<p>🙂 Café&nbsp;garden.</p> We saw the <b>1D1OT</b> today."
    explanation = fitted().explain(text)
    assert marked(explanation) == ["1D1OT"]
    assert json.loads(json.dumps(explanation.plain()))["words"][0]["text"] == "1D1OT"


def test_scores_match_scoring_and_ignore_the_batch():
    model, draw = fitted(), random.Random(2)
    pieces = [
        *PLAIN,
        *RUDE,
        ".",
        "!",
        "\n\n",
        "&amp;",
        "<br>",
        "🙂",
        "\u200b",
        "i d i o t",
        "ﬁ",
        "\0",
    ]
    texts = ["", " ", *(" ".join(draw.choices(pieces, k=draw.randint(1, 90))) for _ in range(80))]
    together = model.explain_many(texts)
    assert together == [model.explain(text) for text in texts]
    assert [e.score for e in together] == model.score(texts).tolist()
    assert [e.flag for e in together] == model.predict(texts)["insult_flag"].tolist()
    for explanation, all_labels in zip(together, model.sentence_scores(texts), strict=True):
        text, _, score, _, sentences, words = explanation
        assert (score, [s.score for s in sentences]) == (
            all_labels.whole[0],
            all_labels.scores[0].tolist(),
        )
        assert words == sorted(words)
        assert all(any(s.begin <= w.begin < w.end <= s.end for s in sentences) for w in words)
        assert "".join(marked_pieces(text, words, 0, len(text))) == text
    assert model.explain_many([]) == together[0].sentences == []


def test_a_sentence_scores_as_it_would_alone():
    sentences = ["The train was late.", "We saw the moron!"]
    found = fitted().explain(" ".join(sentences)).sentences
    assert [sentence.score for sentence in found] == pytest.approx(fitted().score(sentences))


@pytest.mark.parametrize("stop", ["", "."])
def test_the_text_scored_is_a_fixed_multiple_of_a_long_comment(stop, monkeypatch):
    model, draw, scored = fitted(), random.Random(3), []
    text = " ".join(f"{' '.join(draw.choices(PLAIN, k=9))} idiot{stop}" for _ in range(2000))
    annotate = model.annotator.annotate
    monkeypatch.setattr(
        model.annotator, "annotate", lambda texts, c: scored.extend(texts) or annotate(texts, c)
    )
    assert marked(model.explain(text)).count("idiot") > 1900
    assert sum(map(len, scored)) < (attribution.DELETIONS + 4) * len(text)


def test_passages_cover_each_sentence_in_short_equal_parts():
    starts = attribution.passage_starts(np.array([0, 0, 32, 65, 65, 66]))
    assert starts.tolist() == [0, 32, 48, 65, 66]


def test_the_predicted_class_is_explained():
    kinds = np.where(RUDE_ROWS, 2, np.where(FOUL_ROWS, 1, 0))
    label = LabelColumn("kind", ("clean", "foul", "rude"))
    rows = Dataset(TEXTS, [label], np.eye(3, dtype=np.float32)[:, kinds])
    model = train(load_config({"models": [WORDS]}), rows, threads=1)
    foul, rude = model.explain_many(["the damn train", "the idiot train"], "kind")
    assert (foul.label, foul.flag, marked(foul)) == (model.labels[1], True, ["damn"])
    assert (rude.label, marked(rude)) == (model.labels[2], ["idiot"])
    assert not model.explain("the damn train", model.labels[2]).flag


def test_a_score_that_comes_from_another_column_marks_no_words():
    authors = ["troll" if rude else "ann" for rude in RUDE_ROWS]
    config = load_config({"models": [{"learner": "context", "categories": ["author"]}]})
    model = train(config, dataset(columns={"author": authors}), threads=1)
    explanation = model.explain("We saw it. The river.", columns={"author": "troll"})
    assert (explanation.flag, len(explanation.sentences), explanation.words) == (True, 2, [])
    with pytest.raises(InsultError, match="author"):
        model.explain("We saw it.")


def test_mistaken_calls_are_refused():
    with pytest.raises(InsultError, match="explain_many"):
        fitted().explain(["a", "b"])
    with pytest.raises(InsultError, match="insult, foul"):
        fitted().explain("a", "spam")


def test_control_characters_reach_no_terminal():
    explanation = fitted().explain("the idiot \x1b]0;title\x07 was late")
    assert "the [[idiot]] \\x1b" in explanation_text(explanation, fitted())
    assert explanation_text(explanation, fitted(), colour=True).count("\x1b") == 2


def test_the_commands(tmp_path, capsys):
    model, source, out = (str(tmp_path / name) for name in ("m.insult", "in.txt", "out.csv"))
    fitted().save(model)
    assert main(["explain", "the damn idiot", "--model", model, "--label", "foul", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == fitted().explain("the damn idiot", "foul").plain()
    assert main(["explain", "the damn idiot", "--model", model]) == 0
    assert "the damn [[idiot]]" in capsys.readouterr().out

    (tmp_path / "in.txt").write_text("the damn idiot\nthe river\n")
    assert main(["predict", source, "--model", model, "--explain", "-o", out]) == 0
    table = read_table(out)
    assert table.strings("insult_words") == ["idiot", ""]
    assert table.strings("foul_marked") == ["the [[damn]] idiot", ""]
    assert json.loads(table.strings("insult_spans")[0])["words"][0][:2] == [9, 14]


def test_deleting_marked_words_beats_deleting_random_ones(data):
    from benchmarks.common import contest, fit_preset
    from benchmarks.explanations import versions_of

    rows = contest("train")
    model = fit_preset("fast", rows.take(np.arange(2000)))
    flagged = [e for e in model.explain_many(rows.texts[2000:3000]) if e.flag]
    written, deleted, control = (
        model.score(v).mean() for v in versions_of(model, flagged).values()
    )
    assert written - deleted > 3 * (written - control) > 0
