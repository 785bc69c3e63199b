"""What holds near one link: it crosses no other, and a place has so many."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import bits, highest
from deducer.basics.board import Cell, Cells, cells_in
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule, TitledRule
from deducer.model.state import Elimination, State
from deducer.model.variables import Values, Var
from deducer.reasoning.choices import Choice, by_kind
from deducer.reasoning.region import Grounds
from deducer.rules.links.web import Web, as_drawn, at_least, at_most, drawn
from deducer.shapes import Bridge, Course, Shape


class WebRule(BoardRule):
    web: Web

    @property
    def variables(self) -> Sequence[Var]:
        return self.web.variables


class NoCrossing(WebRule):
    eliminates = upkeep_reads_state = True

    @property
    def name(self) -> str:
        return f"the rule that {self.web.key} do not cross"

    @property
    def in_practice(self) -> str:
        return f"not crossing {self.web.key}"

    def blocker(self, way: Var, state: State) -> Var | None:
        """A way across this one that has a link."""
        for other in self.web.crossing[way]:
            if not state.domains[other] & 1:
                return other
        return None

    def holds(self, state: State) -> bool:
        return not any(drawn(way, state) and self.blocker(way, state) for way in self.variables)

    def encode(self, cnf: Cnf) -> None:
        for way, others in self.web.crossing.items():
            for other in others:
                if way < other:
                    cnf.add(cnf.lit(way, 0), cnf.lit(other, 0))

    def upkeep(self, state: State, var: Var) -> Iterator[Elimination]:
        """Two that do cross are left for a technique to tell."""
        if state.value(var):
            crossed = (other.is_(0) for other in self.web.crossing[var])
            yield from (Elimination(fact, self, (at_least(var, 1),)) for fact in filter(state.allows, crossed))

    def choices(self, state: State) -> Iterator[Choice]:
        """Whether a way has any link."""
        for way in self.variables:
            yield from by_kind(state, way, (1, ~1))

    def draw(self, state: State) -> Iterable[Shape]:
        """A limit is noted only where the links and numbers on the board do not show it."""
        web, sight = self.web, state.model.view(Sight, self.web)
        if web.has_short_ways:
            yield Course(on_borders=False)
        for way in web.variables:
            cell, other = cells_in(way.cells)
            links, most = drawn(way, state), highest(state[way])
            is_noted = 0 <= most < sight.plain_room(way, state) and bool(state.open(web))
            if links > 0 or is_noted:
                yield Bridge(cell, other, max(links, 0), most if is_noted else None)


class Meeting(TitledRule):
    """The number of links that end at a place is one of some `numbers`."""

    web: Web
    place: Cell
    numbers: Values
    eliminates = upkeep_reads_state = True

    @cached_property
    def variables(self) -> Sequence[Var]:
        return self.web.at[self.place]

    @cached_property
    def most(self) -> int:
        return highest(self.numbers)

    @property
    def where(self) -> Cells:
        return self.place.bit

    def links(self, state: State) -> int:
        """How many are drawn."""
        return sum([drawn(way, state) for way in self.variables])

    def holds(self, state: State) -> bool:
        return bool(self.numbers >> self.links(state) & 1)

    def truth(self, cnf: Cnf) -> int:
        total = cnf.total([cnf.unary(way) for way in self.variables], self.most + 1)
        return cnf.any_of(cnf.equals(total, number) for number in bits(self.numbers))

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))

    def upkeep(self, state: State, var: Var) -> Iterator[Elimination]:
        """A place that has all its links gets no more."""
        if all(map(state.__getitem__, self.variables)) and self.links(state) == self.most:
            because = tuple(as_drawn(self.variables, state))
            yield from (Elimination(way.is_(drawn(way, state)), self, because) for way in self.variables)


class Sight:
    """How many links a way can have, as a person sees with no pencil marks. Ask through `Model.view`."""

    def __init__(self, model: Model, web: Web) -> None:
        self.web = web
        self.no_crossing = model.rule(NoCrossing, web=web)
        sure = (rule for rule in model.rules_of(Meeting) if rule.web is web and rule not in model.conditions)
        self.meetings = {rule.place: rule for rule in sure}
        self._ends = {way: [*filter(None, map(self.meetings.get, cells_in(way.cells)))] for way in web.variables}

    def lack(self, place: Cell, state: State) -> int:
        """How many more links a place can take."""
        if meeting := self.meetings.get(place):
            return meeting.most - meeting.links(state)
        return sum(self.web.most - drawn(way, state) for way in self.web.at[place])

    def plain_room(self, way: Var, state: State, but: Cell | None = None) -> int:
        """By what crosses it, and by the numbers at its ends `but` for one."""
        links = drawn(way, state)
        if not links and self.no_crossing.blocker(way, state):
            return 0
        room = self.web.most
        for end in self._ends[way]:
            if end.place != but and (lack := end.most - end.links(state)) >= 0:
                room = min(room, links + lack)
        return room

    def room(self, way: Var, state: State, but: Cell | None = None) -> int:
        """With what earlier steps have ruled out too."""
        most, plain = highest(state.domains[way]), self.plain_room(way, state)
        if most < plain:
            return most
        return plain if but is None else self.plain_room(way, state, but)

    def why_no_more(self, way: Var, state: State, seen_from: Cell, but: Cell | None = None) -> tuple[Grounds, str]:
        """That it has no more than its `room`, with a remark such as `a bridge is in the way`."""
        room, words = self.room(way, state, but), self.web.words
        if room == self.web.most:
            return Grounds([], []), ""
        if not room and (blocker := self.no_crossing.blocker(way, state)):
            return Grounds([self.no_crossing], [at_least(blocker, 1)]), f"a {words.link} is in the way"
        for end in sorted(self._ends[way], key=lambda end: end.place == seen_from):
            elsewhere = end.links(state) - drawn(way, state)
            if end.place != but and end.most - elsewhere == room:
                facts = as_drawn((other for other in end.variables if other is not way), state)
                remark = (
                    f"the {end.most} there has {elsewhere} elsewhere" if elsewhere else f"whose number is {end.most}"
                )
                return Grounds([end], facts), remark if room else "already full"
        return Grounds([], [at_most(way, room)]), "as marked"
