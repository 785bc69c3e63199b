"""A rule that fails exactly so often, with a noun for where it does: the pool of a Nurikabe."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from deducer.basics.bits import union
from deducer.basics.board import Cells, cells_in, first_cell
from deducer.basics.words import a_or_an, capital, listed, named, plural, together
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf, at_least
from deducer.model.model import Model
from deducer.model.rule import Fault
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.cases import MOST_CASES, Cases, Way, few
from deducer.reasoning.deduction import later
from deducer.rules.shading.patterns import BannedPattern, ShadeRule
from deducer.shapes import Caption, Shape


class Except:
    """The puzzle's rule of this `kind` fails exactly so many `times`. Each place where it does is a `noun`."""

    def __init__(self, kind: type | BannedPattern, noun: str, times: int = 1) -> None:
        self.kind, self.noun, self.times = kind, noun, times
        if type(times) is not int or times < 1:
            raise PuzzleError(f"expected the times of an exception to be 1 or more, found {times!r:.40}")

    def add_to(self, model: Model) -> None:
        model.refuse_condition("Except")
        rules = model.rules_of(self.kind) if isinstance(self.kind, type) else [self.kind]
        if not all(isinstance(rule, BannedPattern) for rule in rules):
            raise PuzzleError("Except takes NoSquare or Apart; for a clue that fails, use Liars")
        if len(rules) != 1:
            raise PuzzleError(f"Except needs one such rule, and the puzzle has {len(rules)}; give it the rule itself")
        [rule] = rules
        model.drop(rule)
        model.add(Exceptions(rule.shade, tuple(rule.sites), self.noun, self.times))


class Exceptions(ShadeRule):
    """Of some `sites`, exactly so many are all of the shade."""

    sites: tuple[Cells, ...]
    noun: str
    times: int

    @property
    def name(self) -> str:
        how_many = f"is just one {self.noun}" if self.times == 1 else f"are just {self.times} {plural(self.noun)}"
        return f"the rule that there {how_many}"

    @property
    def in_practice(self) -> str:
        return f"making no other {self.noun}"

    def at(self, sites: Iterable[Cells]) -> str:
        """`the pool at r1c1`."""
        return together(f"the {self.noun} at {first_cell(site)}" for site in sites)

    def found(self, state: State) -> list[Cells]:
        known = self.shade.known(state)
        return [site for site in self.sites if not site & ~known]

    def possible(self, state: State) -> list[Cells]:
        """Those that are found are among them."""
        possible = self.shade.possible(state)
        return [site for site in self.sites if not site & ~possible]

    def why_no_other(self, state: State) -> list[Fact]:
        """A cell of each site that is not possible."""
        barred = self.shade.layer.board.all & ~self.shade.possible(state)
        cited = 0
        for site in self.sites:
            if site & barred and not site & cited:
                cited |= first_cell(site & barred).bit
        return self.shade.not_at(cited)

    def fault(self, state: State, changed: Cells) -> Fault | None:
        found = self.found(state)
        if len(found) > self.times:
            too_many = found[: self.times + 1]
            return Fault([self], self.shade.at(union(too_many)), f"make {len(too_many)} {plural(self.noun)}")
        if len(self.possible(state)) < self.times:
            wanted = a_or_an(self.noun) if self.times == 1 else f"{self.times} {plural(self.noun)}"
            return Fault([self], self.why_no_other(state), f"leave no room for {wanted}")
        return None

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        if len(self.found(state)) >= self.times:
            return
        choices = few(combinations(self.possible(state), self.times), most)
        if choices is not None:
            ways = [Way(named(union(sites)), self.shade.at(union(sites))) for sites in choices]
            subject = f"the {self.noun}" if self.times == 1 else f"the {plural(self.noun)}"
            none = f"no room is left for {subject}."
            yield Cases([self], later(self.why_no_other, state), f"{subject} can be only", ways, none)

    def encode(self, cnf: Cnf) -> None:
        filled = [cnf.all_of(self.shade.literals(cnf, site)) for site in self.sites]
        total = cnf.total([[literal] for literal in filled], self.times + 1)
        cnf.add(at_least(total, self.times))
        cnf.add(-at_least(total, self.times + 1))

    @cached_property
    def sites_of(self) -> dict[int, Sequence[Cells]]:
        return {cell: [site for site in self.sites if site & cell.bit] for cell in cells_in(union(self.sites))}

    def draw(self, state: State) -> Iterable[Shape]:
        found = self.found(state)
        if found:
            where = listed(first_cell(site) for site in found)
            yield Caption(capital(f"{self.noun if len(found) == 1 else plural(self.noun)} at {where}."))
