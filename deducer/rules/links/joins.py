"""What links must join, and what they must not."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.words import plural
from deducer.model.cnf import Cnf
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.rules.links.places import WebRule
from deducer.rules.links.web import Web, drawn
from deducer.rules.links.words import far_end


def route(web: Web, start: Cell, goal: Cell, state: State, without: Var | None = None) -> list[Var]:
    """A shortest one along the drawn links, or none."""
    routes: dict[Cell, list[Var]] = {start: []}
    reached = [start]
    for place in reached:
        for way in web.at[place]:
            end = far_end(way, place)
            if way is not without and end not in routes and drawn(way, state) > 0:
                routes[end] = [*routes[place], way]
                reached.append(end)
    return routes.get(goal, [])


class JoiningRule(WebRule):
    is_far_reaching = True
    can_be_dropped = True

    def encode(self, cnf: Cnf) -> None:
        """It is all in `cuts`."""


class Network(JoiningRule):
    """Some places are all connected."""

    places: Cells

    @property
    def name(self) -> str:
        return f"the rule that all {plural(self.web.words.place)} are connected"

    @property
    def in_practice(self) -> str:
        return f"keeping the {plural(self.web.words.place)} connected"

    def needs_a_way_out(self, group: Cells) -> bool:
        return bool(self.places & group and self.places & ~group)

    def holds(self, state: State) -> bool:
        return not any(map(self.needs_a_way_out, self.web.groups(state).values()))

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        groups = self.web.joined_by(way for way in self.variables if state[way] != 1)
        for group in filter(self.needs_a_way_out, dict.fromkeys(groups.values())):
            yield [-cnf.lit(way, 0) for way in self.web.leading_out(group)]


class NoRing(JoiningRule):
    """No links close a ring. Two on one way are none."""

    @property
    def name(self) -> str:
        return f"the rule that {self.web.key} close no ring"

    def rings(self, state: State) -> Iterator[list[Var]]:
        ways = [way for way in self.variables if drawn(way, state) > 0]
        groups = self.web.groups(state)
        if len(ways) == len(groups) - len(set(groups.values())):
            return  # just enough to hold each group together
        for way in ways:
            cell, other = cells_in(way.cells)
            if rest := route(self.web, cell, other, state, without=way):
                yield [way, *rest]

    def holds(self, state: State) -> bool:
        return not any(self.rings(state))

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        for ring in dict.fromkeys(tuple(sorted(ring)) for ring in self.rings(state)):
            yield [cnf.lit(way, 0) for way in ring]


class Unlike(JoiningRule):
    """Places with different labels are not connected."""

    labels: Mapping[Cell, object]

    @property
    def name(self) -> str:
        return "the rule that a path joins equal clues"

    def clashes(self, group: Cells) -> Iterator[tuple[Cell, Cell]]:
        labelled = [place for place in self.labels if place.bit & group]
        return ((one, other) for one, other in combinations(labelled, 2) if self.labels[one] != self.labels[other])

    def wrong_routes(self, state: State) -> Iterator[tuple[Cell, Cell, list[Var]]]:
        for group in dict.fromkeys(self.web.groups(state).values()):
            for one, other in self.clashes(group):
                yield one, other, route(self.web, one, other, state)

    def holds(self, state: State) -> bool:
        return not any(self.wrong_routes(state))

    def encode(self, cnf: Cnf) -> None:
        """Each label spreads along the links, and no place gets two."""
        labels = list(dict.fromkeys(self.labels.values()))
        has = {place: {label: cnf.new() for label in labels} for place in self.web.at}
        for place, literals in has.items():
            cnf.at_most_one(list(literals.values()))
            if place in self.labels:
                cnf.add(literals[self.labels[place]])
            for way in self.web.at[place]:
                for label in labels:
                    cnf.add(cnf.lit(way, 0), -literals[label], has[far_end(way, place)][label])
