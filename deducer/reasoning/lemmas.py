"""What a person proves once, writes down with a number, and then uses like a rule of the puzzle."""

from abc import abstractmethod
from collections.abc import Container, Iterable, Iterator
from typing import Protocol, cast

from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State


class ProvedLemma(Rule):
    """An equation or a relation that a solve finds. It follows from its `parents` and its `premises`.

    A deduction cites it, and not what it follows from. Its sentence goes on from the `statement`: the step opens with
    the `proof` if the lemma is used just there, and otherwise with the lemma's number.

    Once it is used, it is a subject of the techniques that are `on` its class, inside what-ifs too. Lemmas that say
    the same should be one object, so that they get one number. The proof check needs its `truth`.
    """

    is_lemma = True
    is_proved = True

    @property
    @abstractmethod
    def statement(self) -> str:
        """`r1c1 = r4c6`."""

    @property
    @abstractmethod
    def proof(self) -> str:
        """The sentences that derive it, and end on it."""

    @property
    @abstractmethod
    def title(self) -> str:
        """Of the step that proves it."""

    @property
    @abstractmethod
    def difficulty(self) -> float:
        """Of finding it."""

    def cited(self, number: str, argument: str) -> str:
        """A step's text, once the lemma has a number."""
        return f"By {number}, {self.statement}. {argument}"

    def is_worth_keeping(self, state: State) -> bool:
        """Whether a person would go on using it from here as readily as a clue."""
        return True

    def follows_by_arithmetic(self) -> bool:
        """Clauses cannot add sums up, so the proof check asks this before it asks the exact solver."""
        return False


class LemmaSource(Protocol):
    """A subject with lemmas that show nothing yet, but that a what-if may use."""

    def lemmas(self, state: State) -> Iterable[ProvedLemma]: ...


def lemmas_among(rules: Iterable[Rule]) -> list[ProvedLemma]:
    # The flag is much quicker to ask for than an abstract class.
    return cast(list[ProvedLemma], [rule for rule in rules if rule.is_proved])


def with_those_behind(lemmas: Iterable[ProvedLemma], model: Model) -> list[ProvedLemma]:
    """Each after the lemmas that its proof uses."""
    found: dict[ProvedLemma, None] = {}

    def add(lemma: ProvedLemma) -> None:
        if lemma not in found:
            for parent in lemmas_among(lemma.parents(model)):
                add(parent)
            found[lemma] = None

    for lemma in lemmas:
        add(lemma)
    return list(found)


def with_parents(rules: Iterable[Rule], model: Model, proved_before: Container[Rule]) -> Iterator[Rule]:
    """What a step rests on: for a lemma that it proves itself, the rules of that proof too."""
    for rule in rules:
        if rule.is_proved and rule not in proved_before:
            yield from with_parents(rule.parents(model), model, proved_before)
        yield rule
