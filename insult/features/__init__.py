"""Feature extractors and weightings."""
