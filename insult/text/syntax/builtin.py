"""The tagger and parser that ship in the package."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from insult.core.arrays import Array, Arrays, unnest
from insult.core.errors import InsultError
from insult.text.corpus import Corpus, Syntax
from insult.text.syntax import parser, tagger
from insult.text.syntax.classifier import NEVER, TEMPLATE_WIDTH, Classifier

WEIGHTS_FILE = Path(__file__).with_name("english.safetensors")


class BuiltinBackend:
    """Weights, feature templates and label names are all in the arrays; by default, the shipped."""

    def __init__(self, arrays: Arrays | None = None) -> None:
        self._arrays = arrays = load_file(WEIGHTS_FILE) if arrays is None else arrays
        try:
            self._word_templates = arrays["word_templates"]
            self._tag_names = _unpack_names(arrays["tag_names"])
            self._relation_names = _unpack_names(arrays["relation_names"])
            self._tagger, self._mover, self._left, self._right = (
                Classifier(**unnest(name, arrays)) for name in ("tagger", "mover", "left", "right")
            )
            sound = self._is_sound()
        except (KeyError, TypeError, ValueError):
            sound = False
        if not sound:
            raise InsultError(
                "The weights of the built-in tagger and parser are missing or damaged. "
                "Copy the model file again, or retrain it."
            )

    def _is_sound(self) -> bool:
        """Kernels check no bounds, so arrays from a file are checked here."""
        return (
            _templates_fit(self._word_templates, tagger.WORD_ATOMS)
            and _classifier_fits(self._tagger, tagger.CONTEXT_ATOMS)
            and all(_classifier_fits(each, parser.ATOMS) for each in self._parsers)
            and len(self._mover.bias) == parser.MOVES
            and len(self._left.bias) == len(self._right.bias)
            and _all_named(self._tagger, self._tag_names)
            and _all_named(self._left, self._relation_names)
            and _all_named(self._right, self._relation_names)
        )

    @property
    def _parsers(self) -> tuple[Classifier, Classifier, Classifier]:
        return self._mover, self._left, self._right

    def parse(self, corpus: Corpus) -> Syntax:
        starts = corpus.sentence_starts
        word_atoms = tagger.describe_words(corpus.words)
        tags = tagger.tag(
            word_atoms, corpus.token_words, starts, self._word_templates, self._tagger
        )
        heads, relations = parser.parse(corpus.layer("word"), tags, starts, *self._parsers)
        return Syntax(tags, heads, relations, self._tag_names, self._relation_names)

    def arrays(self) -> Arrays:
        return dict(self._arrays)

    def __reduce__(self) -> tuple[type, tuple[Arrays]]:
        return BuiltinBackend, (self._arrays,)


def pack_names(names: Sequence[str]) -> Array:
    return np.frombuffer(bytearray(" ".join(names), "utf-8"), np.uint8)


def _unpack_names(packed: Array) -> tuple[str, ...]:
    return tuple(packed.astype(np.uint8, casting="no").tobytes().decode().split())


def _templates_fit(templates: Array, atom_names: Sequence[str]) -> bool:
    return (
        templates.dtype == np.uint8
        and templates.shape[1:] == (TEMPLATE_WIDTH,)
        and templates.max() < len(atom_names)
    )


def _classifier_fits(classifier: Classifier, atom_names: Sequence[str]) -> bool:
    templates, weights, bias = classifier
    return (
        _templates_fit(templates, atom_names)
        and (weights.dtype, weights.ndim, bias.dtype, bias.ndim) == (np.int8, 1, np.int16, 1)
        and 0 < len(bias) < len(weights)
    )


def _all_named(classifier: Classifier, names: Sequence[str]) -> bool:
    return bool((classifier.bias[len(names) :] == NEVER).all())
