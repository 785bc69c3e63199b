"""What every rule has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, dataclass_transform

import attrs

from deducer.basics.bits import union
from deducer.basics.board import Cell, Cells
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Var
from deducer.shapes import Shape

if TYPE_CHECKING:
    from deducer.model.cnf import Cnf
    from deducer.model.model import Model

_MOST_CELLS_TO_POINT_AT = 25


class Fault(NamedTuple):
    """That some rules cannot hold with some facts."""

    rules: Sequence["Rule"]
    facts: list[Fact]
    would: str
    """As in `that would ...`."""


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(attrs.field,))
class Rule(ABC):
    """A rule of one puzzle. A subclass lists its fields and becomes a frozen attrs class, equal only to itself.

    It must have the four abstract members, and every other has a default. It gains techniques by offering a view,
    such as a table of ways from `cases`, or by being a subclass of a rule that has some.
    """

    is_lemma: ClassVar[bool] = False
    """It follows from its `parents`, by the proof in its docstring."""
    is_proved: ClassVar[bool] = False
    """It is a lemma that a solve finds and proves: a `ProvedLemma`."""
    is_definition: ClassVar[bool] = False
    """It only says what helper variables mean, so it holds in every proof, cited or not."""
    is_denial: ClassVar[bool] = False
    """It says that its clue is false, so the clue is struck out though this holds."""
    is_far_reaching: ClassVar[bool] = False
    """Its faults take a look over the whole board to see."""
    eliminates: ClassVar[bool] = False
    """It has `upkeep`."""
    upkeep_reads_state: ClassVar[bool] = False
    """Its upkeep depends on more than the value just placed, so it cannot be remembered."""

    def __init_subclass__(cls) -> None:
        attrs.frozen(eq=False, repr=False, slots=False)(cls)

    @property
    @abstractmethod
    def name(self) -> str:
        """As a sentence would have it: `row 3`, `the 7 at r2c4`."""

    @property
    @abstractmethod
    def variables(self) -> Sequence[Var]:
        """All that the rule, or a technique run on it, reads."""

    @abstractmethod
    def holds(self, state: State) -> bool:
        """The plain check of a finished state."""

    @abstractmethod
    def encode(self, cnf: "Cnf") -> None:
        """Add the clauses."""

    # For building a model

    def add_to(self, model: "Model") -> None:
        model.rules.append(self)

    @property
    def can_be_dropped(self) -> bool:
        """No other rule or layer takes it for granted, so a twist may do without it."""
        return False

    def parents(self, model: "Model") -> Iterable["Rule"]:
        """For a lemma, the rules that its proof uses. `model.rule` finds one, or refuses."""
        return ()

    @property
    def premises(self) -> Sequence[Fact]:
        """For a lemma, the facts that its proof takes."""
        return ()

    def in_draft(self) -> "Rule | None":
        """What is left of the rule while more clues are to come, so that the lack of a clue says nothing."""
        return self

    # For the techniques

    def fault(self, state: State, changed: Cells) -> Fault | None:
        """How a state breaks the rule at sight, now that some cells have changed. Arguments by cases ask this."""
        return None

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        """The pencil marks that a person rubs out, without calling it a step, now that `var` is placed."""
        return ()

    # For a clue that may be false

    def truth(self, cnf: "Cnf") -> int:
        """A literal that is true exactly when the rule holds. Only a clue that can be negated needs it."""
        raise NotImplementedError(f"{self} cannot be negated")

    def assured_by(self, state: State) -> Sequence[Fact] | None:
        """Facts that make the rule hold however the rest is filled in, if the state has such facts.

        A clue that can be negated should see this before all its variables are settled.
        """
        settled = all(state[var].bit_count() == 1 for var in self.variables)
        return [state.fact(var) for var in self.variables] if settled and self.holds(state) else None

    # For the exact solver

    def cuts(self, cnf: "Cnf", state: State) -> Iterable[Sequence[int]]:
        """For a rule too large to write out: clauses that the state breaks. The state need not be finished."""
        return ()

    def swaps(self) -> Iterable[Sequence[Var]]:
        """Sets of variables, each 0 or 1, that one solution may well have the other way round from another."""
        return ()

    # For the reader

    def draw(self, state: State) -> Iterable[Shape]:
        return ()

    @property
    def clue(self) -> str | None:
        """The name of the clue that it comes from, as in `Puzzle.clues`."""
        return None

    @property
    def where(self) -> Cells:
        """The cells to point at when a step uses it: none, for a rule about the whole board."""
        cells = union(var.cells for var in self.variables)
        return cells if cells.bit_count() <= _MOST_CELLS_TO_POINT_AT else 0

    @property
    def in_practice(self) -> str:
        """For a rule about the whole board, what a solver does with it: `avoiding checkerboards`."""
        return ""

    def is_void(self, state: State) -> bool:
        """What it is named after has turned out not to exist, so a walkthrough does not point to it."""
        return False

    @property
    def goes_without_saying(self) -> bool:
        """It is a part of the grid that every puzzle of the genre has, as a row is, and so is no one's idea."""
        return False

    def __repr__(self) -> str:
        return self.name


class NumberClue:
    """For a rule that is a number in a cell. The rule lists these two among its own fields."""

    cell: Cell
    number: int

    @property
    def name(self) -> str:
        return f"the {self.number} at {self.cell}"

    @property
    def clue(self) -> str:
        return str(self.cell)

    @property
    def where(self) -> Cells:
        return self.cell.bit


class BoardRule(Rule):
    """A step that uses it points at no cells, however small the board."""

    @property
    def where(self) -> Cells:
        return 0


class TitledRule(Rule):
    """A rule that a genre names. `source` is the clue that it comes from, if any does: a cell, or a clue's name."""

    can_be_dropped = True

    title: str
    source: Cell | str | None = attrs.field(default=None, kw_only=True)

    @property
    def name(self) -> str:
        return self.title

    @property
    def clue(self) -> str | None:
        return None if self.source is None else str(self.source)

    @property
    def where(self) -> Cells:
        if not isinstance(self.source, Cell):
            return union(var.cells for var in self.variables)
        return union(var.cells for var in self.variables if not var.wording) | self.source.bit
