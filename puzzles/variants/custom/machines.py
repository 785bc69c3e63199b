"""State machines that read the digits along a line."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property

from attrs import frozen

from deducer.basics.bits import bits, mask_of, union
from deducer.errors import PuzzleError
from deducer.fields.base import Items, table, whole_number
from deducer.model.cnf import Cnf
from deducer.model.variables import Json, Values
from deducer.rules.general.along import MOST_MEMORIES, Along

from .notation import BREAK, as_links, digit_of, links_in, list_of, name_of

MOST_STATES = 4096
AT_A_BREAK = 99
"""The symbol that a machine reads between two stretches. It is no digit."""
States = int
"""A set of states, as a bitmask."""
Layer = dict[int, dict[int, int]]
"""From each node before a cell, and the cell's digit, to a node after it."""


@frozen(cache_hash=True, slots=False)
class Machine:
    """It accepts a line if some of its moves lead from a `start` state, digit by digit, to an `accept` state."""

    name: str
    start: States
    accept: States
    moves: tuple[tuple[tuple[int, States], ...], ...]
    """For each state, its symbols with the states that each leads to."""

    @staticmethod
    def read(raw: Json) -> "Machine":
        entries = table(raw, ["name", "start", "accept", "moves"])
        texts = list_of(entries["moves"], "moves, with an entry for each state")
        if not 0 < len(texts) <= MOST_STATES:
            raise PuzzleError(f"it has {len(texts)} states; expected from 1 to {MOST_STATES}")

        def states(numbers: Json) -> States:
            return mask_of({whole_number(it, 0, len(texts) - 1, "a state") for it in list_of(numbers, "states")})

        moves = []
        for text in texts:
            own: dict[int, States] = defaultdict(int)
            for symbols, targets in links_in(text):
                reached = states(targets)
                for symbol in symbols:
                    own[AT_A_BREAK if symbol == BREAK else digit_of(symbol)] |= reached
            moves.append(tuple(sorted(own.items())))
        return Machine(name_of(entries["name"]), states(entries["start"]), states(entries["accept"]), tuple(moves))

    def write(self) -> Json:
        moves = [
            as_links((BREAK if symbol == AT_A_BREAK else symbol, bits(targets)) for symbol, targets in own)
            for own in self.moves
        ]
        return {"name": self.name, "start": bits(self.start), "accept": bits(self.accept), "moves": moves}

    @cached_property
    def _moves(self) -> list[dict[int, States]]:
        return list(map(dict, self.moves))

    def after(self, states: States, symbol: int) -> States:
        if states.bit_count() == 1:  # most machines are deterministic, and a copy of a wide set is costly
            return self._moves[states.bit_length() - 1].get(symbol, 0)
        return union(self._moves[state].get(symbol, 0) for state in bits(states))

    def accepts(self, symbols: Iterable[int]) -> bool:
        states = self.start
        for symbol in symbols:
            states = self.after(states, symbol)
        return bool(states & self.accept)


MACHINES = Items("machines", Machine.read, Machine.write)


def unrolled(machine: Machine, line: Sequence[Values | None], spend: Callable[[int], None]) -> list[Layer]:
    """The smallest graph whose paths are the readings that a machine accepts. Each starts from node 0.

    The `line` has the digits that each cell may hold, and None for a break.
    """
    sets: list[dict[States, dict[int, States]]] = []
    reached = {machine.start}
    for values in line:
        symbols = [AT_A_BREAK] if values is None else bits(values)
        spend(len(symbols) * sum(1 + states.bit_count() + states.bit_length() // 1024 for states in reached))
        sets.append({states: {it: machine.after(states, it) for it in symbols} for states in sorted(reached)})
        reached = {after for moves in sets[-1].values() for after in moves.values() if after}

    # Backwards, so that sets of states with the same future become one node, and those with none go.
    layers: list[Layer] = []
    nodes = {states: 0 for states in reached if states & machine.accept}
    for values, layer in zip(reversed(line), reversed(sets), strict=True):
        futures = {
            states: tuple((symbol, nodes[after]) for symbol, after in moves.items() if after in nodes)
            for states, moves in layer.items()
        }
        if values is None:
            nodes = {states: future[0][1] for states, future in futures.items() if future}
            continue
        numbers = {future: number for number, future in enumerate(dict.fromkeys(filter(None, futures.values())))}
        if len(numbers) > MOST_MEMORIES:
            raise PuzzleError(f"it must tell apart {len(numbers)} cases at one cell, and the most is {MOST_MEMORIES}")
        nodes = {states: numbers[future] for states, future in futures.items() if future}
        layers.append({number: dict(future) for future, number in numbers.items()})
    return layers[::-1]


class MachineLine(Along):
    """What is remembered is how many cells have been read, and the node that they lead to."""

    def breaks_at(self, candidates: tuple[Values, ...]) -> None:
        """Its nodes look ahead, so where a reading stops would tell the reader nothing."""

    def encode(self, cnf: Cnf) -> None:
        """A literal for each node and edge of the path taken, so that the solver sees at once which digits are left."""
        layers, _ = self._automaton
        nodes: dict[Hashable, int] = {self.start: cnf.new()}
        cnf.add(nodes[self.start])
        for var, layer in zip(self.unknowns, layers, strict=True):
            edges_into: dict[Hashable, list[int]] = defaultdict(list)
            edges_with: dict[int, list[int]] = defaultdict(list)
            for memory, moves in layer.items():
                edges = {after: cnf.new() for after in dict.fromkeys(moves.values())}
                cnf.add(-nodes[memory], *edges.values())
                for after, edge in edges.items():
                    values = [value for value in moves if moves[value] == after]
                    cnf.add(-edge, nodes[memory])
                    cnf.add(-edge, *(cnf.lit(var, value) for value in values))
                    edges_into[after].append(edge)
                    for value in values:
                        cnf.add(-nodes[memory], -cnf.lit(var, value), edge)
                        edges_with[value].append(edge)
            for value in bits(var.full):
                cnf.add(-cnf.lit(var, value), *edges_with[value])
            nodes = {after: cnf.new() for after in edges_into}
            for after, into in edges_into.items():
                cnf.add(-nodes[after], *into)
                for edge in into:
                    cnf.add(-edge, nodes[after])


def next_node(layers: Sequence[Layer], memory: tuple[int, int], digit: int) -> tuple[int, int] | None:
    place, node = memory
    after = layers[place].get(node, {}).get(digit)
    return None if after is None else (place + 1, after)
