"""The inner rules of false clues. These names may change between releases."""

from deducer.rules.liars import Liar, OneLie

__all__ = ["Liar", "OneLie"]
