from deducer.catalog.genre import addon
from deducer.fields.sides import Side
from deducer.model.model import Model
from deducer.puzzle import Puzzle
from deducer.rules.digits.layer import DIGIT_ADDONS
from deducer.rules.digits.numbered_rooms import add_numbered_rooms

from ._reading import counting_digits

SIDES = [Side(key, noun="numbered room") for key in ("top", "bottom", "left", "right")]


@addon(DIGIT_ADDONS, *SIDES)
def numbered_rooms(puzzle: Puzzle, model: Model) -> None:
    """A clue outside the grid is a numbered room: if the first digit seen from it is X, the X-th cell in that
    direction holds the clue's digit. A ? stands for any digit.
    """
    counting_digits(model, next(side.key for side in SIDES if puzzle[side]))
    add_numbered_rooms(model, {side: puzzle[side] for side in SIDES})
