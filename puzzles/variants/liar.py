from deducer.catalog.genre import addon
from deducer.fields.base import Number
from deducer.model.model import Model
from deducer.puzzle import Puzzle
from deducer.rules.liars import add_liar
from deducer.rules.shading.sightlines import COUNTING_ADDONS, Sightline

FALSE_CLUES = Number("false_clues", 0, 1)


@addon(COUNTING_ADDONS, FALSE_CLUES)
def false_clues(puzzle: Puzzle, model: Model) -> None:
    """Exactly one number is false. Its cell is still land, but does not see that many cells."""
    add_liar(model, model.rules_of(Sightline), negated=True)
