"""No group of places is cut off from the rest, and links join nothing that they must not."""

from collections.abc import Iterable, Iterator

from deducer.basics.bits import is_single, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import capital, count, listed, plural
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.links.joins import Network, NoRing, Unlike, route
from deducer.rules.links.places import NoCrossing, Sight
from deducer.rules.links.web import Web, as_drawn, at_least, at_most, drawn
from deducer.rules.links.words import far_end
from deducer.shapes import Area

from ._limits import Limits

_MOST_NAMED = 5


class Outlook:
    """What a person sees of a network: its groups, what each still lacks, and the ways that can take more links."""

    def __init__(self, rule: Network, state: State) -> None:
        web = rule.web
        self.rule, self.state = rule, state
        self.sight = state.model.view(Sight, web)
        self.groups = web.groups(state)
        self.lacks = {place: self.sight.lack(place, state) for place in web.at}
        self.group_lacks = dict.fromkeys(self.groups.values(), 0)
        for place, lack in self.lacks.items():
            self.group_lacks[self.groups[place]] += abs(lack)
        extras = ((way, self.sight.room(way, state) - drawn(way, state)) for way in web.variables)
        self.extras = {way: extra for way, extra in extras if extra > 0}
        """How many more links each way can take, if any."""
        self.exits: dict[Cells, list[Var]] = {group: [] for group in self.group_lacks}
        for way in self.extras:
            one, other = (self.groups[end] for end in cells_in(way.cells))
            if one != other:
                self.exits[one].append(way)
                self.exits[other].append(way)

    def closed_by(self, ways: Iterable[Var]) -> Cells:
        """The places that would be complete, and cut off, if some ways took all that they can."""
        ways = list(ways)
        groups = {self.groups[end] for way in ways for end in cells_in(way.cells)}
        if sum(map(self.group_lacks.__getitem__, groups)) != 2 * sum(map(self.extras.__getitem__, ways)):
            return 0
        places = union(groups)
        has_numbers = all(place in self.sight.meetings for place in cells_in(places))
        return places if has_numbers and self.rule.needs_a_way_out(places) else 0

    def why_closed(self, places: Cells) -> tuple[list[Rule], list[Fact]]:
        meetings = (self.sight.meetings[place] for place in cells_in(places))
        return [self.rule, *meetings], as_drawn(self.rule.web.touching(places), self.state)

    def shut(self, places: Cells, but: Iterable[Var]) -> Limits:
        """Why no link leads out of some places, but by some ways."""
        ways = [way for way in self.rule.web.leading_out(places) if way not in but]
        return Limits(self.sight, ways, places, self.state)


def _outlook(rule: Network, state: State) -> Outlook:
    return Outlook(rule, state)


def _named(web: Web, places: Cells) -> str:
    noun = plural(web.words.place)
    if is_single(places):
        return f"the {web.words.place} at {first_cell(places)}"
    if places.bit_count() <= _MOST_NAMED:
        return f"the {noun} at {listed(cells_in(places))}"
    return f"the {places.bit_count()} hatched {noun}"


def _hatched(web: Web, places: Cells) -> list[Area]:
    return [Area(places, f"the group of {plural(web.words.place)}", is_spoken_of=places.bit_count() > _MOST_NAMED)]


def _ends(way: Var) -> str:
    return "between {} and {}".format(*cells_in(way.cells))


def _price(places: Cells, least: float) -> float:
    """A larger group is harder to see."""
    return least + 0.1 * min(places.bit_count() - 2, 6)


@technique(on=Network, difficulty=1.8)
def no_isolation(rule: Network, state: State) -> Iterator[Deduction]:
    """Bridges are not drawn if they would complete every island of a group, since nothing could then join it to the
    rest. So two 1s are not joined, and two 2s have no double bridge.
    """
    outlook, words = state.memo(_outlook, rule), rule.web.words
    for way, extra in outlook.extras.items():
        if places := outlook.closed_by([way]):
            links = drawn(way, state)
            fewer = way.is_(links) if extra == 1 else at_most(way, links + extra - 1)
            rules, facts = outlook.why_closed(places)
            added = f"another {words.link}" if links and extra == 1 else words.amount(links + extra)
            yield Deduction(
                [fewer],
                rules=rules,
                facts=facts,
                text=capital(
                    f"{added} {_ends(way)} would complete {_named(rule.web, places)}, and cut them off from the rest. "
                    f"So {fewer}."
                ),
                difficulty=_price(places, 1.8),
                areas=_hatched(rule.web, places),
            )


