"""The parts that sentences are made of."""

from deducer.basics.words import WAY, agree, are, capital, count, listed, named, numbers, plain, pointed_at, some

__all__ = ["WAY", "agree", "are", "capital", "count", "listed", "named", "numbers", "plain", "pointed_at", "some"]
