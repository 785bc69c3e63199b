"""What a technique finds."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, ParamSpec, TypeVar

from deducer.basics.board import Cells
from deducer.model.rule import Rule
from deducer.model.variables import Fact
from deducer.shapes import Area

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
P = ParamSpec("P")


class Link(NamedTuple):
    """A link of a chain, for its picture. At least one end of a strong link is true, and at most one of a weak one."""

    start: Fact
    end: Fact
    strong: bool


class Later(partial[T_co]):  # type: ignore[type-var]
    """A function with its arguments, to be called if its result is wanted. Most deductions are never told."""

    __slots__ = ()


def later(function: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> Later[T]:
    """Put off a sentence or some facts. Nothing that the function reads may change afterwards."""
    return Later(function, *arguments, **keywords)


def now(value: T | Later[T]) -> T:
    return value() if isinstance(value, Later) else value


Text = str | Later[str]
Facts = Iterable[Fact] | Later[Iterable[Fact]]
Areas = Sequence[Area] | Later[Sequence[Area]]


class Deduction:
    """That `conclusions` follow from `rules` and `facts`, and from nothing else.

    With no conclusions, it says that the rules and facts cannot all hold. `facts` and `text` may be put off with
    `later`; a plain function is called at once, before the loop that made it moves on. `difficulty` may raise the
    technique's own. `look` is the cells to point at, if not those of the facts. `uses` names the other techniques
    whose arguments it quotes. `about` is what a heading would name, if that is no rule: a region, say.
    `gist` says in a clause what goes wrong, for a what-if to end on, where the text is too long for that.
    `areas` are shaded in its picture: a reach, a route, a few shapes.
    """

    __slots__ = (
        "_facts",
        "_text",
        "about",
        "areas",
        "conclusions",
        "difficulty",
        "gist",
        "links",
        "look",
        "rules",
        "uses",
    )

    def __init__(
        self,
        conclusions: Sequence[Fact],
        *,
        rules: Iterable[Rule],
        facts: Facts | Callable[[], Iterable[Fact]] = (),
        text: Text | Callable[[], str],
        difficulty: float = 0.0,
        look: Cells | None = None,
        links: Sequence[Link] = (),
        uses: Sequence[str] = (),
        about: object = None,
        gist: Text = "",
        areas: Areas = (),
    ) -> None:
        self.areas = areas
        self.gist = gist
        self.about = about
        self.uses = uses
        self.conclusions = conclusions
        self.rules = list(dict.fromkeys(rules))
        self.difficulty = difficulty
        self.look = look
        self.links = links
        self._facts = facts if isinstance(facts, Later) else tuple(facts() if callable(facts) else facts)
        self._text: Text = text if isinstance(text, Later) or not callable(text) else text()

    @property
    def facts(self) -> Sequence[Fact]:
        facts = self._facts  # read once, since another thread may be working them out too
        if isinstance(facts, Later):
            self._facts = facts = tuple(facts())
        return facts

    @property
    def text(self) -> str:
        self._text = text = now(self._text)
        return text

    def amended(self, conclusions: Sequence[Fact], facts: Sequence[Fact], text: Text) -> "Deduction":
        """The same argument with more facts, carried on to other conclusions."""
        return Deduction(
            conclusions,
            rules=self.rules,
            facts=later(lambda: (*self.facts, *facts)),
            text=text,
            difficulty=self.difficulty,
            look=self.look,
            links=self.links,
            uses=self.uses,
            about=self.about,
            areas=self.areas,
        )


def broken(
    *rules: Rule,
    facts: Facts | Callable[[], Iterable[Fact]] = (),
    text: Text | Callable[[], str],
    look: Cells | None = None,
    gist: Text = "",
) -> Deduction:
    """That these rules cannot hold, given the facts. The text says which rule breaks and how."""
    return Deduction((), rules=rules, facts=facts, text=text, look=look, gist=gist)
