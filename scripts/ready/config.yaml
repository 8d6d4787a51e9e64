# Each model gives only its highest sentence's score, and the stacker adds them up. So long as its
# coefficients are positive, no added sentence can lower a comment's score.
text: {longest_sentence: 28}

models:
  - group: word subsequences
    # build_ready.py fills in the classes, from words.yaml.
    features: {word_classes: {layer: stem, length: 3, window: 4, framed: true}}
    C: 10
    min_df: 5
    additive: true
    whole: false

  - group: stems
    features: {ngrams: {layer: stem, lengths: [1]}}
    weighting: naive_bayes
    additive: true
    whole: false

  - group: characters
    features: {characters: {lengths: [4, 5]}}
    min_df: 3
    additive: true
    whole: false

stacker: {kind: logistic}
