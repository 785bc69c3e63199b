"""The ladder: named techniques, then the shortest what-if, then search."""
