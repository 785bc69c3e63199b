"""What an idea is about, in the puzzle's own words."""

from collections.abc import Sequence

from deducer.basics.bits import is_single, lowest, union
from deducer.basics.words import capital, grouped, kind_of, listed, plural, with_article
from deducer.reasoning.steps import Step
from deducer.telling.places import part_with
from deducer.telling.premises import twist_of
from deducer.telling.weights import is_special

_MOST_CLUES = 2
_LONGEST = 60


def subject_of(key: Step, told: Sequence[Step], *, in_letters: bool = True) -> str:
    """As a sentence would have it: `the battle in row 6`, `what if r1c1 is 4`."""
    twist = twist_of(key)
    if twist:
        return str(twist.var)
    if key.kind == "search":
        return "a fact from computer search"
    if key.cases:
        supposed = dict.fromkeys(case.fact.var for case in key.cases)
        return f"trying {grouped(supposed)}"
    lemmas = [step.lemma for step in told if step.lemma and step.lemma in key.rules]
    if lemmas and len(short := key.names.in_text(lemmas[-1].statement)) <= _LONGEST // 2:
        return short if in_letters else lemmas[-1].name
    clues = [rule for rule in key.rules if is_special(rule)]
    if key.deduction.about:
        return str(key.deduction.about)
    if 0 < len(clues) <= _MOST_CLUES and len(grouped(clues)) <= _LONGEST:
        return grouped(clues)
    part = part_with(union(fact.var.cells for fact in key.changes), key.before.model.board)
    where = f" in {part}" if part else ""
    if lemmas:
        return f"{with_article(lemmas[-1].title)}{where}"
    if clues:
        return f"the {listed(dict.fromkeys(plural(kind_of(rule.name)) for rule in clues))}{where}"
    return next((rule.in_practice for rule in key.rules if rule.in_practice), _pattern(key) + where)


def _pattern(step: Step) -> str:
    """`an X-wing on 6s`."""
    gone = union(step.before[var] & ~values for var, values in step.changes)
    is_of_one_digit = (
        is_single(gone)
        and step.after.placed == step.before.placed
        and all(var.announced and var.answer for var, _ in step.changes)
    )
    return with_article(step.title) + (f" on {lowest(gone)}s" if is_of_one_digit else "")


def heading_of(key: Step, told: Sequence[Step], *, is_break_in: bool) -> str:
    subject = subject_of(key, told)
    return f"The break-in: {subject}" if is_break_in else capital(subject)
