"""Techniques for crosses."""
