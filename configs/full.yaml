# The whole system: logistic, ranking, sentence-level and language models under a random forest.
# A list is a grid: an entry makes one model for each combination. Nothing is downloaded.
models:
  - group: stem subsequences
    features:
      - subsequences: {layer: stem, length: 2, window: [3, 6], framed: true}
      - subsequences: {layer: stem, length: 2, window: [3, 6], ordered: false}
    weighting: [probability, tfidf, naive_bayes]
    C: 10
  - group: stem subsequences
    features: {subsequences: {layer: stem, length: 3, window: 5, framed: true}}
    weighting: [probability, tfidf, naive_bayes]
    C: 10
    min_df: 3
  - group: stem subsequences
    features: {subsequences: {layer: stem, length: 2, window: 6, framed: true}}
    weighting: [presence, probability, tfidf, naive_bayes]
    C: 10
    additive: true

  - group: stems
    features: {ngrams: {layer: stem, lengths: [[1], [1, 2]]}}
    weighting: [presence, tf, tfidf, probability, mutual_information, naive_bayes]
  - group: stems
    features: {ngrams: {layer: stem, lengths: [[1], [1, 2]]}}
    weighting: [probability, tfidf, naive_bayes]
    learner: ranking

  - group: words
    features: {ngrams: {layer: word, lengths: [[1], [1, 2], [1, 2, 3]], framed: true}}
    weighting: [probability, tfidf, naive_bayes]

  - group: characters
    features: {characters: {lengths: [[2, 3], [4], [5, 6]]}}
    weighting: [presence, probability, tfidf, naive_bayes]
  - group: characters
    features: {characters: {lengths: [4]}}
    weighting: [probability, tfidf, naive_bayes]
    learner: ranking
  - group: characters
    features: {characters: {lengths: [4]}}
    weighting: [presence, probability, tfidf, naive_bayes]
    additive: true

  - group: shapes
    features: [{shapes: {lengths: [1, 2]}}, {ngrams: {layer: written, lengths: [1]}}]
    weighting: [probability, tfidf, naive_bayes]

  - group: tags
    features:
      - ngrams: {layer: tag, lengths: [[1], [1, 2, 3]]}
      - subsequences: {layer: tag, length: 2, window: 5, ordered: [true, false]}
    weighting: [probability, tfidf, naive_bayes]

  - group: mixed
    features:
      mixed:
        forms:
          - [stem tag]
          - [tag stem]
          - [stem, stem tag, tag stem]
          - [stem tag tag, tag stem tag, tag tag stem]
          - [stem stem tag, stem tag stem, tag stem stem]
    weighting: [probability, tfidf, naive_bayes]

  - group: syntax
    features:
      dependencies:
        forms:
          - [stem, head.stem stem]
          - [relation stem, head.stem relation]
          - [relation head.stem stem, head.head.stem head.stem stem]
          - [head.stem tag, head.tag stem]
          - [relation head.tag tag, head.head.tag head.tag tag]
          - [relation head.stem tag, relation head.tag stem]
          - [head.head.stem head.tag tag, head.head.tag head.stem tag, head.head.tag head.tag stem]
    weighting: [probability, tfidf, naive_bayes]

  - group: sentence level
    features:
      - characters: {lengths: [[3], [4, 5]]}
      - subsequences: {layer: stem, length: 2, window: 5}
      - dependencies: {forms: [stem, head.stem stem, relation stem]}
    weighting: [probability, tfidf, naive_bayes]
    level: sentence

  - {group: language models, learner: language_model, layer: [stem, tag], level: [comment, sentence]}
  - {group: statistics, features: statistics, learner: direct}
