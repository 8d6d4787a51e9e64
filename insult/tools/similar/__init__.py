"""The nearest stored texts, by TF-IDF cosine."""
