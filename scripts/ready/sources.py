"""The public data sets as training rows, with the labels that people gave them."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from benchmarks.common import DATA, contest, labelled, table

from insult.core.arrays import Array
from insult.models.encoder_windows import cleaned_texts
from insult.stack.folds import copies_of, fingerprints
from insult.text.annotator import Annotator, TextSettings

SECOND_PERSON = re.compile(r"\b(you|your|youre|yours|yourself|u|ur|ya|yall)\b", re.IGNORECASE)
LONGEST_WIKIPEDIA_COMMENT = 700
LONGEST_TAUGHT = 250  # A transformer's time is better spent on many short rows.
JIGSAW_SLICES = (
    "detoxify_train",
    "fastbert_train_sample",
    "fastbert_val_sample",
    "hieunt_toxic_comments",
)

# Marks of where a row came from, which a model would take for evidence of its label.
_SOURCE_MARKS = re.compile(r"\[(USER|URL)\]|\bURL\b|\bRT\b|@\w+:?|https?://\S+")
_SENTENCE = re.compile(r"[^\s].*?(?:[.!?]+[\"')]*(?=\s)|$)", re.MULTILINE)
_WORD = re.compile(r"\b[a-z]{3,20}\b")
_AS_WRITTEN = Annotator(TextSettings(disguises=False))


class Source(NamedTuple):
    texts: list[str]
    insult: Array  # 0..1, NaN where nobody said
    toxic: Array

    @classmethod
    def of(
        cls, texts: Sequence[str], insult: Array | float = np.nan, toxic: Array | float = np.nan
    ) -> "Source":
        return cls(list(texts), np.zeros(len(texts)) + insult, np.zeros(len(texts)) + toxic)

    def where(self, kept: Sequence[bool] | Array) -> "Source":
        rows = np.flatnonzero(kept)
        return Source([self.texts[row] for row in rows], self.insult[rows], self.toxic[rows])


def prints_of(texts: Sequence[str]) -> Array:
    return fingerprints(_AS_WRITTEN.annotate(without_source_marks(texts)))


def unescaped(texts: Sequence[str]) -> list[str]:
    """The contest's comments without their extra quotes and backslashes."""
    return cleaned_texts(_AS_WRITTEN.annotate(texts))


def without_source_marks(texts: Sequence[str]) -> list[str]:
    return [" ".join(_SOURCE_MARKS.sub(" ", html.unescape(text)).split()) for text in texts]


def ordinary_traffic() -> tuple[list[str], list[str]]:
    """The clean Wikipedia comments: one half to set thresholds on, and one to report."""
    rows = labelled(table("wiki_context_toxicity/gn.csv"), "text", "label")
    clean = rows.take(np.flatnonzero(rows.labels == 0)).texts
    return clean[::2], clean[1::2]


def evaluation_prints() -> Array:
    columns = {
        "impermium/impermium_verification_labels.csv": "Comment",
        "olid/testset-levela.tsv": "tweet",
        "toxic_spans/tsd_test.csv": "text",
        "wiki_context_toxicity/gn.csv": "text",
        "hatecheck/test_suite_cases.csv": "test_case",
        "identity_templates/bias_madlibs_77k.csv": "Text",
    }
    return np.concatenate([prints_of(table(file).strings(text)) for file, text in columns.items()])


def _contest() -> Source:
    rows = contest("train").plus(contest("test"))
    return Source.of(rows.texts, rows.labels, np.where(rows.labels, 1, np.nan))


def _jigsaw() -> Source:
    """Its `insult` includes third parties, so only a 0 carries over."""
    parts = [
        labelled(table(f"jigsaw_slices/{name}.csv"), "comment_text", "toxic")
        for name in JIGSAW_SLICES
    ]
    files = [f"jigsaw_toxic_binary/text_comment_{number}.csv" for number in (1, 2)]
    rows = labelled(table(*files), "comment_text", "labels")
    for part in parts:
        rows = rows.plus(part)
    source = Source.of(rows.texts, np.where(rows.labels, np.nan, 0), rows.labels)
    return source.where([len(text) <= LONGEST_WIKIPEDIA_COMMENT for text in rows.texts])


