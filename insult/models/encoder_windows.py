"""From a corpus to what an encoder reads: cleaned text, as overlapping windows of word pieces."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array, starts_of, take_runs
from insult.core.errors import import_extra
from insult.text.corpus import Corpus

OVERLAP_SHARE = 8  # Neighbours share an eighth of a window, so a short phrase is whole in one.


class Windows(NamedTuple):
    """Every row has at least one window, and a row's windows are of one length."""

    pieces: list[Array]  # int64 ids for each window, with the encoder's opening and closing marks
    row_starts: Array  # int64[rows + 1], into pieces

    def of_rows(self, rows: Array) -> "Windows":
        numbers, row_starts = take_runs(self.row_starts, rows)
        return Windows([self.pieces[number] for number in numbers], row_starts)

    def highest(self, logits: Array) -> Array:
        """float32[1, targets, rows]: each row's top score among [windows, targets]."""
        highest = np.maximum.reduceat(logits, self.row_starts[:-1])
        return np.ascontiguousarray(highest.T[None], np.float32)


def cleaned_texts(corpus: Corpus) -> list[str]:
    """Each row's cleaned tokens, with a space wherever the original had anything between two."""
    # Words keep their case, unless they were disguised: no encoder knows "1d10t".
    spellings = zip(corpus.words.written.tolist(), corpus.words.plain.tolist(), strict=True)
    words = [written if written.lower() == plain else plain for written, plain in spellings]
    numbers = corpus.token_words
    apart = np.ones(len(numbers), bool)
    apart[1:] = corpus.begins[1:] != corpus.ends[:-1]
    tokens = [
        " " + words[number] if spaced else words[number]
        for number, spaced in zip(numbers.tolist(), apart.tolist(), strict=True)
    ]
    rows = pairwise(corpus.row_token_starts.tolist())
    return ["".join(tokens[begin:end]).lstrip() for begin, end in rows]


class Splitter:
    """Cuts rows into windows of at most `window` pieces, given the bytes of a tokenizer.json."""

    def __init__(self, tokenizer: Array, window: int) -> None:
        tokenizers = import_extra("tokenizers", "onnx")
        self._tokenizer = tokenizers.Tokenizer.from_buffer(tokenizer.tobytes())
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # A comment's own "[SEP]" is only text.
        marked = self._tokenizer.encode("a")
        inner = np.flatnonzero(np.logical_not(marked.special_tokens_mask))
        self._opening, self._closing = marked.ids[: inner[0]], marked.ids[inner[-1] + 1 :]
        self._room = window - len(self._opening) - len(self._closing)

    def split(self, corpus: Corpus) -> Windows:
        pieces, counts = [], []
        for text in cleaned_texts(corpus):
            ids = self._tokenizer.encode(text, add_special_tokens=False).ids
            spans = window_spans(len(ids), self._room)
            counts.append(len(spans))
            for begin, end in spans:
                marked = self._opening + ids[begin:end] + self._closing
                pieces.append(np.array(marked or [0], np.int64))
        return Windows(pieces, starts_of(np.array(counts, np.int64)))


def window_spans(length: int, room: int) -> list[tuple[int, int]]:
    """The fewest overlapping spans of one size, at most `room`, that cover `length` pieces."""
    if length <= room:
        return [(0, length)]
    overlap = room // OVERLAP_SHARE
    count = -(-(length - overlap) // (room - overlap))
    size = overlap - (-(length - overlap) // count)
    begins = [number * (length - size) // (count - 1) for number in range(count)]
    return [(begin, begin + size) for begin in begins]
