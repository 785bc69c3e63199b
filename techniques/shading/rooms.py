"""Where the one shape or island of a room can lie."""

from collections.abc import Iterator
from functools import partial

from deducer.basics.bits import each_bit, is_single, span, union
from deducer.basics.board import Cells, beside, cells_in, components
from deducer.basics.words import agree, capital, count, listed, named, numbers, plural, pointed_at, together
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later, now
from deducer.reasoning.region import Grounds
from deducer.reasoning.technique import technique
from deducer.rules.groups.islands import IslandInRoom, RoomIsland, SizesDiffer
from deducer.rules.groups.rooms import space
from deducer.rules.groups.shapes import RoomShape, ShapeInRoom
from deducer.rules.shading.patterns import ApartAtWalls

from ._against import sifted


@technique(on=RoomShape, difficulty=2.0)
def shape_overlap(rule: RoomShape, state: State) -> Iterator[Deduction]:
    """A cell that every place for a room's shape covers is shaded, and one that none covers is not."""
    group = rule.group(state)
    grounds = group.why_no_other_shape()
    if not group.places:
        yield group.finds(grounds, f"No {rule.noun} fits in {rule}{_holding(group)}.")
        return
    common = group.free
    for place in group.places:
        common &= place
    if common:
        yield group.finds(grounds, later(_all_cover, group, common), inside=common)
    if spare := group.free & ~union(group.places):
        yield group.finds(grounds, later(_none_covers, group, spare), outside=spare)


def _holding(group: ShapeInRoom) -> str:
    return f" with {named(group.cells)}" if group.cells else ""


def _all_cover(group: ShapeInRoom, cells: Cells) -> str:
    rule, so = group.rule, group.says_inside(cells)
    if len(group.places) == 1:
        return capital(f"{rule} can hold only {now(group.way(group.places[0]).words)}, so {so}.")
    names = listed((name for name in rule.word.names if name in map(rule.places.get, group.places)), "or")
    they = agree(cells.bit_count(), "it is", "they are")
    return f"Every {names} that fits in {rule}{_holding(group)} covers {named(cells)}, so {they} {rule.shade.noun}."


def _none_covers(group: ShapeInRoom, cells: Cells) -> str:
    rule, they = group.rule, agree(cells.bit_count(), "it is", "they are")
    return (
        f"No {rule.noun} that fits in {rule}{_holding(group)} covers {pointed_at(cells, 'or')}, "
        f"so {they} {rule.shade.otherwise}."
    )


@technique(on=RoomShape, difficulty=2.6)
def shape_clash(rule: RoomShape, state: State) -> Iterator[Deduction]:
    """A room's shape does not lie where it would fill a 2x2 block, or touch an equal shape. If that rules out each
    of the few places that cover a cell, or each of the few that miss it, the cell is settled.
    """
    group = rule.group(state)
    if group.places:
        fillings = {place: group.left_out(place) for place in group.places}
        yield from sifted(rule.shade, fillings, group.cases, partial(rule.clash, state=state), state, 2.4)


@technique(on=RoomIsland, difficulty=1.2)
def one_island(rule: RoomIsland, state: State) -> Iterator[Deduction]:
    """A room has one island. If just enough cells are left, it takes them all. A cell that it cannot take is
    unshaded, and one that it needs to join its parts is shaded.
    """
    group = rule.group(state)
    grounds = group.why_no_other_shape()
    if group.spare < 0:
        return
    if group.cells and not group.reach:
        yield group.finds(grounds, capital(f"{_limited(group)} cannot join its parts."))
    elif group.free and group.free.bit_count() == group.missing:
        left = f"only {pointed_at(group.free)} {agree(group.missing, 'is', 'are')} left"
        they = agree(group.missing, "it is", "they are")
        text = capital(f"{group} lacks {group.lack}, and {left}, so {they} {rule.shade.noun}.")
        yield group.finds(Grounds([rule], later(group.why_settled, rule.cells), rule.cells), text, inside=group.free)
    elif group.reach.bit_count() >= group.least:
        if far := group.free & ~group.reach:
            yield group.finds(grounds, later(_out_of_reach, group, far), outside=far, difficulty=2.0)
        if len(list(components(group.cells))) > 1:
            links = union(cell for cell in each_bit(group.reach & group.free) if not group.reach_without(cell))
            if links:
                text = (
                    f"{_limited(group)} can join its parts only through {named(links)}. So {group.says_inside(links)}."
                )
                yield group.finds(grounds, capital(text), inside=links, difficulty=2.0)


def _limited(group: IslandInRoom) -> str:
    if group.most >= (group.cells | group.free).bit_count():
        return str(group)
    return f"{group}, with {'' if is_single(group.sizes) else 'at most '}{count(group.most, 'cell')},"


def _out_of_reach(group: IslandInRoom, cells: Cells) -> str:
    so = f"so {agree(cells.bit_count(), 'it is', 'they are')} {group.shade.otherwise}"
    if group.cells:
        return capital(f"{_limited(group)} cannot reach {pointed_at(cells, 'or')}, {so}.")
    return capital(f"{group} needs {count(group.least, 'cell')}, and has too little room at {pointed_at(cells)}, {so}.")


