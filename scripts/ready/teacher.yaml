# `best`'s encoder on its own. The rest of `best` would teach a student what it already knows.
models:
  - {group: encoders, learner: tuned_encoder, language: english, encoder: sentence-transformers/all-MiniLM-L12-v2}
stacker: {blend: 1}
