from deducer.kit import (
    CODE,
    DIGIT_ADDONS,
    Board,
    Digits,
    GridField,
    Model,
    Number,
    Puzzle,
    Side,
    add_code,
    genre,
    rows_and_columns,
)
from deducer.kit.numbered_rooms import add_numbered_rooms
from deducer.kit.regions import WALLS, Division, EqualSizes, SameRegion, add_walls

from .rules.by_digit import RegionsByDigit
from .rules.clues import RegionsWithoutTwins, Targets, TwinBalance, TwinCount
from .rules.regions import TwinRegions
from .rules.suppositions import TwinSuppositions
from .rules.twins import TwinRule, Twins

SIZE = Number("size", 4, 9, required=True)
SIDES = [Side(key, marks_stay=True, most=lambda board: board.rows) for key in ("top", "bottom", "left", "right")]
GRID = GridField(required=False, most=lambda board: board.rows, noun="digit")


def _size(puzzle: Puzzle) -> dict[str, str]:
    size = puzzle[SIZE]
    return {"NxN": f"{size}x{size}", "N": str(size)}


@genre(SIZE, *SIDES, WALLS, GRID, CODE, credit="Invented by Agent, 2022.", takes=[DIGIT_ADDONS], blanks=_size)
def twin_rooms(puzzle: Puzzle) -> Model:
    """Fill the NxN grid so that every row and column holds 1 to N once each, and divide it into N connected regions
    of N cells. If the first digit seen from an outside clue is X, the clue points at the X-th cell in that direction
    and equals its digit; a ? points in the same way. The cells pointed at are the twins, and no two clues point at
    the same cell. A cell is a twin exactly when its digit repeats in its region. Twins of one digit lie in one
    region, and a region has at most one twin digit. A wall lies between two regions.
    """
    size = puzzle[SIZE]
    model = Model(Board(size, size))
    digits, division = Digits(model, puzzle[GRID]), Division(model, size)
    equal_sizes = EqualSizes(division)
    model.add(*rows_and_columns(digits), equal_sizes)
    add_walls(model, division, puzzle[WALLS])
    rooms = tuple(add_numbered_rooms(model, {side: puzzle[side] for side in SIDES}))
    twins = Twins(model, digits)
    rule = TwinRule(digits, division, twins)
    targets, count, untwinned = Targets(twins, rooms), TwinCount(twins, rooms), RegionsWithoutTwins(rule)
    twin_regions = TwinRegions(rule, targets, equal_sizes, untwinned)
    model.add(rule, targets, count, untwinned, TwinBalance(rule), twin_regions)
    restated = rule, equal_sizes, model.rule(SameRegion), untwinned, twin_regions
    model.restatement = RegionsByDigit(rule, rooms, restated)
    suppositions = TwinSuppositions(rule, rooms)
    model.worth_supposing.update(dict.fromkeys(model.variables, suppositions.worth_supposing))
    add_code(model, puzzle[CODE], digits.digit)
    return model
