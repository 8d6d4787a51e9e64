"""Benchmarks. From scripts/, run one with `python -m benchmarks.NAME`."""
