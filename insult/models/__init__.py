"""Base models, whose out-of-fold scores the stack combines."""
