"""Techniques for rarer Sudoku rules: X-sums, indexers and region clues."""
