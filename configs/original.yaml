# The 110 columns of the 2012 entry, with its weightings and a plain random forest.
models:
  - group: stems
    features:
      - ngrams: {layer: stem, lengths: [[1], [1, 2]]}
      - ngrams: {layer: stem, lengths: [1, 2], ordered: false}
    weighting: probability
    learner: [logistic, ranking]

  - group: words
    features:
      - ngrams: {layer: word, lengths: [[1], [2], [1, 2]]}
      - ngrams: {layer: word, lengths: [1, 2], ordered: false}
    weighting: probability

  - {group: tags, features: {ngrams: {layer: tag, lengths: [1]}}, weighting: probability}
  - {group: tags, features: {ngrams: {layer: tag, lengths: [1, 2]}}, weighting: [probability, tf]}
  - {group: shapes, features: shapes, weighting: [probability, tf]}

  - group: stem subsequences
    features:
      - subsequences: {layer: stem, length: 2, window: [5, 6], ordered: [true, false]}
      - subsequences: {layer: stem, length: 3, window: [5, 6]}
      - subsequences: {layer: stem, length: 3, window: 5, ordered: false}
    weighting: probability
    min_df: 6  # the probability score keeps nothing rarer

  - group: tag subsequences
    features:
      - subsequences: {layer: tag, length: 2, window: [5, 6], ordered: [true, false]}
      - subsequences: {layer: tag, length: 3, window: [4, 5, 6]}
    weighting: probability

  - group: characters
    features: {characters: {lengths: [[3], [4]]}}
    weighting: [probability, tf]
    learner: [logistic, ranking]

  - group: characters, sentence level
    features: {characters: {lengths: [[2], [3], [4]]}}
    weighting: [probability, tf]
    learner: [logistic, ranking]
    level: sentence

  - group: mixed
    features:
      mixed:
        forms:
          - [stem tag]
          - [tag stem]
          - [stem tag, tag stem]
          - [stem tag tag]
          - [tag stem tag]
          - [tag tag stem]
          - [stem tag tag, tag stem tag, tag tag stem]
    weighting: probability

  - group: language models
    learner: language_model
    layer: [stem, tag]
    discount: 0.75
    level: [comment, sentence]

  - group: syntax
    features:
      dependencies:
        forms:
          - [head.stem stem]
          - [head.head.stem head.stem stem]
          - [relation stem]
          - [head.stem relation]
          - [relation head.stem stem]
          - [stem, head.stem stem]
          - [relation stem, head.stem relation]
          - [stem, head.stem stem, head.head.stem head.stem stem]
          - [head.tag tag]
          - [head.head.tag head.tag tag]
          - [relation tag, head.tag relation]
          - [relation head.tag tag]
          - [head.stem tag]
          - [head.tag stem]
          - [head.stem tag, head.tag stem]
          - [head.head.stem head.tag tag]
          - [head.head.tag head.stem tag]
          - [head.head.tag head.tag stem]
          - [relation head.stem tag, relation head.tag stem]
    weighting: probability

  - group: syntax
    features:
      dependencies:
        forms: [[head.stem stem], [relation stem], [head.stem relation], [stem, head.stem stem]]
    weighting: probability
    level: sentence

  - {group: statistics, features: statistics, learner: direct}

folds: {count: 4, repeats: 2}
stacker: {trees: 1000, max_depth: null, min_leaf: 1, max_features: 1, max_samples: 1, blend: 0}
