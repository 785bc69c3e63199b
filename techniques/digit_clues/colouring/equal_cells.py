"""Cells that clones, palindromes and sums make equal. Between them they see more than any one of them does."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from deducer.basics.bits import bits, union
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.cache import remembered
from deducer.basics.words import grouped, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Values, Var
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, choices
from deducer.rules.sums.lemmas import equal_cells
from deducer.rules.sums.linear import linear_sums

G = TypeVar("G")


def routes_from(start: Cell, ties: Mapping[Cell, Sequence[tuple[Cell, tuple[G, ...]]]]) -> dict[Cell, tuple[G, ...]]:
    """Each cell that is tied to one, the nearest first, with the grounds of the ties on the way."""
    routes: dict[Cell, tuple[G, ...]] = {start: ()}
    queue = [start]
    for cell in queue:
        for other, rules in ties.get(cell, ()):
            if other not in routes:
                routes[other] = (*routes[cell], *rules)
                queue.append(other)
    return routes


class Matches:
    """`routes[cell][other]` is the rules that make two cells equal, and `apart[cell]` is all that differ from it."""

    def __init__(self, model: Model) -> None:
        self.grid = grid = model.view(DigitGrid)
        self.variables = grid.variables
        ties: dict[Cell, list[tuple[Cell, tuple[Rule, ...]]]] = defaultdict(list)
        for cell, other, rules in model.view(_equalities):
            ties[cell].append((other, rules))
            ties[other].append((cell, rules))
        self.ties = ties
        self.routes = {cell: routes_from(cell, ties) for cell in model.board.cells}
        self.alike = {cell: union(other.bit for other in routes) for cell, routes in self.routes.items()}
        self.apart = {
            cell: union(self.alike[seen] for other in routes for seen in cells_in(grid.peers[other]))
            for cell, routes in self.routes.items()
        }
        self.shut_out = remembered(self._shut_out)
        self._only_apart = remembered(self._apart_unseen)
        self.why_apart = remembered(self._why_apart)

    def _shut_out(self, everywhere: Cells) -> list[tuple[House, Cells]]:
        """Each house with the places of a digit that differ from all of its own, but do not plainly see them."""
        found = []
        for house, places in choices(self.grid, everywhere):
            if targets := everywhere & self._only_apart(places):
                found.append((house, targets))
        return found

    def _apart_unseen(self, places: Cells) -> Cells:
        cells = ~self.grid.seeing_all(places)
        for place in cells_in(places):
            cells &= self.apart[place]
        return cells

    def _why_apart(self, cell: Cell, others: Cells) -> tuple[list[Rule], str]:
        """The rules by which a cell differs from some others, and the words: `r1c1 sees r1c5; it equals ...`."""
        links: list[Rule] = []
        sights: list[Rule] = []
        seen_directly: dict[Cell, Cells] = defaultdict(int)
        seen_by_a_copy = []
        for other in cells_in(others):
            mine, theirs = self._copies_in_sight(cell, other)
            links += [*self.routes[cell][mine], *self.routes[other][theirs]]
            sights.append(self.grid.sight(mine, theirs))
            if theirs == other:
                seen_directly[mine] |= other.bit
            else:
                seen_by_a_copy.append((mine, f"{theirs}, which equals {other}"))

        clauses = []
        for mine, seen in [(mine, named(cells)) for mine, cells in seen_directly.items()] + seen_by_a_copy:
            clauses.append(f"it sees {seen}" if mine == cell else f"it equals {mine}, which sees {seen}")
        links = list(dict.fromkeys(links))
        unusual = [rule for rule in dict.fromkeys(sights) if not rule.goes_without_saying]
        by = f" (by {grouped([*links, *unusual])})" if links or unusual else ""
        return list(dict.fromkeys(links + sights)), "; ".join(clauses) + by

    def _copies_in_sight(self, cell: Cell, other: Cell) -> tuple[Cell, Cell]:
        """A copy of each cell, such that they see each other and are the quickest to explain."""
        my_routes, their_routes = self.routes[cell], self.routes[other]

        def length(copies: tuple[Cell, Cell]) -> int:
            mine, theirs = copies
            return len(my_routes[mine]) + 2 * len(their_routes[theirs])

        pairs = ((mine, theirs) for mine in my_routes for theirs in their_routes if self.grid.peers[mine] & theirs.bit)
        return min(pairs, key=length)


def _equalities(model: Model) -> list[tuple[Cell, Cell, tuple[Rule, ...]]]:
    """By a clone or a palindrome, by an arrow of one cell, or as groups of one cell that share a sum."""
    found: list[tuple[Cell, Cell, tuple[Rule, ...]]] = [(*it.tie, (it.rule,)) for it in equal_cells(model)]
    alone: dict[Var, list[tuple[Cell, Rule]]] = defaultdict(list)
    for rule in linear_sums(model):
        terms, constant = rule.equation
        is_equality = len(terms) == 2 and terms[0].weight == -terms[1].weight and not constant
        if not is_equality or rule in model.conditions:
            continue
        cells = cells_in(union(var.cells for var in rule.variables if var.slot))
        if len(cells) == 2:
            one, other = cells
            found.append((one, other, (rule,)))
        elif cells:
            [cell] = cells
            for total in (var for var in rule.variables if not var.slot):
                found += [(earlier, cell, (its_rule, rule)) for earlier, its_rule in alone[total]]
                alone[total].append((cell, rule))
    return found


def matches(model: Model) -> list[Matches]:
    return [model.view(Matches)] if model.view(_equalities) else []


@technique(on=matches, difficulty=3.1)
def pooled_sight(matches: Matches, state: State) -> Iterator[Deduction]:
    """Cells that are equal differ from all that any of them sees. If a cell differs in this way from every place for a
    digit in some house, it is not that digit.
    """
    digits = matches.grid.digits
    losses: dict[tuple[Cell, House], Values] = defaultdict(int)
    for digit in digits.values:
        for house, targets in matches.shut_out(state.places(digits, digit)):
            for target in cells_in(targets):
                losses[target, house] |= 1 << digit
    for (target, house), gone in losses.items():
        places = house.mask & union(state.places(digits, digit) for digit in bits(gone))
        rules, why = matches.why_apart(target, places)
        yield Deduction(
            [digits[target].without(gone)],
            rules=[house, *rules],
            facts=[var.without(gone) for var in digits.at(house.mask ^ places)],
            text=(
                f"The only places for {numbers(gone, 'and')} in {house} are {named(places)}, and {target} differs from "
                f"each: {why}. So {target} is not {numbers(gone)}."
            ),
            difficulty=3.1 if places.bit_count() < 4 else 3.4,
            look=places,
        )
