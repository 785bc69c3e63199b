"""Bits, boards, edges, words and the clock. Nothing here knows what a rule is."""
