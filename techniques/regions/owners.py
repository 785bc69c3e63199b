"""Whose a cell is, where each region has one clue and may be symmetric about it."""

from collections.abc import Iterator, Sequence

from deducer.basics.bits import union
from deducer.basics.board import Cell, beside, cells_in, first_cell
from deducer.basics.words import capital, clauses, listed, named, plural
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.region import Grounds
from deducer.reasoning.technique import technique
from deducer.rules.regions.owners import HalfTurn, Home, Owned, OwnedRegion
from deducer.shapes import Area

_MOST_RIVALS_NAMED = 4


@technique(on=Home, difficulty=1.0)
def under_the_clue(rule: Home, state: State) -> Iterator[Deduction]:
    """The cells under a dot are in its galaxy."""
    if any(map(state.is_news, rule.facts)):
        region = rule.owners.region_name(rule.owner)
        text = capital(f"{rule} lies on {named(rule.where)}, which start {region}.")
        yield Deduction(rule.facts, rules=[rule], text=text)


@technique(on=HalfTurn, difficulty=1.1)
def opposite_cell(rule: HalfTurn, state: State) -> Iterator[Deduction]:
    """A galaxy that holds a cell holds the one opposite, as far beyond its dot."""
    for region in rule.owners.rule.regions(state):
        for cell in cells_in(region.cells & ~rule.turned(region.cells, region.owner)):
            opposite, held = rule.opposite(cell, region.owner), region.shade.at(cell.bit)
            if opposite and opposite.bit & region.untaken:
                text = f"{held[0]}, so {opposite}, opposite it, is too."
                yield Deduction(region.shade.at(opposite.bit), rules=[rule], facts=held, text=text, about=region)
            else:
                text = capital(f"{region} holds {cell}, but {_no_opposite(region, cell)}.")
                yield broken(rule, facts=held + region.why_not(cell.bit), text=text)


def _no_opposite(region: OwnedRegion, cell: Cell) -> str:
    opposite = region.turn and region.turn.opposite(cell, region.owner)
    return f"the opposite cell, {opposite}, is not free" if opposite else "the opposite cell is off the board"


@technique(on=Owned, difficulty=1.4)
def one_clue_in_reach(rule: Owned, state: State) -> Iterator[Deduction]:
    """A cell that only one galaxy can reach is in it. A galaxy cannot take a cell whose opposite is off the board or in
    another galaxy, and cannot get past such cells either.
    """
    regions = rule.regions(state)
    once = twice = 0
    for region in regions:
        twice |= once & region.reach
        once |= region.reach
    for cell in cells_in(rule.owners.board.all & ~once):
        yield _unreached(rule, regions, cell)
    for region in regions:
        for cell in cells_in(region.reach & ~twice & ~region.cells):
            rivals = [other for other in regions if other is not region]
            cut_off = [other for other in rivals if other.free & cell.bit]
            yield region.finds(
                Grounds([], later(_why_none, rivals, cell), region.cells | cell.bit),
                later(_only, region, rivals, cell),
                inside=cell.bit,
                difficulty=_price(region, len(cut_off), cell),
                areas=later(_reaches, cut_off),
            )


def _price(region: OwnedRegion, cut_off: int, cell: Cell) -> float:
    """It is harder where others must be followed to where they stop, or the cell lies far from its owner."""
    rivals = min(0.6 + 0.3 * cut_off, 1.8) if cut_off else 0
    return 1.4 + rivals + (0 if beside(cell.bit) & region.cells else 0.4)


def _why_none(regions: Sequence[OwnedRegion], cell: Cell) -> list[Fact]:
    return [fact for region in regions for fact in region.why_out_of_reach(cell)]


def _reaches(regions: Sequence[OwnedRegion]) -> list[Area]:
    cells = union(region.reach & ~region.cells for region in regions)
    return [Area(cells, "as far as those that are cut off can get")] if cells else []


def _only(region: OwnedRegion, rivals: Sequence[OwnedRegion], cell: Cell) -> str:
    inside = region.says_inside(cell.bit).replace(f"in {region}", "in it", 1)
    return f"Only {region} can reach {cell}. {_kept_from(rivals, cell)}So {inside}."


def _kept_from(regions: Sequence[OwnedRegion], cell: Cell) -> str:
    """What stops the nearest, in a sentence or two."""
    if not regions:
        return ""
    thing = regions[0].owners.thing
    nearest = sorted(regions, key=lambda region: min(map(cell.distance, cells_in(region.cells | region.home))))
    cut_off = [region for region in nearest if region.free & cell.bit]
    refuted = [region for region in nearest if not region.untaken & cell.bit]
    unpaired = [region for region in nearest if region.untaken & ~region.free & cell.bit]
    parts = []
    if refuted:
        parts.append(f"{_named(refuted)} {'was' if len(refuted) == 1 else 'were'} ruled out earlier")
    if cut_off:
        verb, they = ("is", "it") if len(cut_off) == 1 else ("are", "they")
        parts.append(f"{_named(cut_off)} {verb} cut off by cells that {they} cannot take")
    sentences = [capital(f"{clauses(parts)}. ")] if parts else []
    if unpaired:
        turn = unpaired[0].turn
        assert turn
        taken = [(it, opposite) for it in unpaired[:2] if (opposite := turn.opposite(cell, it.owner))]
        examples = ", and ".join(f"that at {first_cell(it.home)} would need {opposite}" for it, opposite in taken)
        reason = f"In any other {thing}, the opposite cell is off the board or not free"
        sentences.append(f"{reason}: {examples}. " if taken else f"{reason}. ")
    return "".join(sentences)


def _named(regions: Sequence[OwnedRegion]) -> str:
    if len(regions) == 1:
        return str(regions[0])
    homes = [str(first_cell(region.home)) for region in regions]
    if len(homes) > _MOST_RIVALS_NAMED + 1:
        homes[_MOST_RIVALS_NAMED:] = [f"{len(homes) - _MOST_RIVALS_NAMED} farther ones"]
    return f"the {plural(regions[0].owners.thing)} at {listed(homes)}"


def _unreached(rule: Owned, regions: Sequence[OwnedRegion], cell: Cell) -> Deduction:
    holder = [region for region in regions if region.cells & cell.bit]
    if holder:
        gist = f"{holder[0]} is cut off from its cell {cell}"
        facts = holder[0].shade.at(cell.bit) + holder[0].why_out_of_reach(cell)
        return Deduction((), rules=holder[0].rules, facts=facts, text=capital(f"{gist}."), areas=later(holder[0].room))
    gist = f"no {rule.owners.thing} can reach {cell}"
    return Deduction(
        (),
        rules=regions[0].rules,
        facts=later(_why_none, regions, cell),
        text=later(lambda: capital(f"{gist}. {_kept_from(regions, cell)}".strip())),
        look=cell.bit,
        gist=gist,
    )