@technique(on=Network, difficulty=2.2)
def only_link_out(rule: Network, state: State) -> Iterator[Deduction]:
    """A group of islands that can be joined to the rest in just one way has a bridge there."""
    outlook = state.memo(_outlook, rule)
    for group, exits in outlook.exits.items():
        if len(exits) < 2 and rule.needs_a_way_out(group):
            yield _way_out(outlook, group, exits)


def _way_out(outlook: Outlook, places: Cells, exits: list[Var]) -> Deduction:
    rule, web = outlook.rule, outlook.rule.web
    shut, group = outlook.shut(places, but=exits), _named(web, places)
    if not exits:
        text = capital(f"no {web.words.link} can join {group} to the rest.")
        gist = f"some {plural(web.words.place)}, with {first_cell(places)} among them, are cut off from the rest"
    else:
        start = first_cell(exits[0].cells & places)
        text = (
            f"The only way left to join {group} to the rest is from {start} to {far_end(exits[0], start)}. "
            f"So {web.words.told([at_least(exits[0], 1)], start.bit)}."
        )
        gist = ""
    return Deduction(
        [at_least(way, 1) for way in exits],
        rules=[rule, *shut.rules],
        facts=shut.facts,
        text=text,
        difficulty=_price(places, 2.2),
        areas=_hatched(web, places),
        gist=gist,
    )


@technique(on=Network, difficulty=2.8)
def link_to_escape(rule: Network, state: State) -> Iterator[Deduction]:
    """If an island took all its bridges from some of its neighbours, that might complete them all and cut them off.
    Then it has a bridge to the neighbour that is left. So a 2 that sees two 1s and a third island is joined to that.
    """
    outlook, web = state.memo(_outlook, rule), rule.web
    for place, meeting in outlook.sight.meetings.items():
        ways = [way for way in web.at[place] if way in outlook.extras]
        if len(ways) < 3 or not is_single(meeting.numbers):
            continue  # with two, `no_isolation` sees it
        for escape in ways:
            others = [way for way in ways if way is not escape]
            if sum(map(outlook.extras.__getitem__, others)) != outlook.lacks[place] or drawn(escape, state):
                continue
            if places := outlook.closed_by(others):
                rules, facts = outlook.why_closed(places)
                limits = Limits(
                    outlook.sight, (it for it in web.at[place] if it is not escape), place.bit, state, place
                )
                end = far_end(escape, place)
                yield Deduction(
                    [at_least(escape, 1)],
                    rules=[*rules, *limits.rules],
                    facts=facts + limits.facts,
                    text=f"With no {web.words.link} to {end}, {meeting} would need all that it can have: {limits}. "
                    f"That would complete {_named(web, places)}, and cut them off from the rest. "
                    f"So {web.words.told([at_least(escape, 1)], place.bit)}.",
                    difficulty=_price(places, 2.8),
                    areas=_hatched(web, places),
                )


class Traffic:
    """All the links of one kind, with their rule of a network if they have one."""

    def __init__(self, rule: NoCrossing, model: Model) -> None:
        self.rule, self.variables = rule, rule.variables
        self.sight = model.view(Sight, rule.web)
        self.networks = [it for it in model.rules_of(Network) if it.web is rule.web and it not in model.conditions]


def _traffic(model: Model) -> list[Traffic]:
    return [Traffic(rule, model) for rule in model.rules_of(NoCrossing)]


