"""The keys of a puzzle file."""
