"""What a person would suppose in a puzzle with twins. Most other suppositions rub out one mark and lead nowhere."""

from collections.abc import Sequence

from deducer.kit import Cells, State, Values, Var, beside
from deducer.kit.bits import bits, is_single, mask_of, union
from deducer.kit.numbered_rooms import NumberedRoom

from .twins import NO_TWINS, TwinRule

_FEW_POINTERS = 10
"""With more candidates than this left for the first digits and the ? clues, only those are supposed."""
_FEW_CANDIDATES = 3


class TwinSuppositions:
    def __init__(self, rule: TwinRule, rooms: Sequence[NumberedRoom]) -> None:
        self.rule = rule
        self.homes = rule.twins.homes
        self.pointers = {var for room in rooms for var in (room.pointer, room.unknown) if var}

    def worth_supposing(self, state: State, var: Var) -> Values:
        if var in self.pointers:
            return var.full
        if state.memo(TwinSuppositions._open_pointers, self) > _FEW_POINTERS:
            return 0
        if not var.layer:
            return var.full if self._is_telling_edge(state, var) else 0
        if state[var].bit_count() <= _FEW_CANDIDATES:
            return var.full
        if var.layer is not self.homes:
            return 0
        return mask_of(home for home in bits(state[var]) if state.known(self.homes, home) & beside(var.cells))

    def _is_telling_edge(self, state: State, edge: Var) -> bool:
        """An edge beside a twin region says no more than the home of its other cell."""
        with_twins = ~state.open(self.homes) & ~state.known(self.homes, NO_TWINS)
        return bool(edge.cells & state.memo(TwinSuppositions._begun, self)) and not edge.cells & with_twins

    def _open_pointers(self, state: State) -> int:
        """How many candidates they have between them."""
        return sum(state[var].bit_count() for var in self.pointers if state[var].bit_count() > 1)

    def _begun(self, state: State) -> Cells:
        """The cells of whose region something is known."""
        fragments = self.rule.division.known(state).apart.items()
        begun = union(cells for cells, apart in fragments if apart or not is_single(cells))
        return begun | state.known(self.homes, NO_TWINS)
