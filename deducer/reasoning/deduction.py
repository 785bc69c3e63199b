"""What a technique finds."""

from collections.abc import Callable, Iterable, Sequence
from types import CellType, FunctionType
from typing import NamedTuple, TypeVar, cast

from deducer.basics.board import Cells
from deducer.model.rule import Rule
from deducer.model.variables import Fact

T = TypeVar("T")


class Link(NamedTuple):
    """A link of a chain, for its picture. At least one end of a strong link is true, and at most one of a weak one."""

    start: Fact
    end: Fact
    strong: bool


def _pinned(value: T, depth: int = 3) -> T:
    """A lambda that keeps the values its variables have now, though the loop that made it moves on.

    So do the local functions that it calls, down to a depth, since one may call itself.
    """
    if not isinstance(value, FunctionType) or not value.__closure__ or not depth:
        return value
    cells = []
    for cell in value.__closure__:
        try:
            held = cell.cell_contents
        except ValueError:  # a variable that is not bound on this path
            cells.append(cell)
        else:
            cells.append(CellType(_pinned(held, depth - 1) if type(held) is FunctionType else held))
    pinned = FunctionType(value.__code__, value.__globals__, None, value.__defaults__, tuple(cells))
    pinned.__kwdefaults__ = value.__kwdefaults__
    return cast(T, pinned)


class Deduction:
    """That `conclusions` follow from `rules` and `facts`, and from nothing else.

    With no conclusions, it says that the rules and facts cannot all hold. `facts` and `text` may be lambdas, which
    are called only if the deduction is used. `difficulty` may raise the technique's own. `look` is the cells to
    point at, if not those of the facts. `uses` names the other techniques whose arguments it quotes.
    """

    __slots__ = ("_facts", "_text", "conclusions", "difficulty", "links", "look", "rules", "uses")

    def __init__(
        self,
        conclusions: Sequence[Fact],
        *,
        rules: Sequence[Rule],
        facts: Sequence[Fact] | Callable[[], Iterable[Fact]] = (),
        text: str | Callable[[], str],
        difficulty: float = 0.0,
        look: Cells | None = None,
        links: Sequence[Link] = (),
        uses: Sequence[str] = (),
    ) -> None:
        self.uses = uses
        self.conclusions = conclusions
        self.rules = rules
        self.difficulty = difficulty
        self.look = look
        self.links = links
        self._facts = _pinned(facts)
        self._text = _pinned(text)

    @property
    def facts(self) -> Sequence[Fact]:
        if callable(self._facts):
            self._facts = tuple(self._facts())
        return self._facts

    @property
    def text(self) -> str:
        if callable(self._text):
            self._text = self._text()
        return self._text

    def amended(self, conclusions: Sequence[Fact], facts: Sequence[Fact], text: Callable[[], str]) -> "Deduction":
        """The same argument with more facts, carried on to other conclusions."""
        return Deduction(
            conclusions,
            rules=self.rules,
            facts=lambda: (*self.facts, *facts),
            text=text,
            difficulty=self.difficulty,
            look=self.look,
            links=self.links,
            uses=self.uses,
        )


def broken(
    *rules: Rule,
    facts: Sequence[Fact] | Callable[[], Iterable[Fact]] = (),
    text: str | Callable[[], str],
    look: Cells | None = None,
) -> Deduction:
    """That these rules cannot hold, given the facts. The text says which rule breaks and how."""
    return Deduction((), rules=rules, facts=facts, text=text, look=look)
