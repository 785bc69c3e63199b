"""How hard a puzzle is."""

from deducer.batch.rate_many import rate_many
from deducer.rating.card import GRADES, Rating
from deducer.rating.rater import rate, rating_of

__all__ = ["GRADES", "Rating", "rate", "rate_many", "rating_of"]
