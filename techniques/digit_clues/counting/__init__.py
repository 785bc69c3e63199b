"""Counting digits, or kinds of digit, over houses and the clues that draw on them."""
