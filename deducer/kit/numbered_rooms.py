"""The inner rules of numbered rooms. These names may change between releases."""

from deducer.rules.digits.numbered_room_cases import RoomCase, RoomCases
from deducer.rules.digits.numbered_rooms import DistinctTargets, NumberedRoom, add_numbered_rooms

__all__ = ["DistinctTargets", "NumberedRoom", "RoomCase", "RoomCases", "add_numbered_rooms"]
