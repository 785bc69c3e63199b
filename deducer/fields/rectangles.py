"""Rooms that are rectangles by custom."""

from deducer.fields.clues import Rooms


class Rectangles(Rooms):
    """Any rooms are read, but only rectangles are generated."""


RECTANGLES = Rectangles()
