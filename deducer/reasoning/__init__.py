"""Techniques, what they deduce, and the steps that come of it."""
