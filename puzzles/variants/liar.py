from deducer.catalog.genre import addon
from deducer.fields.base import Number
from deducer.model.model import Model
from deducer.puzzle import Puzzle
from deducer.rules.digits.layer import DIGIT_ADDONS
from deducer.rules.general.whole_clue import whole_clues
from deducer.rules.liars import Liars
from deducer.rules.shading.sightlines import COUNTING_ADDONS, Sightline

FALSE_CLUES = Number("false_clues", 0, 1)


@addon(COUNTING_ADDONS, FALSE_CLUES)
def false_clues(puzzle: Puzzle, model: Model) -> None:
    """Exactly one number is false. Its cell is still land, but does not see that many cells."""
    model.add(Liars(model.rules_of(Sightline)))


@addon(DIGIT_ADDONS, FALSE_CLUES)
def false_digit_clues(puzzle: Puzzle, model: Model) -> None:
    """Exactly one clue, other than a given digit, is false: what it says is untrue."""
    # Before any other add-on draws a lemma from the clues.
    model.when_complete.insert(0, _doubt_clues)


def _doubt_clues(model: Model) -> None:
    """A clue on which the genre's own rules are built stays true, as an outside clue of Twin Rooms does."""
    built_on = {parent.clue for rule in model.rules if rule.is_lemma for parent in rule.parents(model)}
    model.add(Liars(rule for rule in whole_clues(model) if rule.clue not in built_on))
