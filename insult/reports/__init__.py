"""Rendering only: terminal, JSON and HTML."""
