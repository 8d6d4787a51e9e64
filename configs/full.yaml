# The whole system: logistic, ranking, sentence-level and language models under a random forest.
# A list is a grid: an entry makes one model for each combination. Nothing is downloaded.
models:
  - group: stem subsequences
    features:
      - subsequences: {layer: stem, length: 2, window: [3, 5], ordered: [true, false]}
    weighting: [probability, tfidf, naive_bayes]
  - group: stem subsequences
    features: {subsequences: {layer: stem, length: 3, window: 5}}
    weighting: [probability, tfidf, naive_bayes]
    min_df: 3

  - group: stems
    features: {ngrams: {layer: stem, lengths: [[1], [1, 2]]}}
    weighting: [probability, tfidf, naive_bayes, mutual_information]
    learner: [logistic, ranking]

  - group: words
    features: {ngrams: {layer: word, lengths: [[1], [1, 2], [1, 2, 3]]}}
    weighting: [probability, tfidf, naive_bayes]

  - group: characters
    features: {characters: {lengths: [[2, 3], [4], [3, 4, 5]]}}
    weighting: [probability, tfidf, naive_bayes]
    level: [comment, sentence]

  - group: statistics
    features: statistics
    learner: direct
