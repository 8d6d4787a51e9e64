"""Train a tiny stanza model with stanza's own trainers: python toy_stanza.py UD_EWT_FOLDER OUT.

It exercises the real library with no download, and says nothing about stanza's accuracy.
"""

import json
import sys
import tempfile
from pathlib import Path

from stanza.models import parser, tagger

SMALL = """
    --shorthand en_ewt --lang en --no_pretrain --no_char --cpu --max_steps 150 --eval_interval 150
    --hidden_dim 32 --deep_biaff_hidden_dim 16 --num_layers 1 --word_emb_dim 24 --tag_emb_dim 8
    --dropout 0 --word_dropout 0.05 --lr 0.005 --save_name toy.pt
"""


def build(treebank, out):
    sentences = (treebank / "en_ewt-ud-train.conllu").read_text(encoding="utf-8").split("\n\n")
    short = [sentence for sentence in sentences if sentence.count("\n") < 18]
    with tempfile.TemporaryDirectory() as scratch:
        train, dev = Path(scratch, "train.conllu"), Path(scratch, "dev.conllu")
        train.write_text("\n\n".join(short[::4]) + "\n\n", encoding="utf-8")
        dev.write_text("\n\n".join(short[1::200]) + "\n\n", encoding="utf-8")
        for name, trainer, batch in (("pos", tagger, 32), ("depparse", parser, 300)):
            files = ["--train_file", train, "--eval_file", dev, "--save_dir", out / "en" / name]
            trainer.main([*SMALL.split(), *map(str, [*files, "--batch_size", batch])])
    models = {"tokenize": "toy", "pos": "toy", "lemma": "identity", "depparse": "toy"}
    english = {name: {model: {}} for name, model in models.items()}
    english |= {"lang_name": "English", "packages": {"default": models}}
    (out / "resources.json").write_text(json.dumps({"en": english}))


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
