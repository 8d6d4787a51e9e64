# `full` and fine-tuned transformers: the highest accuracy. It needs the `torch` extra.
extends: full
models:
  - {group: encoders, learner: tuned_encoder, language: english, encoder: sentence-transformers/all-MiniLM-L6-v2}
  - {group: encoders, learner: tuned_encoder, language: english, encoder: unitary/toxic-bert, depth: 4}
  - {group: encoders, learner: tuned_encoder, language: other, encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
