"""Tags and dependencies from a spaCy pipeline."""

from importlib.metadata import entry_points
from pathlib import Path

from insult.text.syntax.external import Contents, ExternalBackend, Parse

DEFAULT_MODEL = "en_core_web_sm"


class SpacyBackend(ExternalBackend):
    library = "spacy"
    how_to_install = f"python -m spacy download {DEFAULT_MODEL}"

    @classmethod
    def _installed_folder(cls, model: str | None) -> Path | None:
        # Given a name, `spacy.load` would import any installed package of that name and call it.
        for point in entry_points(group="spacy_models", name=model or DEFAULT_MODEL):
            if package := point.dist:
                return Path(str(package.locate_file(point.name)), f"{point.name}-{package.version}")
        return None

    def _load(self, folder: Path) -> Contents:
        from spacy.util import load_model_from_path

        unused = ["ner", "lemmatizer", "attribute_ruler", "senter"]
        self._pipeline = load_model_from_path(folder, exclude=unused)
        return Contents(
            files=[path for path in folder.rglob("[!.]*") if path.is_file()],
            tag_names=self._pipeline.get_pipe("tagger").labels,
            relation_names=[label.lower() for label in self._pipeline.get_pipe("parser").labels],
        )

    def _run(self, sentences: list[list[str]]) -> list[Parse]:
        from spacy.tokens import Doc

        # Outside a memory zone, spaCy keeps every new word for the life of the process.
        with self._pipeline.memory_zone():
            documents = [
                Doc(self._pipeline.vocab, words, sent_starts=[True] + [False] * (len(words) - 1))
                for words in sentences
            ]
            return [
                [
                    (word.tag_, 0 if word.head.i == word.i else word.head.i + 1, word.dep_.lower())
                    for word in document
                ]
                for document in self._pipeline.pipe(documents)
            ]
