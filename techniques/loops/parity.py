"""A walk that comes back to its start has crossed the loop an even number of times.

Seen from the squares that the walk visits, that colours them inside and outside. Seen from the area that it goes
round, the loop leaves as often as it enters.
"""

from collections.abc import Iterator

from deducer.basics.bits import each_bit
from deducer.basics.board import Cells
from deducer.basics.words import named
from deducer.model.edge_layer import EdgeSet
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.loops.shape import NoBranch
from deducer.rules.loops.track import OFF, ON, Track
from deducer.shapes import Area

from ._colours import Colouring, colouring


def _forced(track: Track, state: State) -> Iterator[tuple[EdgeSet, int]]:
    """Each open link between two faces whose colours are known to be alike or not, and its value."""
    unsettled = track.faces(state.open(track))
    for one, other in state.memo(colouring, track).classes:
        alike = track.crossed(unsettled.between(one, one)) | track.crossed(unsettled.between(other, other))
        unlike = track.crossed(unsettled.between(one, other))
        for links, value in ((alike, OFF), (unlike, ON)):
            for var in track.at(links):
                yield var.spot, value


def _crossed(colours: Colouring, link: EdgeSet, value: int) -> list[Fact]:
    return colours.facts(colours.across(link, value))


def _coloured(colours: Colouring, link: EdgeSet, value: int) -> str:
    return f"{colours.told(colours.across(link, value))} So {colours.track.are(link, value)[0]}."


def _walked(colours: Colouring, link: EdgeSet, value: int) -> list[Area]:
    return colours.drawn(colours.across(link, value))


def _enclosed(colours: Colouring, link: EdgeSet, value: int) -> list[Area]:
    return [Area(_area(colours, link, value), "the area", is_spoken_of=True)]


def _area(colours: Colouring, link: EdgeSet, value: int) -> Cells:
    """The smaller side of the walk."""
    track = colours.track
    fence = colours.links(colours.across(link, value))
    parts = track.unpacked(track.all & ~fence & ~link)
    return min((parts.flood(end, track.points) for end in each_bit(track.ends(link))), key=int.bit_count)


def _entered(colours: Colouring, link: EdgeSet, value: int) -> str:
    track, area = colours.track, _area(colours, link, value)
    lines = (track.round(area) ^ track.within(area)) & colours.on
    return (
        f"The {track.words.loop} leaves an area as often as it enters, so an even number of lines lead out. "
        f"Apart from the way between {named(track.ends(link))}, the hatched area has {lines.bit_count() or 'none'}, "
        "and no other open way. "
        f"So {track.words.told(track.are(link, value), area)}."
    )


@technique(on=NoBranch, difficulty=3.2)
def inside_and_outside(rule: NoBranch, state: State) -> Iterator[Deduction]:
    """Cells on the two sides of a cross have one colour, inside or outside, and those on the two sides of a line
    differ. So where the colours of two neighbours are known to be alike or not, the side between them is settled.

    For a loop through cells this is told as parity: the loop crosses the edge of any area an even number of times,
    which settles the last open way into it.
    """
    track, colours = rule.track, state.memo(colouring, rule.track)
    for link, value in _forced(track, state):
        yield Deduction(
            track.are(link, value),
            rules=[rule],
            facts=later(_crossed, colours, link, value),
            text=later(_coloured if track.on_borders else _entered, colours, link, value),
            areas=later(_walked if track.on_borders else _enclosed, colours, link, value),
        )
