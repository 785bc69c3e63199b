"""Numbers for lemmas, and letters for totals. They are given last, once it is known which steps are told."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from attrs import evolve

from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lemmas import ProvedLemma, lemmas_among, with_those_behind
from deducer.reasoning.names import Names
from deducer.reasoning.steps import LEMMA, Move, Step

_LETTERS = "STUWNMLKJHGFEDCB"
"""X, Y and Z are for digits, V is a clue, and A and I are words."""


def with_names(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Each lemma is proved just before the first step that needs it, and cited by its number from then on.

    A total that several steps speak of gets its letter from the first of them.
    """
    if not steps:
        return ()
    has_totals = any(var.letter is not None for var in steps[0].before.model.variables)
    if not has_totals and not any(lemmas_among(step.deduction.rules) for step in steps):
        return tuple(steps)
    return tuple(_lettered(list(_Numbering(steps).told())))


class _Numbering:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self._model = steps[0].before.model
        self._uses = Counter(lemma for step in steps for lemma in self._behind(step))
        self._numbers: dict[Rule, str] = {}

    def told(self) -> Iterator[Step]:
        for step in self._steps:
            for lemma in self._behind(step):
                if lemma not in self._numbers and self._needs_a_step(lemma, step):
                    self._numbers = {**self._numbers, lemma: f"({len(self._numbers) + 1})"}
                    yield self._proof(lemma, step)
            yield with_these_names(step, Names(self._numbers))

    def _behind(self, step: Step) -> list[ProvedLemma]:
        return with_those_behind(lemmas_among(step.deduction.rules), self._model)

    def _needs_a_step(self, lemma: ProvedLemma, step: Step) -> bool:
        """One that is found for one step alone is proved in that step. So is one that needs a supposition."""
        if not _holds_at(lemma, step.before):
            return False
        is_found_here = not step.cases and not step.move.recalls_a_lemma
        return not is_found_here or self._uses[lemma] > 1 or len(self._behind(step)) > 1

    def _proof(self, lemma: ProvedLemma, first_use: Step) -> Step:
        difficulty = lemma.difficulty
        if not first_use.move.recalls_a_lemma:
            difficulty = min(difficulty, first_use.difficulty)  # that step's price is already for finding it
        parents, facts = lemma.parents(self._model), self._model.terms_of(lemma)
        deduction = Deduction((), rules=parents, facts=facts, text=lemma.proof, look=lemma.where)
        move = Move(LEMMA, lemma.title, difficulty, deduction, proves=lemma, names=Names(self._numbers))
        return move.made(first_use.before)


def _holds_at(lemma: ProvedLemma, state: State) -> bool:
    return all(map(state.knows, state.model.terms_of(lemma)))


def _lettered(steps: Sequence[Step]) -> Iterator[Step]:
    totals = [_totals_in(step) for step in steps]
    mentions = Counter(total for step, its_own in zip(steps, totals, strict=True) for total in its_own)
    mentions.update(total for step, its_own in zip(steps, totals, strict=True) if step.cases for total in its_own)
    chosen = {name for var in mentions for name in (var.letter, var.noun[:1])}  # a colour may be named by a letter
    spare = (letter for letter in _every_letter() if letter not in chosen)
    letters: dict[Var, str] = {}
    for step, its_own in zip(steps, totals, strict=True):
        new = tuple(total for total in its_own if total not in letters and mentions[total] > 1)
        if new:
            letters = letters | {total: total.letter or next(spare) for total in new}
        yield with_these_names(step, Names(step.names.numbers, letters, new)) if letters else step


def _totals_in(step: Step) -> list[Var]:
    rules = [*step.rules, *filter(None, [step.lemma])]
    of_rules = (var for rule in rules for var in rule.variables)
    of_facts = (fact.var for fact in (*step.deduction.conclusions, *(case.fact for case in step.cases)))
    return [var for var in dict.fromkeys([*of_rules, *of_facts]) if var.letter is not None]


def _every_letter() -> Iterator[str]:
    yield from _LETTERS
    for number in count(2):
        yield f"S{number}"


def with_these_names(step: Step, names: Names) -> Step:
    """The step and those of its chains, with these names. Only the step itself brings in a letter."""
    if not names.numbers and not names.letters:
        return step
    known = names._replace(new_letters=())
    cases = tuple(
        case._replace(
            supposition=with_these_names(case.supposition, known),
            steps=tuple(with_these_names(inner, known) for inner in case.steps),
        )
        for case in step.cases
    )
    return evolve(step, move=step.move._replace(cases=cases, names=names))
