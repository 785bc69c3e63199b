"""The few steps of a routine stretch that a reader would not find at once, each told by what it shows."""

from collections.abc import Iterable, Sequence

from deducer.basics.bits import union
from deducer.basics.words import agree, capital, grouped, kind_of, plural, with_article
from deducer.model.rule import Rule
from deducer.model.variables import Fact
from deducer.reasoning.lemmas import lemmas_among
from deducer.reasoning.steps import Step
from deducer.telling.findings import in_words, outcome
from deducer.telling.places import part_with
from deducer.telling.premises import HARDEST_SINGLE, ROUTINE, is_about_helpers, is_by_houses, is_hard
from deducer.telling.weights import is_special

_MOST_CLUES = 2
_MANY_ENTRIES = 4


def worth_a_mention(steps: Sequence[Step], most: int) -> list[Step]:
    """The hard ones, and then those that take some thought or write in much. They keep their order."""
    entries = {step: _entries(step) or _entries(_next_if_it_follows(step, steps)) for step in steps if not step.lemma}

    def is_notable(step: Step) -> bool:
        least = 1 if step.difficulty >= ROUTINE else _MANY_ENTRIES
        is_telling = is_hard(step) or (len(entries[step]) >= least and _has_a_name(step))
        return is_telling and not is_about_helpers(step)

    def rank(step: Step) -> tuple[bool, float]:
        return not is_hard(step), -len(entries[step]) - 2 * step.difficulty

    by_cause: dict[str, Step] = {}
    for step in sorted(filter(is_notable, entries), key=rank):
        by_cause.setdefault(_cause(step), step)
    chosen = list(by_cause.values())[:most]
    return [step for step in steps if step in chosen]


def mention(step: Step, steps: Sequence[Step]) -> str:
    """`A skyscraper shows that r5c7 is not 5, and so r5c4 = 5.`"""
    cause, clues = _cause(step), _clues(step)
    shows = agree(len(clues), "shows", "show") if clues and cause == grouped(clues) else "shows"
    following = _next_if_it_follows(step, steps)
    cited = {var for var, _ in following.facts}
    used = [fact for fact in outcome(step) if fact.var in cited]
    if used and (entry := said_with(step, steps)):
        found = f"{in_words(used, step.near)}, and so {in_words(entry)}"
    else:
        facts = outcome(step)
        found = in_words(facts, step.near) + (", among other things" if len(facts) < len(step.changes) else "")
    return capital(f"{cause} {shows} that {found}.")


def said_with(step: Step, steps: Sequence[Step]) -> list[Fact]:
    """What a mention of a step may go on to."""
    return [] if _entries(step) else _entries(_next_if_it_follows(step, steps))[:1]


def _next_if_it_follows(step: Step, steps: Sequence[Step]) -> Step:
    """The next step, if it is read off what this one changes. Otherwise this one."""
    if step is steps[-1]:
        return step
    later = steps[steps.index(step) + 1]
    changed = {var for var, _ in step.changes}
    follows = later.difficulty <= HARDEST_SINGLE and any(var in changed for var, _ in later.facts)
    return later if follows else step


def _entries(step: Step) -> list[Fact]:
    """What a solver writes in the grid for it."""
    return [fact for fact in step.changes if fact.var.answer and fact.var.cells and step.after.is_placed(fact.var)]


def _has_a_name(step: Step) -> bool:
    return 0 < len(_clues(step)) <= _MOST_CLUES or is_by_houses(step)


def _clues(step: Step) -> list[Rule]:
    clues = (rule for rule in step.rules if is_special(rule) and not rule.is_void(step.after))
    return list({rule.name: rule for rule in clues}.values())


def _cause(step: Step) -> str:
    clues = _clues(step)
    if step.kind == "search":
        return "computer search"
    if step.cases:
        return "a what-if"
    if len(clues) > _MOST_CLUES:
        return f"combining {_by_kind(clues, step)}"
    if clues and (lemmas := lemmas_among(step.deduction.rules)):
        return f"{with_article(lemmas[-1].title)} with {grouped(clues)}"
    if clues:
        return f"a closer look at {grouped(clues)}" if is_hard(step) else grouped(clues)
    return with_article(step.title) if is_by_houses(step) else "a longer argument"


def what_they_are(clues: Iterable[Rule]) -> str:
    """`arrows`, or for several kinds `clues`."""
    kinds = {kind_of(rule.name) for rule in clues}
    return plural(kinds.pop()) if len(kinds) == 1 else "clues"


def _by_kind(clues: Sequence[Rule], step: Step) -> str:
    """`the arrows in the top left`."""
    part = part_with(union(fact.var.cells for fact in step.changes), step.before.model.board)
    return f"the {what_they_are(clues)}{f' in {part}' if part else ''}"
