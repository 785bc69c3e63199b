"""Finding the one water cell that has a ring of land."""

from collections.abc import Iterator

from deducer.kit import (
    LAND,
    WATER,
    Cell,
    Cells,
    Deduction,
    Fact,
    Model,
    ReachesBorder,
    Sightline,
    State,
    around,
    beside,
    broken,
    cells_in,
    later,
    technique,
)
from deducer.kit.bits import union
from deducer.kit.board import components, first_cell
from deducer.kit.shading import Arm, fenced_by, least_seen, most_seen
from deducer.kit.words import agree, are, count, named, pointed_at, some

from ..rules import Oasis

_FEW_SITES, _MOST_SITES_NAMED = 4, 8


def _oasis_at(oasis: Oasis, site: Cells, state: State) -> tuple[list[Fact], str]:
    """That the oasis is here, with its ring, and the end of the sentence that says so."""
    ring = around(site) & ~state.known(oasis.terrain, LAND)
    facts = [oasis.site.within(site), *oasis.terrain.water(site), *oasis.terrain.land(ring)]
    return facts, f", and {are(ring, 'land')}." if ring else "."


@technique(on=Oasis, difficulty=1.0)
def oasis_ring(oasis: Oasis, state: State) -> Iterator[Deduction]:
    """The oasis is water, and its eight neighbours are land."""
    site = state[oasis.site]
    if state.is_placed(oasis.site) and site & oasis.inland:
        (is_here, *shading), ring = _oasis_at(oasis, site, state)
        yield Deduction(shading, rules=[oasis], facts=[is_here], text=f"The oasis at {named(site)} is water{ring}")


@technique(on=Oasis, difficulty=2.0)
def oasis_isolation(oasis: Oasis, state: State) -> Iterator[Deduction]:
    """Water that cannot reach the border is the oasis, and its ring is land."""
    if state.is_placed(oasis.site):
        return
    terrain, border_rule = oasis.terrain, state.model.view(_border_rule)
    for pool in components(state.memo(ReachesBorder.shut_in, border_rule)):
        if sites := pool & state.known(terrain, WATER) & oasis.sites(state):
            site = first_cell(sites)
            facts, ring = _oasis_at(oasis, site.bit, state)
            yield Deduction(
                facts,
                rules=[border_rule, oasis],
                facts=terrain.water(site.bit) + terrain.land(beside(pool)),
                text=(
                    f"The water at {site} is shut in {fenced_by(beside(pool), terrain.unshaded)}, "
                    f"so it cannot reach the border. It is the oasis{ring}"
                ),
            )


def _border_rule(model: Model) -> ReachesBorder:
    return model.rule(ReachesBorder)


def _sites_left(oasis: Oasis, state: State) -> str:
    sites, struck = oasis.sites(state), oasis.ruled_out(state)
    left = f"only {some(cells_in(sites), _MOST_SITES_NAMED)}" if sites else "no site"
    which = named(struck) if struck.bit_count() <= _FEW_SITES else f"{struck.bit_count()} more such cells"
    others = f", as {which} {agree(struck.bit_count(), 'is', 'are')} ruled out already" if struck else ""
    return f"The oasis is off the border, is not land, and has no water round it. That leaves {left}{others}."


@technique(on=Oasis, difficulty=2.5)
def last_site(oasis: Oasis, state: State) -> Iterator[Deduction]:
    """There is an oasis. If only one cell can still be it, it is, and its ring is land.

    If a few can, a cell that is in all their rings is land.
    """
    sites = oasis.sites(state)
    if state.is_placed(oasis.site) or sites.bit_count() > _FEW_SITES:
        return
    if sites.bit_count() > 1:
        yield from _in_every_ring(oasis, sites, state)
        return
    if not sites:
        yield broken(
            oasis,
            facts=later(oasis.why_not, oasis.inland, state),
            text=later(_sites_left, oasis, state),
            gist="no site is left for the oasis",
        )
        return
    facts, ring = _oasis_at(oasis, sites, state)
    yield Deduction(
        facts,
        rules=[oasis],
        facts=later(oasis.why_not, oasis.inland ^ sites, state),
        text=later(lambda: f"{_sites_left(oasis, state)} So {named(sites)} is the oasis{ring}"),
        look=sites,
    )


