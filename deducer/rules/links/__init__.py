"""Links between places: bridges, diagonals, or the steps of open paths."""
