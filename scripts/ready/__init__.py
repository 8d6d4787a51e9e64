"""The parts of build_ready.py."""
