"""Cleaning, splitting and annotating text into a Corpus."""
