"""Tags and dependencies from stanza's English models."""

from pathlib import Path

from insult.text.syntax.external import Contents, ExternalBackend, Parse


class StanzaBackend(ExternalBackend):
    library = "stanza"
    how_to_install = "python -c \"import stanza; stanza.download('en')\""

    @classmethod
    def _installed_folder(cls, model: str | None) -> Path | None:
        from stanza.resources.common import DEFAULT_MODEL_DIR

        return None if model else Path(DEFAULT_MODEL_DIR)

    def _load(self, folder: Path) -> Contents:
        from stanza import Pipeline

        self._pipeline = Pipeline(
            "en",
            dir=str(folder),
            processors="tokenize,pos,lemma,depparse",
            tokenize_pretokenized=True,
            download_method=None,
            use_gpu=False,
            logging_level="ERROR",
        )
        # Only the files in use: the folder is shared with other languages and processors.
        paths = [path for key, path in self._pipeline.config.items() if key.endswith("_path")]
        return Contents(
            files=[Path(path) for path in paths if Path(path).is_file()],
            tag_names=self._pipeline.processors["pos"].get_known_xpos(),
            relation_names=self._pipeline.processors["depparse"].get_known_relations(),
        )

    def _run(self, sentences: list[list[str]]) -> list[Parse]:
        return [
            [(word.xpos, word.head, word.deprel) for word in sentence.words]
            for sentence in self._pipeline(sentences).sentences
        ]
