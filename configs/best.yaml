# `full` and a fine-tuned transformer: the highest accuracy. It needs the `torch` extra.
extends: full
models:
  - group: encoders
    learner: tuned_encoder
    language: english
    encoder: sentence-transformers/all-MiniLM-L12-v2
  - group: encoders
    learner: tuned_encoder
    language: other
    encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

# The encoder is one column in 171, which a fifth of them would seldom include.
stacker: {max_features: 0.6}
