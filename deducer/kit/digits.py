"""The inner rules of digit grids. These names may change between releases."""

from deducer.rules.digits.houses import BOX_SHAPES
from deducer.rules.digits.layer import HIGHEST_IN_SETS
from deducer.rules.digits.numbered_room_cases import RoomCase, RoomCases
from deducer.rules.digits.numbered_rooms import DistinctTargets, NumberedRoom, add_numbered_rooms

__all__ = [
    "BOX_SHAPES",
    "HIGHEST_IN_SETS",
    "DistinctTargets",
    "NumberedRoom",
    "RoomCase",
    "RoomCases",
    "add_numbered_rooms",
]
