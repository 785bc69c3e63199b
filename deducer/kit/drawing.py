"""The shapes that a rule draws."""

from deducer.shapes import HUES, Caption, Edge, Jotting, Shade, Shape, Tone

__all__ = ["HUES", "Caption", "Edge", "Jotting", "Shade", "Shape", "Tone"]
