"""A rule that is just its table of ways."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import attrs

from deducer.basics.board import Cells
from deducer.basics.words import listed
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf
from deducer.model.rule import Fault, TitledRule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way
from deducer.reasoning.deduction import later
from deducer.reasoning.fact_words import told


def _ways(ways: Mapping[str, Iterable[Fact]]) -> dict[str, tuple[Fact, ...]]:
    table = {str(words): tuple(facts) for words, facts in ways.items()} if isinstance(ways, Mapping) else None
    if table is None or not all(isinstance(fact, Fact) for facts in table.values() for fact in facts):
        raise PuzzleError('OneOf takes a title and the facts of each way, such as {"look up": shaded.at(cells)}')
    return table


class OneOf(TitledRule):
    """All the facts of some way hold. Each way is named by words that follow `can`: `look up`."""

    ways: Mapping[str, Sequence[Fact]] = attrs.field(converter=_ways)

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(dict.fromkeys(fact.var for facts in self.ways.values() for fact in facts))

    def obstacles(self, state: State) -> dict[str, Fact]:
        """For each way that is ruled out, the first thing that is known against it."""
        against = {words: [fact for fact in facts if not state.allows(fact)] for words, facts in self.ways.items()}
        return {words: facts[0].opposite for words, facts in against.items() if facts}

    def holds(self, state: State) -> bool:
        return any(all(map(state.knows, facts)) for facts in self.ways.values())

    def fault(self, state: State, changed: Cells) -> Fault | None:
        if any(all(map(state.allows, facts)) for facts in self.ways.values()):
            return None
        return Fault([self], list(self.obstacles(state).values()), f"leave {self} unable to {self._any(self.ways)}")

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        obstacles = self.obstacles(state)
        ways = [Way(words, facts) for words, facts in self.ways.items() if words not in obstacles]
        if len(ways) <= most and not self.holds(state):
            none = later(lambda: f"{self._ruled_out(obstacles)}." if obstacles else f"{self} has no room.")
            yield Cases([self], list(obstacles.values()), later(self._opening, obstacles), ways, none)

    def _opening(self, obstacles: dict[str, Fact]) -> str:
        if not obstacles or len(obstacles) > MOST_CASES:
            return f"{self} can only"
        return f"{self._ruled_out(obstacles)}. It can only"

    def _ruled_out(self, obstacles: dict[str, Fact]) -> str:
        by_fact = {fact: [words for words in obstacles if obstacles[words] == fact] for fact in obstacles.values()}
        parts = (f"{self._any(ways)}, as {told([fact], near=self.where)}" for fact, ways in by_fact.items())
        return f"{self} cannot {'; nor '.join(parts)}"

    @staticmethod
    def _any(ways: Iterable[str]) -> str:
        """`look up or left`."""
        first, *others = list(ways) or ["be met"]
        verb = f"{first.partition(' ')[0]} "
        return listed([first, *(words.removeprefix(verb) for words in others)], "or")

    def truth(self, cnf: Cnf) -> int:
        return cnf.any_of(cnf.all_of(map(cnf.fact, facts)) for facts in self.ways.values())

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))
