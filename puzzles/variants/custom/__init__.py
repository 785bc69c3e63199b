"""Rules that a puzzle file defines for itself: tables of pairs, state machines, patterns, sums and either-ors."""
