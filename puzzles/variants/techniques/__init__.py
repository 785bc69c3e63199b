"""Techniques for rarer Sudoku rules: X-sums, skyscrapers, indexers and region clues."""
