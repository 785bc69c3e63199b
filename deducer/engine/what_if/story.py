"""One case of a what-if as a setter would tell it: the turning points, each with its clue, and what goes wrong."""

import re
from collections.abc import Iterable, Iterator, Sequence

from deducer.basics.bits import is_single, union
from deducer.basics.board import Cells
from deducer.basics.words import grouped, named, numbers, with_article
from deducer.model.rule import NumberClue, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.deduction import now
from deducer.reasoning.fact_words import brief, told
from deducer.reasoning.lemmas import lemmas_among
from deducer.reasoning.region import Region
from deducer.reasoning.steps import Case, Step, contrary
from deducer.rules.regions.division import TOGETHER

_MOST_CELLS = 3
"""Of one turning point."""
_LONGEST_CLASH = 30
"""In words."""
_CELLS_ARE = re.compile(r"(?P<cells>r\d+c\d+(?:(?:, | and | to )r\d+c\d+)*) (?:is|are) (?P<what>(?:an? )?[\w-]+)")
_MAKES_TWICE = re.compile(r"makes (r\d+c\d+) (\w+) and makes (r\d+c\d+) \2$")
_IS_IN = re.compile(r" (?:is|are) (?P<not>not )?in ")
_RULES_OUT = " out of "
_LAST_PLACES = ("hidden-single", "full-house")

Sources = dict[Step, list[Fact]]
"""The earlier steps that something rests on directly, each with those of its changes that are used."""


def refutation(case: Case, words: int) -> str:
    """`If r1c1 is 4, the cage puts 2 in r1c2. Then row 2 has no place left for 2.`

    It names two turning points, if there are so many, and more while it stays within `words`.
    """
    *steps, last = case.steps
    clash = _clash(last)
    if not steps:
        return f"If {case.said}, {clash}."
    emptied = next((fact.var for fact in last.facts if not fact.values), None)
    course = _course(steps, last.facts, words - _length(f"If {case.said} then {clash}"), emptied)
    if course.startswith(f"{case.fact.var} ") and not case.fact.var.layer:
        course = f"it{course.removeprefix(str(case.fact.var))}"
    denied = _denied(last)
    if denied and any(fact.var is denied.var for fact in steps[-1].changes) and str(denied.var) in course:
        return f"If {case.said}, {course}. But then {_clause(last, [denied])}."
    return f"If {case.said}, {course}. Then {clash}."


def way_to(goal: Fact, case: Case, words: int) -> str:
    """One side of a choice, up to the step that gives the goal."""
    if not case.steps:
        return f"If {case.said}, then at once {goal}."
    return f"If {case.said}, {_course(case.steps, [goal], words - _length(case.said))}."


def _length(text: str) -> int:
    return len(text.split())


def _course(steps: Sequence[Step], end: Sequence[Fact], words: int, emptied: Var | None = None) -> str:
    sources = {step: _sources(step.facts, steps[:number]) for number, step in enumerate(steps)}
    last_links = _sources(end, steps)
    chosen: set[Step] = set()
    text = ""
    for step in _by_importance(steps, sources, last_links):
        longer = _told([it for it in steps if it in chosen or it is step], sources, last_links, emptied)
        if len(chosen) >= 2 and _length(longer) > words:
            break
        chosen.add(step)
        text = longer
    return text


def _sources(facts: Iterable[Fact], earlier: Sequence[Step]) -> Sources:
    cited: dict[Var, int] = {}
    for var, values in facts:
        cited[var] = cited.get(var, var.full) & values

    def supplies(step: Step, fact: Fact) -> bool:
        var, values = fact
        if var not in cited:
            return False
        return bool(step.before[var] & ~values & ~cited[var]) or (values == cited[var] and fact in step.changes)

    sources = {}
    for step in earlier:
        causes = {cause.var for mark in step.upkeep if supplies(step, mark.fact) for cause in mark.because}
        used = [fact for fact in step.changes if supplies(step, fact) or fact.var in causes]
        if used or causes:
            sources[step] = used or list(step.changes)
    return sources


def _weight(step: Step) -> float:
    """A reader can fill in the singles. What needs telling is a hard step, or a clue that settles something."""
    uses_a_clue = any(not rule.goes_without_saying for rule in step.deduction.rules)
    settles = any(is_single(step.after[fact.var]) for fact in step.changes)
    return (step.difficulty if step.deduction.rules else 0) + uses_a_clue + 2 * settles


