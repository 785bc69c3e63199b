"""The shapes that a rule draws."""

from deducer.shapes import BARRED, HUES, Area, Caption, Edge, Jotting, Shade, Shape, Tone, hues_for

__all__ = [
    "BARRED",
    "HUES",
    "Area",
    "Caption",
    "Edge",
    "Jotting",
    "Shade",
    "Shape",
    "Tone",
    "hues_for",
]
