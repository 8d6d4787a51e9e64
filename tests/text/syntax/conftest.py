import numpy as np
import pytest

from insult.core.arrays import owners
from insult.text.annotator import Annotator, TextSettings


@pytest.fixture(scope="session")
def annotator():
    return Annotator(TextSettings())


@pytest.fixture(scope="session")
def rows_of():
    """Each row's (tag, head within the row, relation), after checking that they form trees."""

    def read(backend, corpus):
        tags, heads, relations, tag_names, relation_names = backend.parse(corpus)
        assert (tags.dtype, heads.dtype, relations.dtype) == (np.uint8, np.int32, np.uint8)
        assert len(tags) == len(heads) == len(relations) == len(corpus.token_words)
        sentences = owners(corpus.sentence_starts)
        assert (sentences[heads] == sentences)[heads >= 0].all()
        ancestors = np.append(heads, -1)
        for _ in range(len(heads).bit_length()):
            ancestors = ancestors[ancestors]
        assert (ancestors == -1).all(), "a cycle"
        starts = corpus.row_token_starts.tolist()
        return [
            [
                (tag_names[tags[at]], max(heads[at] - begin, -1), relation_names[relations[at]])
                for at in range(begin, end)
            ]
            for begin, end in zip(starts, starts[1:], strict=False)
        ]

    return read