def _in_every_ring(oasis: Oasis, sites: Cells, state: State) -> Iterator[Deduction]:
    land = state.open(oasis.terrain)
    for site in cells_in(sites):
        land &= around(site.bit)
    if land:
        shared = f"Each of their rings takes in {named(land)}, so {are(land, 'land')}."
        yield Deduction(
            oasis.terrain.land(land),
            rules=[oasis],
            facts=later(oasis.why_not, oasis.inland ^ sites, state),
            text=later(lambda: f"{_sites_left(oasis, state)} {shared}"),
            difficulty=4.0,
            look=sites,
        )


@technique(on=Oasis, difficulty=2.6, in_chains=False)
def oasis_site(oasis: Oasis, state: State) -> Iterator[Deduction]:
    """A cell on the border, a land cell, or a cell with water among its eight neighbours is not the oasis."""
    sites = oasis.sites(state)
    if sites and (lost := state[oasis.site] & ~sites):
        facts, text = later(oasis.why_not, lost, state), later(_sites_left, oasis, state)
        yield Deduction([oasis.site.without(lost)], rules=[oasis], facts=facts, text=text, look=sites)


class ClueAndOasis:
    def __init__(self, clue: Sightline, oasis: Oasis) -> None:
        self.clue, self.oasis = clue, oasis
        self.reach = (around(clue.cross) | clue.cross) & oasis.inland & ~clue.cell.bit
        self.variables = [*clue.variables, oasis.site]
        self._verdicts: dict[tuple[Cells, Cells], tuple[Cells, Cells]] = {}

    def arms_beside(self, site: Cell, state: State) -> list[Arm]:
        return self.clue.arms_with(state, around(site.bit), site.bit)

    def bad_sites(self, state: State) -> tuple[Cells, Cells]:
        """Those that would show the clue too much, and too little. Kept, since every lost site wakes every clue."""
        clue = self.clue
        land, water = (state.known(clue.terrain, value) & clue.cross for value in (LAND, WATER))
        if (land, water) not in self._verdicts:
            over = short = 0
            arms = clue.arms(state)
            near = union(arm.prefixes[arm.most] for arm in arms) | clue.cell.bit
            # A ring adds to an arm only where it covers the end.
            tips = union(around(arm.stop(arm.least)) | arm.stop(arm.least) for arm in arms)
            for site in cells_in(self.reach & (near | tips) & ~land & ~around(water) & ~water):
                arms = self.arms_beside(site, state)
                if 1 + least_seen(arms) > clue.number:
                    over |= site.bit
                elif 1 + most_seen(arms) < clue.number:
                    short |= site.bit
            self._verdicts[land, water] = over, short
        return self._verdicts[land, water]


def clues_and_oasis(model: Model) -> list[ClueAndOasis]:
    return [ClueAndOasis(clue, oasis) for oasis in model.rules_of(Oasis) for clue in model.rules_of(Sightline)]


@technique(on=clues_and_oasis, difficulty=3.0)
def ring_count(view: ClueAndOasis, state: State) -> Iterator[Deduction]:
    """The oasis is not where its ring would show a clue too much land, or its water would leave a clue too little.

    A corner of the ring sees at least 5 cells and a side at least 3. So no oasis is diagonal to a clue below 5, or
    beside a 2.
    """
    clue, oasis = view.clue, view.oasis
    if state.is_placed(oasis.site):
        return
    for is_over, bad in zip((True, False), view.bad_sites(state), strict=True):
        if sites := bad and bad & oasis.sites(state):
            yield Deduction(
                [oasis.site.without(sites)],
                rules=[oasis, clue],
                facts=later(_ring_facts, sites, view, state, clue, is_over),
                text=later(_ring_words, sites, view, state, is_over),
            )


def _ring_words(sites: Cells, view: ClueAndOasis, state: State, is_over: bool) -> str:
    each = [view.arms_beside(site, state) for site in cells_in(sites)]
    oasis = f"oasis at {pointed_at(sites, 'or')}"
    if is_over:
        seen = 1 + min(map(least_seen, each))
        fault = f"The ring of land round an {oasis} would let {view.clue} see at least {seen} cells"
    else:
        room = count(1 + max(map(most_seen, each)), "cell")
        fault = f"An {oasis} is water that would leave {view.clue} room for at most {room}"
    return f"{fault}. So the oasis is not there."


def _ring_facts(sites: Cells, view: ClueAndOasis, state: State, clue: Sightline, is_over: bool) -> list[Fact]:
    arms = [arm for site in cells_in(sites) for arm in view.arms_beside(site, state)]
    return clue.terrain.known_in(union(arm.seen if is_over else arm.wall for arm in arms), state)