@technique(on=RoomIsland, difficulty=1.4)
def island_size(rule: RoomIsland, state: State) -> Iterator[Deduction]:
    """An island has at least the cells that it holds or needs to join them, and at most those that it has room for."""
    group, size, shade = rule.group(state), rule.size, rule.shade
    held, every = group.cells.bit_count(), rule.cells.bit_count()
    parts = [part for part in components(group.cells | group.free) if not group.cells & ~part]
    most = max(map(int.bit_count, parts), default=0)
    if not most or not state[size] & span(held, most):
        return  # the island itself shows that
    least = next(cells for cells in range(max(held, 1), every + 1) if space(group.cells, group.free, 1, cells))
    left = state[size] & span(least, most)
    if not left or left == state[size]:
        return
    reasons, facts = [], shade.at(group.cells)
    if group.least < least:
        reasons.append(
            f"already has {count(held, 'cell')}" if least == held else f"needs {least} cells to join its parts"
        )
    if group.most > most:
        reasons.append(
            "has room for no more" if most == least and reasons else f"has room for only {count(most, 'cell')}"
        )
    if group.most > most or least > held:
        facts += shade.not_at(rule.cells & ~group.cells & ~group.free)
    yield Deduction(
        [size.within(left)],
        rules=[rule],
        facts=facts + group.why_sized(),
        text=capital(f"{group} {', and '.join(reasons)}. So its size is {numbers(left)}."),
        look=rule.cells,
    )


@technique(on=SizesDiffer, difficulty=1.4)
def taken_size(rule: SizesDiffer, state: State) -> Iterator[Deduction]:
    """The size of an island is ruled out of the rooms that touch its own. So are the two sizes that a pair of rooms
    must share between them, from a room that touches both.
    """
    for room, neighbours in rule.neighbours.items():
        sizes = state[room.size]
        if is_single(sizes):
            yield from _ruled_out(rule, [room], neighbours, state)
        elif sizes.bit_count() == 2:
            for twin in neighbours:
                if state[twin.size] == sizes and room.cells < twin.cells:
                    touching_both = [other for other in neighbours if other in rule.neighbours[twin]]
                    yield from _ruled_out(rule, [room, twin], touching_both, state)


def _ruled_out(
    rule: SizesDiffer, takers: list[RoomIsland], others: list[RoomIsland], state: State
) -> Iterator[Deduction]:
    sizes, noun = state[takers[0].size], takers[0].noun
    taken = [state.fact(room.size) for room in takers]
    if len(takers) == 1:
        why, it = str(taken[0]), "it"
    else:
        why, it = (
            f"{together(takers)} touch, so their {plural(noun)} have {numbers(sizes, 'and')} cells between them",
            "both",
        )
    for other in others:
        left = state[other.size] & ~sizes
        if left == state[other.size]:
            continue
        facts, look = [*taken, state.fact(other.size)], union(room.cells for room in (*takers, other))
        opening = capital(f"{why}. {capital(other.name)} touches {it}")
        is_not = f"{opening}, so the size of its {noun} is not"
        price = 1.4 if len(takers) == 1 else 3.0
        if is_single(left):
            text = f"{is_not} {numbers(state[other.size] ^ left)}, but {numbers(left)}."
            yield Deduction(
                [other.size.within(left)], rules=[rule], facts=facts, text=text, look=look, difficulty=price
            )
        elif left:
            text = f"{is_not} {numbers(sizes)}."
            conclusions = [other.size.without(sizes)]
            yield Deduction(conclusions, rules=[rule], facts=taken, text=text, look=look, difficulty=price)
        else:
            yield broken(rule, facts=facts, text=f"{opening}, and has no other size left for its {noun}.", look=look)


class Shore:
    """A subject: a room's island, and the cells across its walls."""

    def __init__(self, rule: RoomIsland, walls: ApartAtWalls) -> None:
        self.rule, self.walls = rule, walls
        self.across = walls.touching(rule.cells) & ~rule.cells
        self.variables = [*rule.variables, *rule.shade.layer.at(self.across)]


def _shores(model: Model) -> list[Shore]:
    pairs = ((rule, walls) for rule in model.rules_of(RoomIsland) for walls in model.rules_of(ApartAtWalls))
    return [Shore(rule, walls) for rule, walls in pairs if rule.cells in walls.rooms and rule.shade == walls.shade]


@technique(on=_shores, difficulty=2.8)
def crowded_island(shore: Shore, state: State) -> Iterator[Deduction]:
    """A cell is unshaded if the island across the wall needs one of the cells that it touches."""
    rule, shade = shore.rule, shore.rule.shade
    group = rule.group(state)
    for cell in cells_in(shore.across & shade.open(state)):
        touched = beside(cell.bit) & group.free
        if touched.bit_count() < 2 or group.reach_without(touched).bit_count() >= group.least:
            continue
        if fault := rule.fault(state.knowing(shade.not_at(touched)), touched):
            yield Deduction(
                shade.not_at(cell.bit),
                rules=[rule, shore.walls],
                facts=filter(state.knows, fault.facts),
                text=f"If {cell} were {shade.noun}, {named(touched)} across the wall would be {shade.otherwise}. "
                f"That would {fault.would}. So {shade.are_not(cell.bit)}.",
                look=rule.cells,
            )
