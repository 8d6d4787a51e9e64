# `full` on the standard tools: stanza's parses, nltk's stemmer and kenlm's scoring.
# It needs the stanza and kenlm extras, and stanza's English models (docs/syntax.md).
extends: full
text: {syntax: stanza, stemmer: nltk-snowball}
set:
  models.engine: kenlm
  models.orders: [2, 3, 4, 5, 6]  # kenlm's default build stops at 6
