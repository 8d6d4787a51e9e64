"""Stacked text classification, and a ready insult detector."""
