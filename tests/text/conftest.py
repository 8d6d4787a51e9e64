import pytest

from insult.text.annotator import Annotator, TextSettings

COMMON = "you are a an so the is as of off and not i u r what go good where"
RARER = """idiot moron stupid loser fuck ass asshole shit shot bitch slut hole hello like dumb slob
cop resume cafe for"""


@pytest.fixture(scope="session")
def annotator():
    """An English annotator with a small lexicon."""
    rarest = " ".join(["looser god sh*t résumé café", *map(str, range(2000, 2150))])
    texts = [COMMON] * 200 + [RARER] * 60 + [rarest] * 4 + ["once"]
    return Annotator.fit(TextSettings(), texts)[0]


@pytest.fixture(scope="session")
def read(annotator):
    """A text's tokens in one layer, with | between sentences."""

    def read(text, layer="written", annotator=annotator):
        corpus = annotator.annotate([text])
        strings, numbers = corpus.spell(layer)
        starts = corpus.sentence_starts
        return " | ".join(
            " ".join(strings[number] for number in numbers[begin:end])
            for begin, end in zip(starts, starts[1:], strict=False)
        )

    return read
