"""Rules about what digits add up to."""
