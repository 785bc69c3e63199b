"""How hard a puzzle is."""

from deducer.rating.card import GRADES, Rating
from deducer.rating.rater import rate, rating_of

__all__ = ["GRADES", "Rating", "rate", "rating_of"]
