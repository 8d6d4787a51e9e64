"""Tuning, distillation, rules, similarity and matching."""
