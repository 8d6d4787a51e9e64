"""Folds, stackers, calibration, the fitted model and its file."""