def _toxic_spans() -> Source:
    """Every comment was picked as toxic, so rows are sentences: marked by most raters, or none."""
    raters, spans = table("toxic_spans/annotations.csv"), table("toxic_spans/spans.csv")
    comment_of = dict(zip(raters.strings("annotation"), raters.strings("comment_id"), strict=True))
    rater_count = Counter(comment_of.values())
    marks = defaultdict(list)
    for rater, start in zip(spans.strings("annotation"), spans.strings("start"), strict=True):
        if rater in comment_of and start.isdecimal():
            marks[comment_of[rater]].append((rater, int(start)))
    comments = table("toxic_spans/comments.csv")
    numbers, whole = comments.strings("comment_id"), comments.strings("comment_text")
    in_test = copies_of(
        prints_of(whole), prints_of(table("toxic_spans/tsd_test.csv").strings("text"))
    )
    texts, shares = [], []
    for row in np.flatnonzero(~in_test):
        for sentence in _SENTENCE.finditer(whole[row]):
            marking = {r for r, start in marks[numbers[row]] if start in range(*sentence.span())}
            texts.append(sentence[0])
            shares.append(len(marking) / max(rater_count[numbers[row]], 1))
    share = np.array(shares)
    return Source.of(texts, toxic=np.select([share > 0.5, share == 0], [1, 0], np.nan))


def _olid() -> Source:
    rows = labelled(table("olid/olid-training-v1.0.tsv"), "tweet", "subtask_a", "OFF")
    return Source.of(
        without_source_marks(rows.texts), np.where(rows.labels, np.nan, 0), rows.labels
    )


def _davidson() -> Source:
    """A fifth of the offensive tweets, to match the rest. Its raters over-flag one dialect."""
    rows = labelled(table("davidson/labeled_data.csv"), "tweet", "class", "2")
    clean = rows.labels == 1
    source = Source.of(without_source_marks(rows.texts), np.where(clean, 0, np.nan), ~clean)
    return source.where(clean | (np.arange(len(clean)) % 5 == 0))


def _edos() -> Source:
    """Sexism is neither of our labels, so only the teachers label these."""
    posts = table("edos/edos_labelled_aggregated.csv")
    source = Source.of(without_source_marks(posts.strings("text")))
    return source.where([split != "test" for split in posts.strings("split")])


def _everyday() -> Source:
    """Messages and web sentences that speak to someone, nearly all of them civilly."""
    [messages] = (DATA / "sms_spam").iterdir()
    texts = [line.partition("\t")[2] for line in messages.read_text("utf-8").splitlines()]
    treebank = (DATA / "ud_ewt/en_ewt-ud-train.conllu").read_text("utf-8")
    texts += re.findall(r"^# text = (.*)", treebank, re.MULTILINE)
    return Source.of([text for text in texts if SECOND_PERSON.search(text)])


READERS = {
    "contest": _contest,
    "toxic_spans": _toxic_spans,
    "jigsaw": _jigsaw,
    "edos": _edos,
    "davidson": _davidson,
    "everyday": _everyday,
    "olid": _olid,
}


def public_sources(left_out: Sequence[str] = ()) -> dict[str, Source]:
    """No text comes twice, and none is in an evaluation set."""
    taken, sources = evaluation_prints(), {}
    for name, read in READERS.items():
        source = read()
        prints = prints_of(source.texts)
        is_first = np.zeros(len(prints), bool)
        is_first[np.unique(prints, return_index=True)[1]] = True
        if name not in left_out:
            sources[name] = source.where(is_first & (prints != 0) & ~copies_of(prints, taken))
        taken = np.concatenate([taken, prints])
    return sources


def worth_teaching(source: Source) -> Array:
    """bool[rows]: the short rows that address someone, and a fifth of the other short ones."""
    addressing = np.array([bool(SECOND_PERSON.search(text)) for text in source.texts])
    short = np.array([len(text) <= LONGEST_TAUGHT for text in source.texts])
    return short & (addressing | (np.arange(len(short)) % 5 == 0))


def vocabulary(sources: dict[str, Source], fewest: int = 3) -> list[str]:
    """Words for the teachers to judge on their own: they know more of a rare one than its rows."""
    rows = (set(_WORD.findall(text.lower())) for s in sources.values() for text in s.texts)
    counts = Counter(word for row in rows for word in row)
    return sorted(word for word, count in counts.items() if count >= fewest)
