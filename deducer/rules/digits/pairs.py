"""Two cells with every relation that ties them: the subject of the techniques for dots, lines and the like."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deducer.basics.bits import bits, union
from deducer.basics.board import Cell
from deducer.basics.words import listed
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.variables import Values
from deducer.rules.digits.houses import DigitGrid
from deducer.rules.digits.relations import Ban, Partners, Relation

_PLACE = re.compile(r" (?:from|through|between|at) r[0-9].*")


class Bond(NamedTuple):
    """One rule between two cells. With no `demand`, it only makes them see each other."""

    rule: Rule
    partners: Partners
    demand: str


class Pair:
    """What each digit of `cell` leaves for `other`. `back` is the same pair from the other side."""

    back: "Pair"

    def __init__(self, grid: DigitGrid, cell: Cell, other: Cell, bonds: Sequence[Bond]) -> None:
        self.cell, self.other = cell, other
        self.var, self.other_var = grid.digits[cell], grid.digits[other]
        self.variables = self.var, self.other_var
        self.bonds = list(bonds)
        self.rules = rules_of(bonds)
        self.is_stepwise = any(isinstance(rule, Relation) and rule.is_stepwise for rule in self.rules)
        if grid.peers[cell] & other.bit:
            unequal = tuple(grid.digits.full & ~(1 << digit) for digit in range(grid.digits.high + 1))
            self.bonds.append(Bond(grid.sight(cell, other), unequal, ""))
        self.partners = _jointly(self.bonds)

    def reach(self, values: Values, bonds: Sequence[Bond] | None = None) -> Values:
        """The partners of any of these digits."""
        partners = self.partners if bonds is None else _jointly(bonds)
        return union(partners[digit] for digit in bits(values))

    def grounds(self, values: Values, banned: Values) -> list[Bond]:
        """As few bonds as still keep these digits from having those partners."""
        bonds = self.bonds
        for bond in reversed(self.bonds):
            rest = [other for other in bonds if other is not bond]
            if rest and not self.reach(values, rest) & banned:
                bonds = rest
        return bonds

    def told(self, bonds: Sequence[Bond]) -> str:
        """`r1c1 is consecutive with r1c2, by the white dot between them`"""
        onward, back = f"between {self.cell} and {self.other}", f"between {self.other} and {self.cell}"
        clauses: list[str] = []
        for rule, _, demand in bonds:
            name = rule.name.replace(onward, "between them").replace(back, "between them")
            claim = f"{demand or 'differs from'} {'it' if clauses else self.other}"
            clauses.append(f"{claim}, by {name}" if len(bonds) == 1 else f"{claim} ({name})")
        return f"{self.cell} {listed(clauses)}"


def rules_of(bonds: Iterable[Bond]) -> list[Rule]:
    return list(dict.fromkeys(bond.rule for bond in bonds))


def briefly(rules: Sequence[Rule]) -> str:
    """Their names, with marks of one kind said once: `the white dots and row 1`."""
    kinds = [rule.name.partition(" between r")[0] for rule in rules]
    names = (f"{kind}s" if kinds.count(kind) > 1 else rule.name for rule, kind in zip(rules, kinds, strict=True))
    return listed(dict.fromkeys(names))


def without_place(name: str) -> str:
    """`the whisper line`, from `the whisper line from r1c1 to r1c3`."""
    return _PLACE.sub("", name)


def all_together(rules: Iterable[Rule]) -> str:
    """With clues of one kind said once, for a remark that is about them all: `the whisper lines`."""
    by_noun: dict[str, list[Rule]] = {}
    for rule in dict.fromkeys(rules):
        by_noun.setdefault(without_place(rule.name), []).append(rule)
    return listed(f"{noun}s" if len(alike) > 1 else alike[0] for noun, alike in by_noun.items())


def _jointly(bonds: Sequence[Bond]) -> Partners:
    partners = bonds[0].partners
    for bond in bonds[1:]:
        partners = tuple(one & other for one, other in zip(partners, bond.partners, strict=True))
    return partners


class Web:
    """Every pair of tied cells, from both sides."""

    def __init__(self, model: Model) -> None:
        self.grid = grid = model.view(DigitGrid)
        self.digits, self.variables = grid.digits, grid.variables
        bonds: dict[tuple[Cell, Cell], list[Bond]] = {}
        for rule in _relations(model):
            for cell, ties in rule.partners.items():
                for other, partners in ties:
                    bonds.setdefault((cell, other), []).append(Bond(rule, partners, rule.demand(cell, other)))
        self.pairs = {cells: Pair(grid, *cells, bonds[cells]) for cells in sorted(bonds)}
        self.pairs_of: dict[Cell, list[Pair]] = {}
        for (cell, other), pair in self.pairs.items():
            pair.back = self.pairs[other, cell]
            self.pairs_of.setdefault(cell, []).append(pair)
        self.stepwise = [pair for pair in self.pairs.values() if pair.cell < pair.other and pair.is_stepwise]
        self.drawn = [pair for pair in self.stepwise if not all(isinstance(rule, Ban) for rule in pair.rules)]


def _relations(model: Model) -> list[Relation]:
    return [rule for rule in model.rules if isinstance(rule, Relation) and rule not in model.conditions]


def web(model: Model) -> list[Web]:
    """For `technique(on=...)`."""
    return [model.view(Web)] if _relations(model) else []


def pairs(model: Model) -> list[Pair]:
    """For `technique(on=...)`. Each pair comes once."""
    return [pair for view in web(model) for pair in view.stepwise]
