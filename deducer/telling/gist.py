"""One step, or a run of them, in a line."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from deducer.basics.bits import is_single, lowest, union
from deducer.basics.board import Board, Cells, cells_in, first_cell
from deducer.basics.words import agree, capital, clauses, count, listed, named, some
from deducer.model.variables import Fact, Var
from deducer.reasoning.steps import Step
from deducer.telling.premises import is_note, placed_by, twist_of

_MOST_TECHNIQUES, _MOST_RULES, _MOST_CELLS = 2, 2, 4
_LONGEST_OUTCOME = 70


def technique_of(step: Step) -> str:
    """Its title within a sentence: `naked pair`, but `X-wing`."""
    title = step.title
    return title[0].lower() + title[1:] if title[1:2].islower() else title


def idea(step: Step) -> str:
    """`r1c1 is not 4 (naked pair, in box 1)`."""
    rules = [rule for rule in step.rules if rule.where] if step.kind == "technique" else []
    using = f", using {listed(rules)}" if 0 < len(rules) <= _MOST_RULES else ""
    return f"{twist_of(step) or outcome([step])} ({technique_of(step)}{using})"


def techniques_of(steps: Sequence[Step]) -> str:
    """`by naked pair and hidden single`, or `mostly by` the commonest."""
    titles = [title for title, _ in Counter(map(technique_of, steps)).most_common()]
    if len(titles) <= _MOST_TECHNIQUES + 1:
        return f"by {listed(titles)}"
    return f"mostly by {listed(titles[:_MOST_TECHNIQUES])}"


def run_text(steps: Sequence[Step]) -> str:
    """What happens in some steps in a row."""
    notes = sum(map(is_note, steps))
    is_mostly_notes = len(steps) / 2 <= notes < len(steps)
    narrowing = "the options narrow until " if is_mostly_notes else ""
    return capital(f"{techniques_of(steps)}, {narrowing}{outcome(steps)}.") + _finished(steps)


def outcome(steps: Sequence[Step]) -> str:
    """What some steps settle or, if they settle nothing, what they rule out. Many cells are counted, not named."""
    lemmas = [f"{step.lemma.statement} {step.names.of(step.lemma)}" for step in steps if step.lemma]
    if len(lemmas) == len(steps):
        return listed(lemmas)
    steps = [step for step in steps if not step.lemma]
    after = steps[-1].after
    changed = list(dict.fromkeys(var for step in steps for var, _ in step.changes))
    settled = [var for var in changed if after.is_placed(var) and is_single(var.cells) and (var.answer or var.supposed)]
    edges = [var for step in steps for var in placed_by(step) if var.answer and var.cells.bit_count() > 1]
    if len(steps) == 1 and (settled or len(edges) <= _MOST_CELLS):
        edges = []  # its own conclusions say more
    if len(steps) == 1 and 0 < len(settled) <= 2 * _MOST_CELLS:
        return clauses(_alike(map(after.fact, settled)))
    if settled or edges:
        return _settled([after.fact(var) for var in settled], edges, after.model.board)
    said = _alike(_lost(var, steps) for var in changed)
    text = clauses(said)
    if len(text) <= _LONGEST_OUTCOME or len(said) == 1:
        return text
    cells = union(var.cells for var in changed)
    return f"the options narrow {area(cells, after.model.board)}" if cells else said[0]


def area(cells: Cells, board: Board) -> str:
    """`at r1c1 and r1c2`, `in rows 1 to 3`, `in the top left`."""
    members = cells_in(cells & board.all)
    if len(members) < _MOST_CELLS:
        return f"at {named(cells)}"
    top, bottom = members[0].row, members[-1].row
    left, right = min(cell.col for cell in members), max(cell.col for cell in members)
    if top == bottom:
        return f"in row {top}"
    if left == right:
        return f"in column {left}"
    down = _half(top, bottom, board.rows, "top", "bottom")
    across = _half(left, right, board.cols, "left", "right")
    if down and across:
        return f"in the {down} {across}"
    for word, first, last, size in (("rows", top, bottom, board.rows), ("columns", left, right, board.cols)):
        if 2 * (last - first) < size:
            return f"in {word} {first} {'and' if last - first == 1 else 'to'} {last}"
    return f"in the {down or across} half" if down or across else "across the board"


def _half(first: int, last: int, size: int, near_half: str, far_half: str) -> str:
    """The half of the board that holds the lines from `first` to `last`, if one does."""
    if last <= size // 2 + 1:
        return near_half
    if first >= (size + 1) // 2:
        return far_half
    return ""


def _settled(facts: Sequence[Fact], edges: Sequence[Var], board: Board) -> str:
    cells = union(fact.var.cells for fact in facts)
    if not all(fact.var.answer for fact in facts):
        edges = ()  # they follow from the cells
    if cells.bit_count() <= _MOST_CELLS and not edges:
        return clauses(_alike(facts))
    answers = [fact for fact in facts if fact.var.answer]
    shades = Counter(_words(fact) for fact in answers if isinstance(fact.var.label(lowest(fact.values)), str))
    digits = len(answers) - shades.total()
    parts = []
    if digits:
        parts.append(f"{count(digits, 'digit')} {agree(digits, 'is', 'are')} placed")
    for number, (words, times) in enumerate(shades.most_common()):
        subject = times if number else f"{count(times, 'cell')} {agree(times, 'becomes', 'become')}"
        parts.append(f"{subject} {_agreeing(words, times)}")
    layers = Counter(var.name.rpartition(" ")[0] for var, _ in facts if not var.answer)
    for layer, times in layers.items():
        parts.append(f"{count(times, 'cell')} {agree(times, 'gets its', 'get their')} {layer}")
    if edges:
        marks = ("line or cross", "lines and crosses") if edges[0].wording else ("border", "borders")
        parts.append(f"{count(len(edges), *marks)} {agree(len(edges), 'is', 'are')} settled")
    return f"{listed(parts)} {area((cells | union(var.cells for var in edges)) & board.all, board)}"


def _lost(var: Var, steps: Sequence[Step]) -> Fact:
    """The shorter of what a variable lost and what it has left."""
    start, end = steps[0].before, steps[-1].after
    left = end[var]
    gone = start[var] ^ left
    if var.announced and is_single(left) and not end.is_placed(var):
        return var.without(gone)  # a later step places it
    return var.within(left) if left.bit_count() <= gone.bit_count() else var.without(gone)


def _alike(facts: Iterable[Fact]) -> list[str]:
    """Facts that say the same of different cells, said once."""
    cells_by_words: dict[str, Cells] = defaultdict(int)
    others = []
    for fact in facts:
        words = _words(fact)
        if words:
            cells_by_words[words] |= fact.var.cells
        else:
            others.append(str(fact))
    return [*(_are(cells, words) for words, cells in cells_by_words.items()), *others]


def _are(cells: Cells, words: str) -> str:
    amount = cells.bit_count()
    which = named(cells) if amount <= 2 * _MOST_CELLS else count(amount, "cell")
    return f"{which} {agree(amount, 'is', 'are')} {_agreeing(words, amount)}"


def _words(fact: Fact) -> str:
    """What a fact says of its one cell, if it has the form `r1c1 is ...`."""
    subject, _, words = str(fact).partition(" is ")
    return words if is_single(fact.var.cells) and subject == str(first_cell(fact.var.cells)) else ""


def _agreeing(words: str, amount: int) -> str:
    """`a star` or `stars`, `not a centre` or `not centres`."""
    return re.sub("^(not )?an? ([^ ]+)", r"\1\2s", words) if amount > 1 else words


def _finished(steps: Sequence[Step]) -> str:
    """The groups of cells that the steps use and fill, or else the clues that they work from."""
    after = steps[-1].after
    rules = Counter(rule for step in steps for rule in step.rules if rule.where)
    answers = [var for var in after.model.variables if var.answer]
    if all(map(after.is_placed, answers)):
        return " That settles the whole board."
    unfilled = union(var.cells for var in answers if not after.is_placed(var) and is_single(var.cells))
    clues_last = sorted(rules, key=lambda rule: bool(rule.clue))
    groups = [rule for rule in clues_last if rule.where.bit_count() > 2 and not rule.is_lemma]
    done = [rule for rule in groups if not rule.where & unfilled and all(map(after.is_placed, rule.variables))]
    if done:
        return f" That finishes {some(dict.fromkeys(map(str, done)), _MOST_RULES)}."
    clues = list(dict.fromkeys(str(rule) for rule, _ in rules.most_common() if rule.clue))
    return f" It all comes from {listed(clues)}." if 0 < len(clues) <= _MOST_RULES and _all_clued(steps) else ""


def _all_clued(steps: Sequence[Step]) -> bool:
    return all(any(rule.clue for rule in step.rules) for step in steps)
