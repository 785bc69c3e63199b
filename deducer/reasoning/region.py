"""A region that is not finished yet, as its rule shows it to the techniques.

An island, a fragment and the region of a twin digit differ in how their cells are noted, and in what keeps them
from a cell. The arguments from their size are the same, so each is written once, on these classes.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from deducer.basics.board import Cells
from deducer.basics.words import capital, count, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import Cases, Way
from deducer.reasoning.deduction import Areas, Deduction, Facts, Text, later, now
from deducer.shapes import Area


class Grounds(NamedTuple):
    """What a step cites, and the cells to point at if they are not the usual ones."""

    rules: Sequence[Rule]
    facts: Facts
    look: Cells | None = None


class Region(ABC):
    """One region, whose shapes can be listed where they are few."""

    cells: Cells
    """Those that it is known to hold."""

    @abstractmethod
    def __str__(self) -> str:
        """`the region of r2c3`, `the island of the 4 at r1c1`."""

    @property
    def lack(self) -> str:
        """What it still needs, if that is known: `2 cells`, `a clue`."""
        return ""

    @abstractmethod
    def shapes(self, most: int) -> Sequence[Cells] | None:
        """Each way to finish it, as all its cells. None if they are more than `most`."""

    @abstractmethod
    def way(self, shape: Cells) -> Way:
        """What is so if it has this shape."""

    @abstractmethod
    def why_no_other_shape(self) -> Grounds: ...

    def cases(self, shapes: Iterable[Cells]) -> Cases:
        """All its `shapes`, as a table of ways."""
        rules, facts, _ = self.why_no_other_shape()
        if self.lack:
            opening = f"{self} lacks {self.lack}, and can be finished only with"
            none = f"{self} lacks {self.lack}, and no shape fits."
        else:
            opening = f"{self} can take only"
            none = f"no shape fits {self}."
        return Cases(rules, facts, opening, [self.way(shape) for shape in shapes], none, self.cells)


class Merger(NamedTuple):
    """Taking one of `cells` would join a region to some `others`, and the whole would have an `objection`."""

    cells: Cells
    others: str
    objection: str
    grounds: Grounds


class Parting(NamedTuple):
    """Two regions are different ones. Each of the `gaps`, which share no cell, has a cell that is in neither."""

    gaps: Sequence[Cells]
    grounds: Grounds
    """With why neither can reach further."""


class GrowingRegion(Region):
    """A region that ends up connected, with `least` to `most` cells."""

    def __init__(self, cells: Cells, least: int, most: int) -> None:
        self.cells = cells
        self.least = least
        self.most = most
        self.missing = least - cells.bit_count()
        """How many more cells it must take."""
        self.spare = most - cells.bit_count()
        """How many more it may take."""

    # What it holds, and what it may hold.

    @property
    def pieces(self) -> Sequence[Cells]:
        """Its cells, in the groups that touch."""
        return [self.cells]

    @property
    def must_grow(self) -> bool:
        return self.missing > 0

    @abstractmethod
    def exits(self, piece: Cells) -> Cells:
        """The cells next to one of its pieces that it may take."""

    @property
    def undecided(self) -> Cells:
        """The cells that a person rules out of it once it is complete."""
        return self.exits(self.cells)

    @property
    @abstractmethod
    def reach(self) -> Cells:
        """Its cells, and those that it might take. This is costly, so it is worked out only when asked for."""

    @property
    @abstractmethod
    def bottlenecks(self) -> Cells:
        """The cells without any one of which it has too little room, as far as a person would look for them."""

    @abstractmethod
    def mergers(self) -> Iterable[Merger]:
        """The neighbours that it cannot afford to join."""

    def parting(self, other: Self) -> Parting | None:
        """None if the two may be one region."""
        return None

    def filled_with(self, other: Self, cells: Cells) -> tuple[list[Fact], str]:
        """How to note that some cells all lie in it or in another, and how to say so."""
        raise NotImplementedError

    # Its words.

    @property
    def lack(self) -> str:
        return count(self.missing, "cell")

    @property
    def objection(self) -> str:
        """What is wrong with it however it grows, if anything, as in `it would ...`."""
        return too_many_cells(self.cells, self.most) if self.spare < 0 else ""

    @abstractmethod
    def says_inside(self, cells: Cells) -> str:
        """`r1c2 is land`, `r1c2 is in that region`."""

    @abstractmethod
    def says_outside(self, cells: Cells) -> str:
        """`r1c2 is sea`, `r1c2 is not in that region`."""

    def says_shut_in(self, piece: Cells) -> str:
        """Further sentences on what shuts a piece in, where the board does not show it."""
        return ""

    # What it cites.

    @property
    def rules(self) -> Sequence[Rule]:
        """Those by which its cells are one region. Every step about it cites them."""
        return ()

    @abstractmethod
    def why_held(self) -> Grounds:
        """That it holds its cells, and may hold no more than `most`."""

    @abstractmethod
    def why_shut_in(self, piece: Cells) -> Grounds:
        """That a piece must grow, and has no other exits."""

    @abstractmethod
    def why_cramped(self, without: Cells) -> Grounds:
        """That it has too little room without any one of some cells, or if none is given, as it is."""

    @abstractmethod
    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        """How to note that some cells are in it, or are not: every fact that follows, and what else that rests on."""

    def finds(
        self,
        grounds: Grounds,
        text: Text,
        *,
        inside: Cells = 0,
        outside: Cells = 0,
        also: Sequence[Fact] = (),
        difficulty: float = 0.0,
        areas: Areas = (),
        gist: Text = "",
    ) -> Deduction:
        """The deduction that some cells are in it, or that some are not, and `also` some other facts.

        With none of the three, that it cannot be finished.
        """
        marks: list[Fact] = []
        why_marks: Facts = ()
        if inside or outside:
            marks, why_marks = self.marks(inside or outside, bool(inside))
        return Deduction(
            [*also, *marks],
            rules=[*self.rules, *grounds.rules],
            facts=later(_both, grounds.facts, why_marks),
            text=text,
            difficulty=difficulty,
            look=grounds.look or self.cells | inside or None,
            about=self,
            areas=areas,
            gist=gist,
        )

    def room(self, *, is_spoken_of: bool = False) -> list[Area]:
        """Its reach, for a picture."""
        return [Area(self.reach & ~self.cells, f"within reach of {self}", is_spoken_of=is_spoken_of)]


def _both(facts: Facts, more: Facts) -> list[Fact]:
    return [*now(facts), *now(more)]


def too_many_cells(cells: Cells, most: int) -> str:
    """As in `it would ...`."""
    return f"have {count(cells.bit_count(), 'cell')}, more than {most}"


class Route(ABC):
    """The way of a region to some cell that it must have. It has only so many cells to get there with."""

    region: GrowingRegion
    price_on_the_way: float
    price_off_the_way: float

    @abstractmethod
    def need(self) -> str:
        """A sentence, without its stop, on where the region must go."""

    @abstractmethod
    def on_the_way(self) -> Cells:
        """The cells that every way there passes."""

    @abstractmethod
    def why_on_the_way(self, cells: Cells) -> Grounds: ...

    def off_the_way(self) -> Cells:
        """The cells that it could reach, but not if it goes there too."""
        return 0

    def why_off_the_way(self, cells: Cells) -> Grounds:
        raise NotImplementedError

    def nor_others(self) -> str:
        """A clause on the other regions, where it matters that they cannot reach those cells either."""
        return ""

    def deductions(self) -> Iterator[Deduction]:
        region, room = self.region, later(self.region.room)
        if cells := self.on_the_way():
            grounds, text = self.why_on_the_way(cells), later(self._passes, cells)
            yield region.finds(grounds, text, inside=cells, difficulty=self.price_on_the_way, areas=room)
        elif cells := self.off_the_way():
            grounds, text = self.why_off_the_way(cells), later(self._misses, cells)
            yield region.finds(grounds, text, outside=cells, difficulty=self.price_off_the_way, areas=room)

    def _passes(self, cells: Cells) -> str:
        inside = said_again(self.region.says_inside(cells), cells)
        return capital(f"{self.need()}. Every route left open passes through {named(cells)}, so {inside}.")

    def _misses(self, cells: Cells) -> str:
        return capital(
            f"{self.need()}. It cannot also reach {named(cells, 'or')}{self.nor_others()}. "
            f"So {said_again(self.region.says_outside(cells), cells)}."
        )


def said_again(statement: str, cells: Cells) -> str:
    """Several cells that have just been named are not named twice."""
    return statement.replace(named(cells), "those cells") if cells.bit_count() > 2 else statement


class RegionSource(ABC):
    """A rule that can name its regions before they are finished."""

    @property
    @abstractmethod
    def variables(self) -> Sequence[Var]: ...

    @abstractmethod
    def regions(self, state: State) -> Sequence[GrowingRegion]: ...


def region_sources(model: Model) -> list[RegionSource]:
    """For `technique(on=...)`."""
    return [rule for rule in model.rules if isinstance(rule, RegionSource)]
