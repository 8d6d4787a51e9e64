# A dozen additive linear models under a small forest: for serving, and for millions of rows.
# Each gives two columns, the whole comment's score and its highest sentence's.
models:
  - group: stem subsequences
    features: {subsequences: {layer: stem, length: 2, window: 5, framed: true}}
    weighting: [presence, probability, tfidf, naive_bayes]
    C: 10
    additive: true

  - group: stems
    features: {ngrams: {layer: stem, lengths: [1]}}
    weighting: [presence, probability, tfidf, naive_bayes]
    additive: true

  - group: characters
    features: {characters: {lengths: [4, 5]}}
    weighting: [presence, probability, tfidf, naive_bayes]
    additive: true

  - {group: statistics, features: statistics, learner: direct}

stacker: {trees: 48, max_depth: 6}
