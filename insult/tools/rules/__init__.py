"""Readable rules, learnt as concepts of the description logic EL."""
