"""Turning shapes and steps into something to look at."""
