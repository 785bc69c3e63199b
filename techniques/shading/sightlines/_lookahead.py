"""Clues that count what they see, with all the rules round them."""

from deducer.basics.board import Cells
from deducer.model.model import Model
from deducer.model.rule import Fault
from deducer.model.state import State
from deducer.reasoning.lookahead import Lookahead
from deducer.rules.shading.sightlines import Sightline


class Surroundings:
    def __init__(self, model: Model, clues: list[Sightline]) -> None:
        self.clues, self.terrain, self.variables = clues, clues[0].terrain, model.variables

    def fault(self, state: State, land: Cells, water: Cells, *but: Sightline) -> Fault | None:
        """The plainest one, of any rule but the clues that the land and water come from."""
        return state.model.view(Lookahead).fault(state, self.terrain.land(land) + self.terrain.water(water), *but)


def surroundings(model: Model) -> list[Surroundings]:
    by_layer = ([clue for clue in model.rules_of(Sightline) if clue.terrain is layer] for layer in model.layers)
    return [Surroundings(model, clues) for clues in by_layer if clues]
