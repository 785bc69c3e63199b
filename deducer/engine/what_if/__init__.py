"""Supposing a fact, and following named steps from it."""
