"""Part-of-speech tags and dependencies, from the built-in parser, spaCy or stanza."""

from typing import Protocol

from insult.core.arrays import Arrays
from insult.core.errors import InsultError
from insult.text.corpus import Corpus, Syntax

BACKENDS = ("builtin", "spacy", "stanza")


class Backend(Protocol):
    """Safe to share between threads and to pickle."""

    def parse(self, corpus: Corpus) -> Syntax:
        """Annotate the corpus's own tokens, each sentence without regard to the others."""

    def arrays(self) -> Arrays:
        """What a model file must keep in order to get the same annotations again."""


def open_backend(name: str, model: str | None = None, arrays: Arrays | None = None) -> Backend:
    """Open a back end afresh, or restore one from its saved `arrays`.

    Always pass `arrays` when `model` was read from a model file: they mark it as untrusted.
    """
    if name == "builtin":
        from insult.text.syntax.builtin import BuiltinBackend

        if model is not None:
            raise InsultError(
                f"syntax_model is {model!r}, but the built-in parser takes no model. "
                "Remove syntax_model, or set syntax to spacy or stanza."
            )
        return BuiltinBackend(arrays)
    if name == "spacy":
        from insult.text.syntax.spacy_backend import SpacyBackend

        return SpacyBackend.open(model, arrays)
    if name == "stanza":
        from insult.text.syntax.stanza_backend import StanzaBackend

        return StanzaBackend.open(model, arrays)
    raise InsultError(
        f"There is no syntax back end named {name!r}. Choose from: {', '.join(BACKENDS)}."
    )
