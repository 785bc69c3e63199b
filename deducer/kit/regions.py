"""The inner rules of regions. These names may change between releases."""

from deducer.rules.regions.digits import NoRepeatInRegion
from deducer.rules.regions.division import WALLS, add_walls

__all__ = ["WALLS", "NoRepeatInRegion", "add_walls"]
