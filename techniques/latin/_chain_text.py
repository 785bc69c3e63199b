"""A chain of links as a step: what it rules out, what it cites, and how it is told and drawn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from deducer.basics.bits import is_single, union
from deducer.basics.board import Cells, cells_in, first_cell
from deducer.basics.words import agree, are, listed, named, pointed_at
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, Link, Text, later, now
from deducer.rules.digits.houses import DigitGrid, Exclusion, NoRepeat

from ._links import Node, Strong


def so_not(grid: DigitGrid, cells: Cells, digit: object, places: Cells) -> str:
    """`r1c1 sees both, so it is not 3.`"""
    sees, they_are = ("sees", "it is") if is_single(cells) else ("see", "they are")
    seen = "both" if places.bit_count() == 2 else "them all"
    how = unusual_sights(grid.sights_between(cells, places))
    return f"{pointed_at(cells)} {sees} {seen}{how}, so {they_are} not {digit}."


def unusual_sights(sights: Iterable[Rule]) -> str:
    """An aside on how some cells see each other, unless that is by a row, a column or a box."""
    unusual = dict.fromkeys(rule for rule in sights if not rule.goes_without_saying)
    return f" (by {listed(unusual)})" if unusual else ""


def chain_step(
    grid: DigitGrid,
    state: State,
    chain: Sequence[Strong],
    argument: Callable[[Sequence[Strong]], str] | None = None,
    difficulty: float = 0.0,
) -> Deduction:
    """One end of the chain is true, so what clashes with both is false. Without `argument`, it is told link by link."""
    conclusions, sights, ending = _between_ends(grid, state, chain[0].off, chain[-1].on)
    rules: list[Exclusion] = []
    for link, following in pairwise(chain):
        if link.on.digit == following.off.digit:
            rules += grid.sights_between(link.on.cells, following.off.cells)

    @later
    def text() -> str:
        return f"{argument(chain) if argument else link_by_link(chain, partial(by_sight, grid))} {now(ending)}"

    return along(grid, chain, conclusions, rules=rules + sights, text=text, difficulty=difficulty)


def along(
    grid: DigitGrid,
    chain: Sequence[Strong],
    conclusions: Sequence[Fact],
    *,
    rules: Sequence[Rule],
    facts: Sequence[Fact] = (),
    text: Text,
    difficulty: float,
) -> Deduction:
    """A deduction that draws the chain and cites its strong links, besides the rules and facts of its weak ones."""
    digits = grid.digits

    @later
    def grounds() -> Iterator[Fact]:
        for off, on, house in chain:
            if house:
                yield from digits.are_not(house.mask ^ off.cells ^ on.cells, on.digit)
            else:
                yield digits[first_cell(on.cells)].within(1 << off.digit | 1 << on.digit)
        yield from facts

    nodes = [node for off, on, _ in chain for node in (off, on)]
    return Deduction(
        conclusions,
        rules=[*(link.house for link in chain if link.house), *rules],
        facts=grounds,
        text=text,
        difficulty=difficulty,
        look=union(node.cells for node in nodes),
        links=[_drawn(grid, *pair, strong=number % 2 == 0) for number, pair in enumerate(pairwise(nodes))],
    )


def _between_ends(grid: DigitGrid, state: State, start: Node, end: Node) -> tuple[list[Fact], list[Exclusion], Text]:
    """What follows if one of two nodes is true, by which rules, and in words."""
    digits = grid.digits
    if start.cells == end.cells and is_single(start.cells):
        fact = digits[first_cell(start.cells)].within(1 << start.digit | 1 << end.digit)
        return [fact], [], f"So {fact}, and nothing else."
    if start.digit == end.digit:
        ends, digit = start.cells | end.cells, start.digit
        losers = grid.seeing_all(ends) & state.places(digits, digit)
        sights = grid.sights_between(losers, ends)
        return digits.are_not(losers, digit), sights, f"So {Node(digit, ends)}. {so_not(grid, losers, digit, ends)}"
    lost = [
        Node(one.digit, other.cells)
        for one, other in ((start, end), (end, start))
        if is_single(other.cells) and other.cells & grid.seeing_all(one.cells) & state.places(digits, one.digit)
    ]
    return (
        [fact for digit, cells in lost for fact in digits.are_not(cells, digit)],
        grid.sights_between(start.cells, end.cells),
        (
            f"So {start}, or {end}. These cells see each other, so either way "
            f"{listed(are(cells, f'not {digit}') for digit, cells in lost)}."
        ),
    )


def by_sight(grid: DigitGrid, true: Node, false: Node) -> str:
    """An aside on why one node rules out another. Two digits of one cell need none."""
    if true.digit != false.digit:
        return ""
    rule, *others = grid.sights_between(true.cells, false.cells)
    return f", also in {rule}," if isinstance(rule, NoRepeat) and not others else f", by {listed([rule, *others])},"


def link_by_link(chain: Sequence[Strong], aside: Callable[[Node, Node], str]) -> str:
    first = chain[0]
    sentences = [f"If {are(first.off.cells, f'not {first.off.digit}')}, {_forced(first)}."]
    for previous, link in pairwise(chain):
        digit, cells = link.off
        why = aside(previous.on, link.off)
        verb = agree(cells.bit_count(), "is", "are")
        sentences.append(f"Then {named(cells)}{why} {verb} not {digit}, so {_forced(link)}.")
    return " ".join(sentences)


def _forced(link: Strong) -> str:
    digit, cells = link.on
    return f"the {digit} of {link.house} is in {named(cells, 'or')}" if link.house else f"it can only be {digit}"


def _drawn(grid: DigitGrid, start: Node, end: Node, *, strong: bool) -> Link:
    """A link to or from a group is drawn at its nearest cell."""
    one, other = min(product(cells_in(start.cells), cells_in(end.cells)), key=lambda pair: pair[0].distance(pair[1]))
    return Link(grid.digits[one].is_(start.digit), grid.digits[other].is_(end.digit), strong)
