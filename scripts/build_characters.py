"""Rebuild the text layer's frozen tables, insult/text/characters.npy and names.npy.

Unicode's properties come from `regex` and `unicodedata`, its confusables from
`confusable-homoglyphs`, and HTML's entities from `html`. New tables change saved models' scores:
raise TEXT_VERSION with them.
"""

import re
import sys
import unicodedata
from html.entities import html5
from string import ascii_letters

import numpy as np
import regex
from confusable_homoglyphs.confusables import confusables_data

from insult.core.hashing import hash_strings
from insult.text import characters as ch

EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))

# A later pattern overrides an earlier one. What none matches is a SYMBOL.
KINDS = [
    (ch.EMOJI, r"[\p{Extended_Pictographic}]"),
    (ch.SMALL, r"[\p{Alphabetic}--\p{Emoji}]"),
    (ch.CAPITAL, r"[[\p{Uppercase}\p{Lt}]--\p{Emoji}]"),
    (ch.DIGIT, r"\p{Nd}"),
    # Scripts written without spaces are read a character at a time.
    (ch.IDEOGRAPH, r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}ー]&&\p{Alphabetic}]"),
    (ch.MARK, r"\p{M}"),
    (ch.FLAG_HALF, r"\p{Regional_Indicator}"),
    (ch.STOP, r"[\p{Sentence_Terminal}…]"),
    (ch.CLOSER, r"[\p{Pe}\p{Pf}\"']"),
    (ch.INVISIBLE, r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}]"),
    (ch.JOINER, r"[\u200d\U000e0020-\U000e007f\p{Emoji_Modifier}]"),
    (ch.SPACE, r"[\p{White_Space}\u2800]"),
    (ch.NEWLINE, r"[\n\v\f\x85\u2028\u2029]"),
]
FLAGS = [
    (ch.NOT_LATIN, r"[\p{L}--[\p{Latin}\p{Common}]]"),
    (ch.MASK, r"[*#%∗＊]"),
    (ch.SEPARATOR, r"[ .\-_*/,~·•\xa0]"),
    (ch.NEEDS_CLEANING, r"[[^ -~]\\&<]"),
]
STAND_INS = dict(zip("01345789$@!|+€£¢¡", "oieastbgsaiitelci", strict=True))
LETTER_NAME = re.compile(
    r"LATIN (?:(?:SMALL|CAPITAL) LETTER|LETTER SMALL CAPITAL) (?:DOTLESS )?([A-Z])( WITH .*)?$"
)

INLINE_TAGS = """a abbr acronym b bdi bdo big cite code del dfn em font i ins kbd mark q s samp
small span strike strong sub sup time tt u var wbr"""
BLOCK_TAGS = """address article aside blockquote body br caption center dd details div dl dt embed
figcaption figure footer h1 h2 h3 h4 h5 h6 head header hr html iframe img li link meta nav object ol
p param pre script section style summary table tbody td tfoot th thead title tr ul"""
WORD_LISTS = {
    ch.ABBREVIATION: "mr mrs ms dr prof st jr sr vs gov sen rev lt sgt inc ltd corp",
    # The English Web Treebank splits at a hyphen unless it follows one of these.
    ch.PREFIX: "e anti bi co counter de ex inter mid mis non post pre pro re semi sub un",
    ch.CLITIC: "s m d re ve ll",
    ch.SCHEME: "http https ftp www",
}


def matching(pattern: str) -> list[int]:
    return [ord(char) for char in regex.findall(pattern, EVERY_CHARACTER, flags=regex.VERSION1)]


def latin_base(char: str) -> tuple[str, bool] | None:
    """The letter a-z that this is a form of, and whether the form is an accented one."""
    base, *rest = unicodedata.normalize("NFKD", char)
    if base in ascii_letters and all(map(unicodedata.combining, rest)):
        return base.lower(), bool(rest)
    if found := LETTER_NAME.search(unicodedata.name(char, "")):
        return found[1].lower(), bool(found[2])
    return None


def look_alike(char: str) -> str | None:
    """The letter a-z that a character can pass for."""
    if stand_in := STAND_INS.get(unicodedata.normalize("NFKC", char)):
        return stand_in
    if base := latin_base(char):
        return base[0]
    if char.isalpha():
        for form in (char, char.upper(), unicodedata.normalize("NFD", char)[0]):
            for other in confusables_data.get(form, []):
                if len(other["c"]) == 1 and (base := latin_base(other["c"])):
                    return base[0]
    return None


def character_table() -> np.ndarray:
    table = np.full(len(EVERY_CHARACTER), ch.SYMBOL, np.uint32)
    for kind, pattern in KINDS:
        table[matching(pattern)] = kind
    candidates = np.flatnonzero(table <= ch.DIGIT).tolist() + list(map(ord, STAND_INS))
    for code in candidates:
        char = chr(code)
        table[code] |= (code ^ ord(char.lower()[0])) << ch.LOWER_SHIFT
        if letter := look_alike(char):
            table[code] |= (ord(letter) - ord("a") + 1) << ch.LOOK_SHIFT
        if (base := latin_base(char)) and base[1]:
            table[code] |= ch.ACCENTED
    for flag, pattern in FLAGS:
        table[matching(pattern)] |= flag
    return table


def name_table() -> np.ndarray:
    values = {
        (ch.ENTITY, name[:-1]): ord(text)
        for name, text in html5.items()
        if name.endswith(";") and len(text) == 1
    }
    for char in EVERY_CHARACTER:
        parts = unicodedata.decomposition(char).split()
        if len(parts) == 2 and not parts[0].startswith("<"):
            pair = "".join(chr(int(part, 16)) for part in parts)
            if unicodedata.normalize("NFC", pair) == char:
                values[ch.COMPOSED, pair] = ord(char)
    values |= {(ch.TAG, name): ch.INLINE_TAG for name in INLINE_TAGS.split()}
    values |= {(ch.TAG, name): ch.BLOCK_TAG for name in BLOCK_TAGS.split()}
    values |= {(group, name): 1 for group, names in WORD_LISTS.items() for name in names.split()}
    keys = hash_strings([chr(group) + name for group, name in values]) & ~ch.VALUE_BITS
    return np.sort(keys | np.array(list(values.values()), np.uint64))


def main() -> None:
    table = character_table()
    starts = np.flatnonzero(np.r_[True, table[1:] != table[:-1]])
    lengths = np.diff(starts, append=len(table))
    np.save(ch.CHARACTERS_FILE, np.array([table[starts], lengths], np.uint32))
    np.save(ch.NAMES_FILE, name_table())


if __name__ == "__main__":
    main()