def _by_importance(steps: Sequence[Step], sources: dict[Step, Sources], last_links: Sources) -> list[Step]:
    """The two ends of the main line from the supposition to the end, and then what else lies on it or gives the end."""
    depth: dict[Step, int] = {}
    for step in steps:
        depth[step] = 1 + max((depth[source] for source in sources[step]), default=0)
    line: list[Step] = []
    behind = last_links or {steps[-1]: []}
    while behind:
        line.append(max(behind, key=lambda step: (depth[step], _weight(step))))
        behind = sources[line[-1]]
    others = sorted(steps, key=lambda step: (step not in line and step not in last_links, -_weight(step)))
    return list(dict.fromkeys([line[0], line[-1], *others]))


def _told(points: Sequence[Step], sources: dict[Step, Sources], last_links: Sources, emptied: Var | None) -> str:
    """Each says only what the rest of the story takes from it. Nothing is put in a cell that ends up `emptied`."""
    parts: list[str] = []
    subject = ""
    for number, step in enumerate(points):
        readers = [*(sources[later] for later in points[number + 1 :]), last_links]
        used = [fact for reader in readers for fact in reader.get(step, ())]
        used = used or [fact for reader in sources.values() for fact in reader.get(step, ())]
        news = [_news(fact, step.before, is_a_loss=fact.var is emptied) for fact in dict.fromkeys(used or step.changes)]
        clause = _clause(step, news)
        cause = _cause(step)
        last_subject, subject = subject, cause if clause.startswith(cause) else ""
        if subject and subject == last_subject:
            clause = clause.removeprefix(f"{subject} ")
            if step is not points[-1]:
                clause = _MAKES_TWICE.sub(r"makes \1 and \3 \2", f"{parts.pop()} and {clause}")
        parts.append(clause)
    *rest, last = parts
    skips_some = not set(sources[points[-1]]) <= set(points)
    onward = "further on " if last.startswith("there ") else "from there "
    return f"{', '.join(rest)}, and {onward * skips_some}{last}" if rest else last


def _news(fact: Fact, before: State, *, is_a_loss: bool) -> Fact:
    """A change, by what it leaves or by what it takes, whichever is less. It places no digit that its step does not."""
    var, values = fact
    left, gone = before[var] & values, before[var] & ~values
    only_narrows = is_single(left) and not is_single(values)
    if gone and (gone.bit_count() < left.bit_count() or (var.is_digit and (is_a_loss or only_narrows))):
        return var.without(gone)
    return var.within(left)


def _clause(step: Step, facts: Sequence[Fact]) -> str:
    """`the cage at r1c1 puts 2 in r1c2`."""
    region = step.deduction.about
    if isinstance(region, Region) and (taken := _taken(region, facts)):
        return f"{region} takes {named(taken)}"
    first = min(facts, key=lambda fact: not is_single(fact.values))
    alike = [fact for fact in facts if fact.values == first.values and fact.var.layer is first.var.layer]
    facts = alike[:_MOST_CELLS] if first.var.layer else [first]
    if not step.deduction.rules and first.var.is_digit:
        return f"{first.var} can only be {numbers(first.values)}"
    outcome = _outcome(facts, step.near)
    if not step.deduction.rules or (first.var.wording and not step.near and not region):
        return outcome  # no rule would tell it from other steps
    cause = _cause(step)
    if first.var.is_digit and _is_hidden_single(step):
        return f"{cause} needs its {numbers(first.values)} in {first.var}"
    if first.var.is_digit:
        return f"{cause} {_does_to_digits(facts)}"
    if first.var.letter is not None and is_single(first.values):
        return f"{cause} gives {first.var} = {numbers(first.values)}"
    # To keep a cell out of this region may leave it just one other, which the outcome then names.
    if region and first.var.layer and (member := _IS_IN.search(outcome)) and outcome.endswith(str(region)):
        cells = union(fact.var.cells for fact in facts)
        return f"{cause} cannot take {named(cells, 'or')}" if member["not"] else f"{cause} takes {named(cells)}"
    simple = _CELLS_ARE.fullmatch(outcome)
    return f"{cause} makes {simple['cells']} {simple['what']}" if simple else f"{cause} shows that {outcome}"


def _outcome(facts: Sequence[Fact], near: Cells) -> str:
    """All of them if their layer has words for several cells at once, and otherwise the first."""
    first = facts[0]
    if first.var.wording or told([first]) == str(first):
        return brief(first) if first.var.letter is not None else told(facts, near=near)
    return str(first)


def _taken(region: Region, facts: Sequence[Fact]) -> Cells:
    """The cells that some facts join to a region, if those are about pairs of cells."""
    pairs = (var.cells for var, values in facts if var.cells.bit_count() == 2 and values == 1 << TOGETHER)
    return union(pair for pair in pairs if pair & region.cells) & ~region.cells


