"""The words of the training text. It is learnt without labels, so every fold can share it."""

import re
from typing import Any

import numpy as np

from insult.core.arrays import Array, Arrays, owners, starts_of, take_runs
from insult.core.errors import InsultError
from insult.core.hashing import Strings, hash_strings
from insult.core.kernel import kernel
from insult.core.keytable import KeyTable, number_keys
from insult.text import characters as ch
from insult.text.scanner import Scan
from insult.text.settings import TextSettings
from insult.text.stemmers import stem_words
from insult.text.trie import LONGEST_WORD, NODE_COLUMNS, Known, fill_trie

MOST_WORDS = 60_000
FEWEST_ROWS = 2

# A letter that makes up this share of the text belongs to the language. English has none beyond
# ASCII, so it takes more: as much as when the text is really in another language.
_NATIVE_SHARE, _NATIVE_SHARE_IN_ENGLISH = 0.0005, 0.0025
_EVERYDAY_WORDS = 1000

# Disguises seen in training outweigh plain frequency once there are many more than this.
_PRIOR_DISGUISES = 500
_AMBIGUOUS = re.compile(r"[*#%∗＊]|(.)\1\1", re.IGNORECASE)
# English writers mask these, whether or not a small training set shows it.
_OFTEN_MASKED = """arse ass asshole bastard bitch cock crap cunt damn dick fag faggot fuck fucked
fucker fucking nigger piss prick pussy shit slut twat wanker whore""".split()


class Lexicon:
    """Lower-case words in order, each with the number of rows it was in and its stem's hash.

    Stemming is the slowest step, so any room left goes to rarer words, of which only the hashes
    (`rare`) are kept. Their stems follow the others in `stems`.
    """

    def __init__(
        self, words: Strings, counts: Array, rare: Array, stems: Array, native: Array
    ) -> None:
        self.words, self.counts, self.rare, self.stems = words, counts, rare, stems
        self.index = KeyTable.of(np.concatenate([words.hashes(), rare]))
        trie = np.zeros((len(words.chars) + 1, NODE_COLUMNS), np.int32)
        nodes = fill_trie(*words, counts, ch.tables()[0], trie)
        rank = min(_EVERYDAY_WORDS, len(counts) // 5)
        common = int(np.partition(counts, -rank - 1)[-rank - 1]) if len(counts) else 1
        self.known = Known(trie[:nodes], native, common, int(counts.sum()))

    @classmethod
    def of(cls, settings: TextSettings, counts: dict[str, int]) -> "Lexicon":
        spellings = sorted(word for word, count in counts.items() if count >= FEWEST_ROWS)
        rare = [word for word, count in counts.items() if count < FEWEST_ROWS]
        words = Strings.of(spellings)
        rows = np.array([counts[word] for word in spellings], np.int32)
        letters, numbers = np.unique(words.chars, return_inverse=True)
        uses = np.bincount(numbers, rows[owners(words.starts)])
        is_letter = ch.tables()[0][letters] & ch.KIND_BITS <= ch.CAPITAL
        share = _NATIVE_SHARE_IN_ENGLISH if settings.language == "english" else _NATIVE_SHARE
        native = letters[(letters >= 128) & is_letter & (uses >= share * uses.sum())]
        stems = hash_strings(stem_words(settings, spellings + rare))
        return cls(words, rows, hash_strings(rare), stems, native)

    @classmethod
    def learn(cls, settings: TextSettings, scanned: Scan) -> "Lexicon":
        """Keep the words that the most rows use."""
        chars, starts = scanned.written
        lowered = Strings(chars ^ (ch.tables()[0][chars] >> ch.LOWER_SHIFT), starts)
        numbers, keys = number_keys(lowered.hashes())
        rows = np.zeros(len(keys), np.int32)
        _count_rows(scanned.sentence_starts[scanned.row_starts], scanned.token_words, numbers, rows)
        example = np.empty(len(keys), np.int64)
        example[numbers] = np.arange(len(numbers))
        rows[np.diff(starts)[example] > LONGEST_WORD] = 0
        kept = np.flatnonzero(rows)
        kept = kept[np.lexsort((keys[kept], -rows[kept]))[:MOST_WORDS]]
        places, kept_starts = take_runs(starts, example[kept])
        spellings = Strings(lowered.chars[places], kept_starts).tolist()
        return cls.of(settings, dict(zip(spellings, rows[kept].tolist(), strict=True)))

    def favouring_disguised(self, settings: TextSettings, scanned: Scan) -> "Lexicon":
        """Raise the counts of the words that the training text disguises unambiguously.

        Writers mask the same few words that they disguise in other ways, so a "wh0le" or a
        "w h o l e" is better evidence of what "wh*le" means than how common "while" is.
        """
        disguised = np.flatnonzero(scanned.meant >= 0)
        places, starts = take_runs(scanned.written.starts, disguised)
        spellings = Strings(scanned.written.chars[places], starts).tolist()
        is_clear = np.array([not _AMBIGUOUS.search(word) for word in spellings], bool)
        votes = np.bincount(scanned.meant[disguised[is_clear]], minlength=len(self.counts))
        if settings.language == "english":
            votes += np.isin(self.words.hashes(), hash_strings(_OFTEN_MASKED))
        counts = self.counts + votes * self.known.total // (votes.sum() + _PRIOR_DISGUISES)
        return Lexicon(
            self.words, counts.astype(np.int32), self.rare, self.stems, self.known.native
        )

    def arrays(self) -> Arrays:
        return {
            "words": np.frombuffer(bytearray("".join(self.words.tolist()), "utf-8"), np.uint8),
            "lengths": np.diff(self.words.starts).astype(np.uint8),
            "counts": self.counts,
            "rare": self.rare,
            "stems": self.stems,
            "native": self.known.native,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        """Send the saved form, which is far smaller and comes back in writable arrays."""
        return Lexicon.restore, (self.arrays(),)

    @classmethod
    def restore(cls, arrays: Arrays) -> "Lexicon":
        chars = Strings.of([arrays["words"].tobytes().decode(errors="replace")]).chars
        lengths = arrays["lengths"].astype(np.uint8).ravel()
        counts = arrays["counts"].astype(np.int32).ravel()
        stems = arrays["stems"].astype(np.uint64).ravel()
        rare = arrays.get("rare", stems[:0]).astype(np.uint64).ravel()
        # Kernels don't check bounds, so a damaged file must not reach them.
        if not (
            len(lengths) == len(counts) == len(stems) - len(rare)
            and lengths.sum() == len(chars)
            and lengths.max(initial=0) <= LONGEST_WORD
            and counts.min(initial=1) > 0
            and rare.all()
        ):
            raise InsultError("The model's lexicon is damaged. Copy or train the model again.")
        words = Strings(chars, starts_of(lengths))
        return cls(words, counts, rare, stems, arrays["native"].astype(np.uint32).ravel())


@kernel
def _count_rows(row_starts: Array, token_words: Array, numbers: Array, rows: Array) -> None:
    """Add to `rows[n]` the count of rows with a word whose number in `numbers` is n."""
    last_row = np.zeros(len(rows), np.int32)
    for row in range(1, len(row_starts)):
        for token in range(row_starts[row - 1], row_starts[row]):
            number = numbers[token_words[token]]
            rows[number] += last_row[number] != row
            last_row[number] = row
