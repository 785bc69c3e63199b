"""Rules about a digit in each cell."""
