"""The links at one place, such as the bridges of an island."""

from collections.abc import Iterator

from deducer.basics.bits import highest, is_single, lowest, span
from deducer.basics.board import cells_in
from deducer.basics.words import capital, count
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.links.places import Meeting, NoCrossing, Sight
from deducer.rules.links.web import as_drawn, at_least, at_most, drawn

from ._limits import Limits


@technique(on=Meeting, difficulty=1.0)
def all_links_drawn(rule: Meeting, state: State) -> Iterator[Deduction]:
    """An island that has all its bridges gets no more. One that lacks a single bridge has no room for a double."""
    words, links = rule.web.words, rule.links(state)
    lack = rule.most - links
    if lack < 0:
        text = capital(f"{rule} has {words.amount(links)}, which is too many.")
        yield broken(rule, facts=as_drawn(rule.variables, state), text=text)
        return
    limits = [at_most(way, drawn(way, state) + lack) for way in rule.variables]
    limits = [fact for fact in limits if not state.knows(fact)]
    if limits:
        facts = limits if lack else [way.is_(drawn(way, state)) for way, _ in limits]
        yield Deduction(
            facts,
            rules=[rule],
            facts=as_drawn(rule.variables, state),
            text=later(_no_more, rule, links, facts),
            difficulty=1.9 if lack else 1.0,  # a note that few solves need
        )


def _no_more(rule: Meeting, links: int, facts: list[Fact]) -> str:
    words = rule.web.words
    if links == rule.most:
        has = f"has its {words.amount(links)}" if links else f"takes {words.amount(0)}"
    else:
        has = f"can take only {count(rule.most - links, 'more', 'more') if links else words.amount(rule.most)}"
    return capital(f"{rule} {has}. So it has {words.from_place(rule.place, facts)}.")


class Junction:
    """A place, with all that limits its ways: those that cross them, and those of its neighbours."""

    def __init__(self, rule: Meeting, sight: Sight) -> None:
        web = rule.web
        self.rule, self.sight = rule, sight
        near = (other for way in rule.variables for other in (*web.crossing[way], *web.touching(way.cells)))
        self.variables = list(dict.fromkeys(near))


def _junctions(model: Model) -> list[Junction]:
    return [Junction(rule, model.view(Sight, rule.web)) for rule in model.rules_of(Meeting)]


@technique(on=_junctions, difficulty=1.2)
def just_enough_neighbours(junction: Junction, state: State) -> Iterator[Deduction]:
    """If an island's neighbours can give it just as many bridges as it needs, it takes them all. If they have only one
    to spare, it has a bridge to each that could give it two. So a 3 in a corner has a bridge each way.
    """
    rule, sight = junction.rule, junction.sight
    enough = rule.numbers & -1 << max(rule.links(state), 0)
    if not enough:
        return
    rooms = {way: sight.room(way, state, but=rule.place) for way in rule.variables}
    spare = sum(rooms.values()) - lowest(enough)
    taken = [way.within(span(room - spare, room)) for way, room in rooms.items() if room - spare > drawn(way, state)]
    if spare < 0 or taken:
        limits = Limits(sight, rule.variables, rule.place.bit, state, but=rule.place)
        is_begun = lowest(enough) != lowest(rule.numbers)
        taken = taken if spare >= 0 else []
        ways_left = [way for way, room in rooms.items() if room > drawn(way, state)]
        if spare > 0 and len(ways_left) == 1 and is_single(enough):
            yield _last_way(junction, ways_left[0], state)
            return
        yield Deduction(
            taken,
            rules=[rule, *limits.rules],
            facts=limits.facts + (as_drawn(rule.variables, state) if is_begun else []),
            text=later(_just_enough, rule, lowest(enough), limits, spare, taken),
            difficulty=1.6 if spare > 0 else 1.2,
            gist=f"{rule} cannot get {rule.web.words.amount(lowest(enough))}" if spare < 0 else "",
        )
    elif not enough & span(lowest(enough) + 1, sum(rooms.values())) and lowest(enough) == rule.links(state):
        yield from _no_use(junction, rooms, state)


def _last_way(junction: Junction, way: Var, state: State) -> Deduction:
    rule, words = junction.rule, junction.rule.web.words
    others = [other for other in rule.variables if other is not way]
    limits = Limits(junction.sight, others, rule.place.bit, state, but=rule.place)
    rest = way.is_(rule.most - rule.links(state) + drawn(way, state))
    if not others:
        reason = "has just one neighbour"
    elif rule.links(state) == drawn(way, state):
        reason = f"can have {limits}"
    else:
        reason = f"can have only {limits}"
    return Deduction(
        [rest],
        rules=[rule, *limits.rules],
        facts=limits.facts + as_drawn(rule.variables, state),
        text=capital(f"{rule} {reason}. So it has {words.from_place(rule.place, [rest])}."),
    )


def _just_enough(rule: Meeting, needed: int, limits: Limits, spare: int, taken: list[Fact]) -> str:
    words = rule.web.words
    if not rule.variables:
        return capital(f"{rule} has no neighbour that a {words.link} could go to.")
    needs = "" if rule.name.startswith(f"the {needed} ") else f"needs {words.amount(needed)}, and "
    most = "at most " if needed + spare else ""
    can_have = capital(f"{rule} {needs}can have {most}{limits}.")
    if spare < 0:
        return f"{can_have} That is too few."
    margin = f"only {spare} to spare" if spare else "just enough"
    return f"{can_have} That is {margin}, so it has {words.from_place(rule.place, taken)}."


def _no_use(junction: Junction, rooms: dict[Var, int], state: State) -> Iterator[Deduction]:
    """A path has no links at a place or two, so it does not go where there is room for just one."""
    rule, words = junction.rule, junction.rule.web.words
    unused = [way.is_(drawn(way, state)) for way, room in rooms.items() if room > drawn(way, state)]
    further = rule.numbers & -2 << rule.links(state)
    if unused and further:
        limits = Limits(junction.sight, rule.variables, rule.place.bit, state, but=rule.place)
        yield Deduction(
            unused,
            rules=[rule, *limits.rules],
            facts=limits.facts + as_drawn(rule.variables, state),
            text=capital(
                f"{rule} can have at most {limits}. That is too few for {words.amount(lowest(further))}, "
                f"so it has {words.from_place(rule.place, unused)}."
            ),
        )


class Crossed:
    """A way, and those that cross it."""

    def __init__(self, rule: NoCrossing, way: Var) -> None:
        self.rule, self.way = rule, way
        self.variables = [way, *rule.web.crossing[way]]


def _crossed(model: Model) -> list[Crossed]:
    rules = model.rules_of(NoCrossing)
    return [Crossed(rule, way) for rule in rules for way in rule.variables if rule.web.crossing[way]]


@technique(on=_crossed, difficulty=1.7)
def link_across(crossed: Crossed, state: State) -> Iterator[Deduction]:
    """No bridge runs across one that is drawn."""
    rule, way, words = crossed.rule, crossed.way, crossed.rule.web.words
    if highest(state[way]) > 0 and (blocker := rule.blocker(way, state)):
        link = "the {} between {} and {}".format(words.link, *cells_in(blocker.cells))
        if drawn(way, state):
            text = capital("{} crosses that between {} and {}.".format(link, *cells_in(way.cells)))
            yield broken(rule, facts=[at_least(way, 1), at_least(blocker, 1)], text=text)
        else:
            text = capital(f"{link} is in the way, so {way.is_(0)}.")
            yield Deduction([way.is_(0)], rules=[rule], facts=[at_least(blocker, 1)], text=text)
