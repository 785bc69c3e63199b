"""Rating many puzzles, on several processes or machines."""
