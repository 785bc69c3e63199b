"""A shade that hangs together. Its techniques are named for land, and speak in the words of the genre."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from deducer.basics.bits import is_single, lowest_bit, union
from deducer.basics.board import Cell, Cells, around, beside, cells_in, components, connects, first_cell, flood, pinches
from deducer.basics.cache import remembered
from deducer.basics.words import are, named
from deducer.model.model import Model
from deducer.model.rule import Fault
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.cases import MOST_SIFTED, HasCases, trusted_cases
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.minimise import fewest
from deducer.reasoning.technique import technique
from deducer.rules.shading.connectivity import Connected, fenced_by
from deducer.rules.shading.patterns import ShadeRule

_LONGEST_PASSAGE = 4
_MOST_SHADINGS_REMEMBERED = 64
"""Each has a bitboard for every body, which is large."""


def _fence(rule: Connected, part: Cells, far: Cells) -> Cells:
    """The cells round a part that keep it from a far cell."""
    board = rule.terrain.board.all
    far_side = flood(far, board & ~part & ~beside(part))
    return beside(part) & beside(far_side) & board


def _parted(rule: Connected, one: Cells, other: Cells, fence: Cells) -> list[Fact]:
    return rule.terrain.are(one | other, rule.value) + rule.terrain.are(fence, 1 - rule.value)


def _nearest(cells: Cells, cell: Cell) -> Cell:
    return min(cells_in(cells), key=cell.distance)


@lru_cache(_MOST_SHADINGS_REMEMBERED)
def _bodies(cells: Cells) -> tuple[Cells, ...]:
    """Half of all suppositions leave the land as it was."""
    return tuple(components(cells))


@technique(on=Connected, difficulty=1.8)
def cut_off(rule: Connected, state: State) -> Iterator[Deduction]:
    """All land is connected, so a cell that the land cannot reach is water."""
    kind, barrier = rule.shade.area, rule.other
    known, possible = state.known(rule.terrain, rule.value), state.places(rule.terrain, rule.value)
    if not known or len(_bodies(possible)) == 1:
        return
    *parts, main = sorted(_bodies(possible), key=lambda part: (bool(part & known), part.bit_count()))
    for part in parts:
        here = first_cell(part & known or part)
        there = _nearest(main & known, here)
        fence = _fence(rule, part, there.bit)
        if part & known:
            yield broken(
                rule,
                facts=later(_parted, rule, here.bit, there.bit, fence),
                text=f"The {kind} at {here} is cut off from that at {there} {fenced_by(fence, barrier)}.",
            )
        else:
            yield Deduction(
                rule.terrain.are(part, 1 - rule.value),
                rules=[rule],
                facts=later(_parted, rule, 0, there.bit, fence),
                text=(
                    f"{are(part, 'cut off')} from the {kind} at {there} {fenced_by(fence, barrier)}, "
                    f"so {'it is' if is_single(part) else 'they are'} {barrier.noun}."
                ),
            )


@technique(on=Connected, difficulty=2.0, title="Only way to connect")
def land_must_connect(rule: Connected, state: State) -> Iterator[Deduction]:
    """If some land has one way to join the rest, that cell is land."""
    terrain, kind = rule.terrain, rule.shade.area
    known, unknown = state.known(terrain, rule.value), state.open(terrain)
    for part in _bodies(known):
        way = beside(part) & unknown
        if is_single(way) and part != known:
            gate = first_cell(way)
            here, there = _nearest(part, gate), _nearest(known ^ part, gate)
            yield Deduction(
                terrain.are(way, rule.value),
                rules=[rule],
                facts=_parted(rule, here.bit, there.bit, beside(part) & terrain.board.all & ~way),
                text=f"The {kind} at {here} can join the rest only through {gate}, so {rule.shade.are(gate.bit)}.",
            )


@remembered
def _is_only_link(gate: Cell, cells: Cells) -> bool:
    """Whether the cells fall apart without this one. Most are joined round it close by, which is quick to see."""
    rest = cells ^ gate.bit
    sides = beside(gate.bit) & rest
    return not connects(lowest_bit(sides), sides, rest)


def _gated(rule: Connected, gate: Cell, ends: tuple[Cells, Cells], fence: Cells) -> list[Fact]:
    here, there = (_nearest(cells, gate) for cells in ends)
    return _parted(rule, here.bit, there.bit, fence ^ gate.bit)


def _gate_told(rule: Connected, gate: Cell, ends: tuple[Cells, Cells], part: Cells) -> str:
    shade = rule.shade
    here, there = (_nearest(cells, gate) for cells in ends)
    on_the_border = cells_in(_fence(rule, part, there.bit) & rule.terrain.board.border)
    if len(on_the_border) < 2:
        return f"Every path from the {shade.area} at {here} to that at {there} passes {gate}, so it is {shade.noun}."
    across = "from {} to {}".format(*on_the_border) if len(on_the_border) == 2 else "from border to border"
    return (
        f"If {gate} were {rule.other.noun}, a chain of {rule.other.kind} {across} would part the "
        f"{shade.area} at {here} from that at {there}. So {shade.are(gate.bit)}."
    )


@technique(on=Connected, difficulty=3.0, title="Bridge")
def land_bridge(rule: Connected, state: State) -> Iterator[Deduction]:
    """If every path from some land to the rest passes one cell, however far off, that cell is land. So water may not
    close a wall from border to border, with land on both sides.
    """
    shade, board = rule.shade, rule.terrain.board
    known, possible = shade.known(state), shade.possible(state)
    if not known:
        return
    for gate in cells_in(pinches(possible) & state.open(rule.terrain)):
        if not _is_only_link(gate, possible):
            continue
        sides = [part for part in components(possible ^ gate.bit) if part & known and part & beside(gate.bit)]
        if len(sides) > 1:
            small, *_, large = sorted(sides, key=int.bit_count)
            fence = beside(small) & board.all
            ends = small & known, large & known
            yield Deduction(
                shade.at(gate.bit),
                rules=[rule],
                facts=later(_gated, rule, gate, ends, fence),
                text=later(_gate_told, rule, gate, ends, small),
            )


class Surroundings:
    """A connected shade, with all the other rules that it may run into."""

    def __init__(self, rule: Connected, model: Model) -> None:
        self.rule, self.variables = rule, model.variables


def _surroundings(model: Model) -> list[Surroundings]:
    is_wanted = any(isinstance(rule, ShadeRule | HasCases) for rule in model.rules)
    return [Surroundings(rule, model) for rule in model.rules_of(Connected) if is_wanted]


def _joined_only(rule: Connected, gates: Sequence[Deduction], state: State) -> str:
    """With two cells that depend on every gate, if there are such."""
    passage, possible = union(gate.conclusions[0].var.cells for gate in gates), rule.shade.possible(state)
    for gate in gates:
        here, there = (fact.var for fact in gate.facts[:2])
        if not any(flood(here.cells, possible ^ cell.bit) & there.cells for cell in cells_in(passage)):
            return f"the {rule.shade.area} at {here} joined to {there} only through {named(passage)}"
    return f"the {rule.shade.area} joined only through {named(passage)}"


def _blocked(rule: Connected, facts: Sequence[Fact], state: State) -> Fault | None:
    """How some facts break a rule at sight, once a few cells that the shade must then pass are filled."""
    lookahead = state.model.view(Lookahead)

    def fault_with(gates: Sequence[Deduction]) -> Fault | None:
        return lookahead.fault(state, [*facts, *(gate.conclusions[0] for gate in gates)])

    trial = state.knowing(facts)
    gates = list(land_bridge.find(rule, trial))
    if not gates or not fault_with(gates):
        return None
    gates = fewest(gates, lambda some: bool(fault_with(some)))
    fault = fault_with(gates) if 0 < len(gates) <= _LONGEST_PASSAGE else None
    if not fault:
        return None
    return Fault(
        [rule, *fault.rules],
        [*fault.facts, *filter(state.knows, (fact for gate in gates for fact in gate.facts))],
        f"leave {_joined_only(rule, gates, trial)}, where {rule.shade.kind} would {fault.would}",
    )


@technique(on=_surroundings, difficulty=5.2)
def blocked_way_out(subject: Surroundings, state: State) -> Iterator[Deduction]:
    """A cell may not leave the wall just one passage, if filling that passage breaks a rule at sight: it may make a
    2x2 block, pass a clue on too long a run, or shut in an island.

    Nor may one of the few ways to keep a clue or finish an island. What the other ways agree on is true.
    """
    rule, shade = subject.rule, subject.rule.shade
    board = rule.terrain.board.all
    obstacles = (board & ~shade.possible(state)) | around(board)
    for cell in cells_in(shade.open(state) & around(obstacles)):
        if fault := _blocked(rule, rule.other.at(cell.bit), state):
            text = f"If {cell} were {rule.other.noun}, that would {fault.would}. So {shade.are(cell.bit)}."
            yield Deduction(shade.at(cell.bit), rules=fault.rules, facts=fault.facts, text=text)
            return
    yield from _ways_that_block(rule, state)


def _ways_that_block(rule: Connected, state: State) -> Iterator[Deduction]:
    lookahead = state.model.view(Lookahead)

    def fault_of(facts: Sequence[Fact]) -> Fault | None:
        return lookahead.fault(state, facts) or _blocked(rule, facts, state)

    for cases in trusted_cases(state, MOST_SIFTED):
        found = list(cases.clashing(state, fault_of, 5.4))
        if found:
            yield from found
            return  # a person who finds one acts on it, and looking for the rest is slow
