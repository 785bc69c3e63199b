"""What an idea is about, in the puzzle's own words."""

from collections.abc import Collection, Sequence

from deducer.basics.bits import is_single, lowest, union
from deducer.basics.board import first_cell
from deducer.basics.words import capital, grouped, kind_of, plural, with_article
from deducer.model.variables import Fact
from deducer.reasoning.lemmas import lemmas_among
from deducer.reasoning.steps import Step
from deducer.telling.findings import in_words, outcome
from deducer.telling.places import part_with
from deducer.telling.premises import is_by_houses, twist_of
from deducer.telling.weights import is_special

_MOST_CLUES = 2
_LONGEST = 60


def heading_of(key: Step, told: Sequence[Step], earlier: Collection[str], *, is_break_in: bool) -> str:
    """What it is about if that has a name which no `earlier` heading has, and otherwise what it shows."""
    heading = _statement(key, told) or ("" if key.cases else subject_of(key))
    if not heading or capital(heading) in earlier:
        heading = in_words(_shown_by(key), key.near)
    return f"The break-in: {heading}" if is_break_in else capital(heading)


def _shown_by(key: Step) -> list[Fact]:
    """In the terms of its last sentence: a what-if that rules a digit out does not say what is left."""
    if len(key.cases) == 1:
        return [key.cases[0].fact.opposite]
    concluded = [fact for fact in key.deduction.conclusions if key.before.is_news(fact)]
    placed = [fact for fact in concluded if is_single(fact.values)]
    narrowed = [fact for fact in outcome(key) if not is_single(fact.values)]
    return (placed or narrowed or concluded)[:1]


def _statement(key: Step, told: Sequence[Step]) -> str:
    """Of the lemma that it uses, if that is short."""
    lemmas = [step.lemma for step in told if step.lemma and step.lemma in key.rules]
    statement = key.names.in_text(lemmas[-1].statement) if lemmas else ""
    return statement if len(statement) <= _LONGEST // 2 else ""


def subject_of(key: Step) -> str:
    """As a sentence would have it: `the battle in row 6`, `an X-wing on 6s`. It is empty if there is no good name."""
    twist = twist_of(key)
    if twist:
        return str(twist.var)
    if key.kind == "search":
        return "a fact from computer search"
    if key.cases:
        return f"a what-if on {grouped(case.fact.var for case in key.cases)}"
    if any(rule.is_void(key.after) for rule in key.rules):
        return ""
    if key.deduction.about:
        return str(key.deduction.about)
    lemmas = lemmas_among(key.deduction.rules)
    clues = [rule for rule in key.rules if is_special(rule)]
    if 0 < len(clues) <= _MOST_CLUES and len(grouped(clues)) <= _LONGEST:
        return grouped(clues)
    where = _where(key)
    kinds = list(dict.fromkeys(kind_of(rule.name) for rule in clues))
    if lemmas:
        return with_article(lemmas[-1].title) + where
    if len(kinds) == 1:
        return f"the {plural(kinds[0])}{where}"
    if is_by_houses(key):
        return _pattern(key) + where
    if clues or any(rule.is_lemma for rule in key.deduction.rules):
        return ""
    return next((rule.in_practice for rule in key.rules if rule.in_practice), "")


def _where(step: Step) -> str:
    """` for r5c9`, if it changes one cell. Otherwise the part of the board that it works in, if there is one."""
    changed = union(fact.var.cells for fact in step.changes)
    if is_single(changed):
        return f" for {first_cell(changed)}"
    part = part_with(changed, step.before.model.board)
    return f" in {part}" if part else ""


def _pattern(step: Step) -> str:
    """`an X-wing on 6s`, `pointing 6s`. Solvers know the patterns of rows, columns and boxes by their names."""
    name = with_article(step.title)
    gone = union(step.before[var] & ~values for var, values in step.changes)
    is_about_it = all(var.full & ~values == gone for var, values in step.facts)
    if not is_single(gone) or not is_about_it or any(is_single(fact.values) for fact in step.changes):
        return name
    return f"{name} on {lowest(gone)}s" if " " in name else f"{name} {lowest(gone)}s"
