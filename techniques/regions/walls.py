"""Where the walls lie round a region that is still growing, if all regions have one size."""

from collections.abc import Iterator

from deducer.basics.bits import union
from deducer.basics.board import Cells
from deducer.basics.words import agree, are, capital, count, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.region import Grounds
from deducer.reasoning.technique import technique
from deducer.rules.regions.partial import ANYWHERE, PartialRegion, PartialRegionSource, partial_region_sources
from deducer.shapes import BARRED, Area

_MOST_NAMED = 4
"""In each of the lists of one sentence."""
_FEWEST_WORTH_SAYING = 3


@technique(on=partial_region_sources, difficulty=1.0)
def loose_ends(source: PartialRegionSource, state: State) -> Iterator[Deduction]:
    """Touching cells that are known to lie in one region are joined, and a wall parts it from any cell known to lie
    in another.
    """
    for region in source.regions(state):
        known, cells = region.known, region.cells
        if unjoined := known.unjoined.beside(cells) & cells:
            yield Deduction(
                region.division.joined(known.unjoined.between(unjoined, unjoined)),
                rules=region.rules,
                facts=later(region.why_inside, unjoined),
                text=f"{named(unjoined)} lie in {region}, so they are joined where they touch.",
            )
        if outsiders := known.open.beside(cells) & ~region.allowed:
            touched = known.open.beside(outsiders) & cells
            they_are = agree(outsiders.bit_count(), "it is", "they are")
            yield Deduction(
                region.division.walls(known.open.between(cells, outsiders)),
                rules=region.rules,
                facts=region.why_inside(touched) + region.why_outside(outsiders),
                text=(
                    f"{are(outsiders, f'not in {region}')}, so {they_are} walled off from {named(touched)}."
                    f"{region.excuses(outsiders)}"
                ),
            )


@technique(on=partial_region_sources, difficulty=2.4)
def reach(source: PartialRegionSource, state: State) -> Iterator[Deduction]:
    """A region that has k of its N cells can add only N - k, so a cell that needs a longer path is not in it. The
    cells that it must spend on linking what it already has count too.

    This holds as well for the region that a digit would have if it had twins.
    """
    for region in (*source.regions(state), *source.possible_regions(state)):
        if region.spare < 0:
            continue
        if not region.reach:
            grounds = Grounds(region.goal_rules, later(region.why_short_of, ANYWHERE))
            text, areas = later(_no_such_region, region), later(_what_is_left, region)
            yield region.finds(grounds, text, also=region.cannot_be(), areas=areas, gist=later(_in_short, region))
        elif region.spare and (too_far := region.undecided & ~region.reach):
            grounds = Grounds(region.goal_rules, later(region.why_short_of, too_far))
            difficulty = 2.4 + 0.3 * len(region.goals)
            text, areas = later(_out_of_reach, region, too_far), later(_reach_and_obstacles, region, too_far)
            yield region.finds(grounds, text, outside=too_far, difficulty=difficulty, areas=areas)


def _no_such_region(region: PartialRegion) -> str:
    follows = region.cannot_be()
    return f"{_unfinishable(region)} So {told(follows)}." if follows else _unfinishable(region)


def _in_short(region: PartialRegion) -> str:
    if region.task and region.link_size(region.allowed) > region.size:
        return f"{region} cannot link all that it must with {region.size} cells"
    return f"{region} has no room for {region.size} cells"


def _unfinishable(region: PartialRegion) -> str:
    if not all(goal & region.allowed for goal in region.goals):
        return capital(f"{region} must {region.task}, but can reach no place for one of them.")
    if region.task and region.link_size(region.allowed) > region.size:
        return capital(f"{region} cannot {region.task} with {region.size} cells.")
    room = _open_to(region).bit_count()
    if region.cells and room < region.size:
        return capital(f"{region} needs {region.size} cells, and is shut in with room for only {room}.")
    return capital(f"{region} has no room for {region.size} cells.")


def _open_to(region: PartialRegion) -> Cells:
    return region.known.unwalled.flood(region.cells, region.allowed | region.cells) if region.cells else region.allowed


def _what_is_left(region: PartialRegion) -> list[Area]:
    return [Area(_open_to(region) & ~region.cells, f"still open to {region}")]


def _out_of_reach(region: PartialRegion, too_far: Cells) -> str:
    if region.task:
        budget = f"has {region.size} cells to {region.task}"
    elif region.cells:
        budget = f"has {count(region.cells.bit_count(), 'cell')} and can add only {region.spare}"
    else:
        budget = f"needs {region.size} connected cells"
    is_many = too_far.bit_count() > _MOST_NAMED
    limit = "can reach only the hatched cells" if is_many else f"cannot reach {named(too_far, 'or')}"
    if region.task:
        return capital(f"{region} {budget}{_detour(region, too_far)}. {_links(region, too_far)}So it {limit}.")
    return capital(f"{region} {budget}{_detour(region, too_far)}, so it {limit}.")


def _links(region: PartialRegion, too_far: Cells) -> str:
    """What its task costs at the least, and which of the places on offer cost too much."""
    fewest, lost = region.link_size(region.allowed), too_far & union(region.goals)
    too_costly = f"more than {region.size} by way of {named(lost, 'or')}"
    if fewest < _FEWEST_WORTH_SAYING:
        return f"That takes {too_costly}. " if lost else ""
    return f"That takes at least {fewest} cells{f', and {too_costly}' if lost else ''}. "


def _reach_and_obstacles(region: PartialRegion, too_far: Cells) -> list[Area]:
    _, barred = region.obstacles(too_far)
    areas = region.room(is_spoken_of=too_far.bit_count() > _MOST_NAMED)
    if barred.bit_count() > _MOST_NAMED:
        areas.append(Area(barred, f"known to be outside {region}", BARRED, is_spoken_of=True))
    return areas


def _detour(region: PartialRegion, too_far: Cells) -> str:
    walls, barred = region.obstacles(too_far)
    in_the_way = []
    if pairs := walls.pairs():
        in_the_way.append(f"the wall between {named(pairs[0])}" if len(pairs) == 1 else "the walls")
    if barred:
        in_the_way.append(f"the cells marked {BARRED}" if barred.bit_count() > _MOST_NAMED else named(barred))
    return f". It must avoid {' and '.join(in_the_way)}" if in_the_way else ""
