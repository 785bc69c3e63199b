"""Whether some more land and water would break a rule at sight, with no step in between."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deducer.basics.bits import union
from deducer.basics.board import Cells, around, beside, components, first_cell, flood
from deducer.basics.words import count, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.rules.shading.connectivity import Connected, NoCheckerboard
from deducer.rules.shading.layer import LAND, NAMES, WATER, Terrain
from deducer.rules.shading.sightlines import Sightline, least_seen, most_seen

from ..checkerboards import corner_blocks
from ..reach_border import seas


class Fault(NamedTuple):
    rules: Sequence[Rule]
    facts: list[Fact]
    would: str
    """As in `that would ...`."""


class Surroundings:
    """All the rules of a board of land and water."""

    def __init__(self, model: Model) -> None:
        self.terrain = model.layer(Terrain)
        self.clues = model.rules_of(Sightline)
        self._no_checkerboard, self._connected = model.rules_of(NoCheckerboard), model.rules_of(Connected)
        self._seas = seas(model)
        self.variables = [*self.terrain.vars.values(), *filter(None, (sea.rule.exempt for sea in self._seas))]

    def fault(self, state: State, land: Cells, water: Cells, *but: Sightline) -> Fault | None:
        """The plainest one, of any rule but the clues that the land and water come from."""
        all_land, all_water = state.known(self.terrain, LAND) | land, state.known(self.terrain, WATER) | water
        for faults in (
            self._checkerboards(state, all_land, all_water),
            self._miscounts(state, land, water, but),
            self._pools(state, all_land, all_water),
            self._islands(state, all_land, all_water),
        ):
            if fault := next(faults, None):
                return fault
        return None

    def _checkerboards(self, state: State, land: Cells, water: Cells) -> Iterator[Fault]:
        for rule in self._no_checkerboard:
            for cell, facing, flanks in corner_blocks(land, land, water):
                facts = self.terrain.known_in(cell.bit | facing.bit | flanks, state)
                yield Fault([rule], facts, f"make a checkerboard with the land at {named(cell.bit | facing.bit)}")

    def _miscounts(self, state: State, land: Cells, water: Cells, but: Sequence[Sightline]) -> Iterator[Fault]:
        for clue in self.clues:
            if clue.cross & (land | water) and clue not in but and state.model.trusts(clue, state):
                arms = clue.arms_with(state, land, water)
                if (least := 1 + least_seen(arms)) > clue.number:
                    facts = self.terrain.known_in(union(arm.seen for arm in arms), state)
                    yield Fault([clue], facts, f"let {clue} see {least} cells")
                elif (most := 1 + most_seen(arms)) < clue.number:
                    facts = self.terrain.known_in(union(arm.wall for arm in arms), state)
                    yield Fault([clue], facts, f"leave {clue} room for only {count(most, 'cell')}")

    def _pools(self, state: State, land: Cells, water: Cells) -> Iterator[Fault]:
        board = self.terrain.board
        wet = board.all & ~land
        for sea in self._seas:
            for pool in components(wet & ~flood(wet & board.border, wet)):
                if held := pool & water & ~sea.exempt(state):
                    captive = first_cell(held)
                    facts = self.terrain.known_in(beside(pool) | captive.bit, state) + sea.not_exempt(
                        captive.bit, state
                    )
                    yield Fault(sea.rules, facts, f"shut in water at {captive}{sea.remark(captive, state)}")
                elif sea.oasis and (held := pool & water) and (near := around(held & -held) & water):
                    facts = self.terrain.known_in(beside(pool) | held & -held | near & -near, state)
                    would = f"shut in water at {first_cell(held)} (no oasis, with water at {first_cell(near)})"
                    yield Fault(sea.rules, facts, would)

    def _islands(self, state: State, land: Cells, water: Cells) -> Iterator[Fault]:
        for rule in self._connected:
            known, barrier = (land, water) if rule.value == LAND else (water, land)
            parts = [part for part in components(self.terrain.board.all & ~barrier) if part & known]
            if len(parts) > 1:
                small, *_, large = sorted(parts, key=int.bit_count)
                here, there = first_cell(small & known), first_cell(large & known)
                facts = self.terrain.known_in(beside(small) & barrier | here.bit | there.bit, state)
                yield Fault([rule], facts, f"cut off the {NAMES[rule.value]} at {here}")


def surroundings(model: Model) -> list[Surroundings]:
    return [Surroundings(model)] if model.rules_of(Sightline) else []