def _does_to_digits(facts: Sequence[Fact]) -> str:
    cells, left, gone = named(union(fact.var.cells for fact in facts)), facts[0].values, facts[0].opposite.values
    if is_single(left):
        return f"puts {numbers(left)} in {cells}"
    if gone.bit_count() < left.bit_count():
        return f"rules {numbers(gone, 'and')}{_RULES_OUT}{cells}"
    return f"limits {cells} to {numbers(left)}"


def _is_hidden_single(step: Step) -> bool:
    rules, found = step.deduction.rules, [step.move.denied] if step.move.denied else step.changes
    is_from_one_house = len(rules) == len(found) == 1 and rules[0].goes_without_saying
    return is_from_one_house and step.technique in _LAST_PLACES


def _cause(step: Step) -> str:
    """The clue that forces a step, or else what a solver would call the step."""
    deduction = step.deduction
    if step.cases:
        return f"a what-if on {grouped(case.fact.var for case in step.cases)}"
    if deduction.about:
        return str(deduction.about)
    if not deduction.rules:
        return ""
    changed = union(fact.var.cells for fact in step.changes)
    if special := [rule for rule in deduction.rules if not rule.goes_without_saying]:
        clues = [rule for rule in special if rule.clue]
        if len(clues) == 1 and not special[0].where:
            return clues[0].name
        rule = special[0] if not special[0].clue else max(clues, key=lambda clue: _covers(clue, changed))
        if len(clues) > 1 and rule.clue and changed and not _covers(rule, changed):
            return f"{rule}, with {'another clue' if len(clues) == 2 else 'other clues'},"
        return rule.in_practice or rule.name
    rule = deduction.rules[0]
    if _is_hidden_single(step):
        return rule.name
    return with_article(step.title) + (f" in {rule}" if len(deduction.rules) <= 2 else "")


def _covers(rule: Rule, cells: Cells) -> bool:
    return any(var.cells & cells for var in rule.variables)


def _denied(step: Step) -> Fact | None:
    """What it shows and the board rules out. Of a total it is plainer to say that no digits make it."""
    denied = step.move.denied
    return denied if denied and denied.var.letter is None else None


def _clash(step: Step) -> str:
    """What goes wrong. The step's own words say it best, if they are few."""
    deduction = step.deduction
    emptied = next((fact for fact in step.facts if not fact.values), None)
    if emptied:
        return f"no digit is left for {emptied.var}" if emptied.var.is_digit else str(emptied)
    if deduction.gist:
        return now(deduction.gist)
    denied = _denied(step)
    if denied and _is_hidden_single(step):
        return f"{deduction.rules[0]} has no place left for {numbers(denied.values)}"
    if denied and denied.var.is_digit and _RULES_OUT in (clause := _clause(step, [denied])):
        return f"{clause}, which leaves it no digit"
    if denied:
        return f"{_clause(step, [denied])}, but {contrary(denied, step.before)}"
    clues = [rule for rule in deduction.rules if not rule.goes_without_saying] or deduction.rules
    is_of_digits = all(var.is_digit or var.letter is not None for rule in clues for var in rule.variables)
    has_a_clause = is_of_digits or any(isinstance(clue, NumberClue) for clue in clues[:1])
    is_short = _length(deduction.text) <= _LONGEST_CLASH and not (has_a_clause and ". " in deduction.text)
    stands_alone = not lemmas_among(deduction.rules) and not any(area.is_spoken_of for area in step.areas)
    if not clues or (is_short and stands_alone):
        return _within_a_sentence(deduction.text, _names_in(step))
    if is_of_digits:
        return f"no digits are left that fit {grouped(clues[:2])}"
    if isinstance(clues[0], NumberClue):
        return f"{clues[0]} cannot come to exactly {clues[0].number}"
    if isinstance(deduction.about, Region):
        return f"{deduction.about} cannot be finished"
    return f"{deduction.about or clues[0]} is broken"


def _names_in(step: Step) -> Iterator[str]:
    for rule in step.deduction.rules:
        yield rule.name
    for fact in step.facts:
        yield fact.var.noun


def _within_a_sentence(text: str, names: Iterable[str]) -> str:
    """Without its last stop, or its first capital unless a name has that."""
    text = text.removesuffix(".")
    first_word = text.partition(" ")[0]
    is_a_name = any(name.startswith(f"{first_word} ") for name in names)
    return text if is_a_name else text[:1].lower() + text[1:]
