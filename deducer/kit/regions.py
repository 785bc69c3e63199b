"""The inner rules of regions. These names may change between releases."""

from deducer.rules.regions.digits import NoRepeatInRegion, RegionDigits, RegionNeed
from deducer.rules.regions.division import APART, TOGETHER, WALLS, Division, SameRegion, add_walls
from deducer.rules.regions.equal_sizes import EqualSizes, Fragment
from deducer.rules.regions.partial import LinkingRoute, PartialRegion, PartialRegionSource
from deducer.rules.regions.reach import can_link, reach, vital

__all__ = [
    "APART",
    "TOGETHER",
    "WALLS",
    "Division",
    "EqualSizes",
    "Fragment",
    "LinkingRoute",
    "NoRepeatInRegion",
    "PartialRegion",
    "PartialRegionSource",
    "RegionDigits",
    "RegionNeed",
    "SameRegion",
    "add_walls",
    "can_link",
    "reach",
    "vital",
]
