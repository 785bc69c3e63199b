"""Doing work once. These names may change between releases."""

from deducer.basics.cache import remembered
from deducer.model.recall import Recall

__all__ = ["Recall", "remembered"]
