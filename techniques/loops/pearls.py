"""Cells that the loop must pass in some way. Each has a few routes, and takes what those that are left agree on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_

from deducer.basics.words import capital, clauses, listed
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.cases import faults_that_matter
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.loops.passes import Passes, Route
from deducer.rules.loops.track import OFF, ON


def _agreed(rule: Passes, routes: Sequence[Route], state: State) -> list[Fact]:
    """Without the crosses that go with its lines unsaid."""
    loop, unsettled = rule.loop, state.open(rule.loop)
    on = reduce(and_, (route.on for route in routes))
    off = reduce(and_, (route.off for route in routes))
    if on & unsettled:
        off &= ~loop.round(loop.degrees(on).two)
    return loop.are(on & unsettled, ON) + loop.are(off & unsettled, OFF)


def _going(routes: Sequence[Route]) -> str:
    """`left and down, or right and down`."""
    return clauses(dict.fromkeys(route.heading for route in routes), "or") if len(routes) > 1 else str(routes[0])


def _so(rule: Passes, facts: list[Fact]) -> str:
    arms = ", straight through the next cells" if rule.straight_next == 2 else ""
    return f"{arms}. So {rule.loop.words.told(facts, rule.cell.bit)}."


def _narrowed(rule: Passes, routes: Sequence[Route], facts: list[Fact], known: list[Fact]) -> str:
    words = rule.loop.words
    since = f"Since {words.told(known, rule.cell.bit)}, it can" if known else f"The edge lets the {words.loop}"
    return f"{since} go from {rule} only {_going(routes)}{_so(rule, facts)}"


@technique(on=Passes, difficulty=1.1)
def routes_left(rule: Passes, state: State) -> Iterator[Deduction]:
    """The edge, lines and crosses rule out some routes through a pearl, and what the rest agree on is true.

    So a white pearl on the edge is passed along it, and a black pearl within two cells of it sends an arm away. A line
    that enters a white pearl goes through, and if it runs straight on one side it turns on the other.
    """
    if not rule.routes:
        yield broken(rule, text=f"The board has no room for the {rule.loop.words.loop} to pass {rule}.")
    elif facts := _agreed(rule, rule.routes, state):
        yield Deduction(facts, rules=[rule], text=later(_narrowed, rule, rule.routes, facts, []))
    elif not (routes := rule.left(state)):
        yield broken(rule, facts=later(rule.why, state), text=later(_no_route, rule, state))
    elif facts := _agreed(rule, routes, state):
        text = later(lambda: _narrowed(rule, routes, facts, rule.why(state)))
        yield Deduction(facts, rules=[rule], facts=later(rule.why, state), text=text, difficulty=1.5)


def _no_route(rule: Passes, state: State) -> str:
    return f"Since {rule.loop.words.told(rule.why(state), rule.cell.bit)}, there is no way through {rule}."


class Neighbours:
    """A pearl, and those whose routes may meet its own."""

    def __init__(self, rule: Passes, rules: Sequence[Passes]) -> None:
        self.rule = rule
        self.others = [
            other for other in rules if other is not rule and other.loop is rule.loop and other.links & rule.links
        ]
        self.variables = list(dict.fromkeys(var for each in (rule, *self.others) for var in each.variables))


def _neighbours(model: Model) -> list[Neighbours]:
    rules = [rule for rule in model.rules_of(Passes) if rule not in model.conditions]
    subjects = (Neighbours(rule, rules) for rule in rules)
    return [subject for subject in subjects if subject.others]


def _fit(one: Route, other: Route) -> bool:
    return not (one.on & other.off or one.off & other.on)


@technique(on=_neighbours, difficulty=2.6)
def pearls_side_by_side(subject: Neighbours, state: State) -> Iterator[Deduction]:
    """A route through one pearl may leave no way through another close by. So two black pearls side by side send their
    arms apart, and three white pearls in a row are passed crosswise.
    """
    rule, routes = subject.rule, subject.rule.left(state)
    if len(routes) < 2:
        return
    blockers: dict[int, Passes] = {}
    for other in subject.others:
        theirs = other.left(state)
        for place, route in enumerate(routes):
            if theirs and not any(_fit(route, each) for each in theirs):
                blockers[place] = other
    kept = [route for place, route in enumerate(routes) if place not in blockers]
    if blockers and kept and (facts := _agreed(rule, kept, state)):
        blockers = faults_that_matter(routes, blockers, lambda some: _agreed(rule, some, state))
        spoilt = {routes[place]: other for place, other in blockers.items()}
        yield Deduction(
            facts,
            rules=[rule, *spoilt.values()],
            facts=later(_why_spoilt, rule, spoilt, state),
            text=later(_spoiling, rule, routes, spoilt, facts),
        )


def _why_spoilt(rule: Passes, spoilt: dict[Route, Passes], state: State) -> list[Fact]:
    facts = list(rule.why(state))
    for route, other in spoilt.items():
        facts += other.why(state, [theirs for theirs in other.routes if _fit(route, theirs)])
    return facts


def _with_turns(routes: Sequence[Route]) -> str:
    """`left and right (turning at r4c5 or r4c7)`."""
    turns: dict[str, list[str]] = defaultdict(list)
    for route in routes:
        turns[route.heading] += [listed(route.turning)] if route.turning else []
    return clauses((f"{way} (turning at {listed(at, 'or')})" if at else way for way, at in turns.items()), "or")


def _spoiling(rule: Passes, routes: list[Route], spoilt: dict[Route, Passes], facts: list[Fact]) -> str:
    by_pearl = {other: [route for route in spoilt if spoilt[route] is other] for other in spoilt.values()}
    cases = (f"going {_with_turns(some)} would leave no way through {other}" for other, some in by_pearl.items())
    kept = [route for route in routes if route not in spoilt]
    return capital(f"from {rule}, {'; '.join(cases)}.") + f" That leaves {_going(kept)}{_so(rule, facts)}"
