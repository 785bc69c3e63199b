"""The limits of digit grids. These names may change between releases."""

from deducer.rules.digits.houses import BOX_SHAPES
from deducer.rules.digits.layer import HIGHEST_IN_SETS

__all__ = ["BOX_SHAPES", "HIGHEST_IN_SETS"]
