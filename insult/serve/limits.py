"""What a request may ask for. docs/serving.md states each of these."""

COMMENT_BYTES = 20 * 1024  # Perspective's own limit, in UTF-8
COMMENT_BODY_BYTES = 1 << 20

BATCH_TEXTS = 10_000
BATCH_TEXT_CHARACTERS = 100_000
BATCH_BODY_BYTES = 4 << 20

NESTING = 200  # fixed by pydantic's JSON parser
HEAD_BYTES = 64 * 1024
ARRIVAL_SECONDS = 60

# For each worker. Past these, an answer would come too late to be of use.
WAITING_COMMENTS = 1024
WAITING_BATCH_CHARACTERS = 16_000_000