@technique(on=_traffic, difficulty=3.2, in_chains=False)
def link_in_the_way(traffic: Traffic, state: State) -> Iterator[Deduction]:
    """A bridge is not drawn across all the ways out of a group of islands."""
    web = traffic.rule.web
    for network in traffic.networks:
        outlook = state.memo(_outlook, network)
        for group, exits in outlook.exits.items():
            if len(exits) < 2 or not network.needs_a_way_out(group):
                continue
            for way in web.crossing[exits[0]]:
                if way in outlook.extras and all(way in web.crossing[other] for other in exits):
                    shut = outlook.shut(group, but=exits)
                    ways_out = listed("from {} to {}".format(*_outward(other, group)) for other in exits)
                    yield Deduction(
                        [way.is_(0)],
                        rules=[network, traffic.rule, *shut.rules],
                        facts=shut.facts,
                        text=f"The only ways left to join {_named(web, group)} to the rest are {ways_out}. "
                        f"A {web.words.link} {_ends(way)} would cross them all. So {way.is_(0)}.",
                        areas=_hatched(web, group),
                    )


def _outward(way: Var, places: Cells) -> tuple[Cell, Cell]:
    return first_cell(way.cells & places), first_cell(way.cells & ~places)


@technique(on=Network, difficulty=3.4, in_chains=False)
def narrow_neck(rule: Network, state: State) -> Iterator[Deduction]:
    """If just one way is left between two parts of the board, it has a bridge, however little is known of each part."""
    outlook, web = state.memo(_outlook, rule), rule.web
    usable = [way for way in web.variables if drawn(way, state) > 0 or way in outlook.extras]
    for way in dict.fromkeys(way for exits in outlook.exits.values() for way in exits):
        parts = web.joined_by(other for other in usable if other is not way)
        one, other = sorted((parts[end] for end in cells_in(way.cells)), key=int.bit_count)
        if one != other and rule.needs_a_way_out(one):
            yield _way_out(outlook, one, [way])


@technique(on=NoRing, difficulty=1.8)
def no_ring(rule: NoRing, state: State) -> Iterator[Deduction]:
    """Where links may close no ring, two places that are connected already are not linked."""
    web, groups = rule.web, rule.web.groups(state)
    if ring := next(rule.rings(state), None):
        text = f"The {web.key} through {first_cell(ring[0].cells)} close a ring."
        yield broken(rule, facts=[at_least(way, 1) for way in ring], text=text)
    for way in web.variables:
        cell, other = cells_in(way.cells)
        if state[way] & 1 and state[way] > 1 and groups[cell] == groups[other]:
            ways = route(web, cell, other, state)
            text = (
                f"{cell} and {other} are connected already, in {count(len(ways), 'step')}, so a {web.words.link} "
                f"between them would close a ring. So {way.is_(0)}."
            )
            yield Deduction([way.is_(0)], rules=[rule], facts=[at_least(it, 1) for it in ways], text=text)


@technique(on=Unlike, difficulty=1.4)
def unlike_ends(rule: Unlike, state: State) -> Iterator[Deduction]:
    """Two paths that start from different clues are not joined."""
    web, groups = rule.web, rule.web.groups(state)
    for one, other, ways in rule.wrong_routes(state):
        text = f"A path joins the {rule.labels[one]} at {one} to the {rule.labels[other]} at {other}."
        yield broken(rule, facts=[at_least(way, 1) for way in ways], text=text)
    starts = {groups[place]: place for place in rule.labels}
    for way in web.variables:
        ends = [end for end in cells_in(way.cells) if groups[end] in starts]
        if len(ends) < 2 or is_single(state[way]):
            continue
        one, other = (starts[groups[end]] for end in ends)
        if rule.labels[one] != rule.labels[other]:
            ways = route(web, one, ends[0], state) + route(web, other, ends[1], state)
            text = (
                f"A {web.words.link} {_ends(way)} would join the {rule.labels[one]} at {one} to the "
                f"{rule.labels[other]} at {other}. So {way.is_(0)}."
            )
            yield Deduction([way.is_(0)], rules=[rule], facts=[at_least(it, 1) for it in ways], text=text)
