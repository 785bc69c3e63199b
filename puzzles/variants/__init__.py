"""Twists that add keys to a genre, such as thermometers or a false clue."""
