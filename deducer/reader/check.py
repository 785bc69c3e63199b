"""The faults that a reader would trip over, in a step, a caption or a paragraph.

The proof check shows that a step is right. This shows that what is said and drawn of it agrees with the board. It
cannot tell whether a reason is missing, and it reads only the statements that `statements.py` lists. Of the facts that
a step cites it follows digits and totals, and takes it on trust that a rule draws its own helper unknowns.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from deducer.basics.bits import highest, is_single, lowest, mask_of, union
from deducer.basics.words import MOST_CELLS_LISTED, cells_named_in
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reader.statements import PLACE, Statement, Vocabulary, flat_sentences, sentences
from deducer.reasoning.names import Names
from deducer.reasoning.narrowing import at_sight
from deducer.reasoning.steps import Step
from deducer.render.picture import Picture
from deducer.render.step_pictures import of_step
from deducer.render.walkthrough import figures
from deducer.shapes import Pencil
from deducer.telling.paragraphs import Paragraph
from deducer.telling.path import SolvePath

Kind = Literal["false", "weak", "known", "unsaid", "unseen", "inner name", "off the board", "long list"]

_LIST = re.compile(rf"(?:{PLACE}, )+{PLACE} (?:and|or) {PLACE}")
_KEY = re.compile(r" (?:Hatched|Marked \w+): ")
_PROGRAM_WORDS = re.compile(r"\btrue facts?\b|\b(?:True|False)\b|\bNone\b(?! (?:is|of|can|has)\b)|\b[a-z]+_[a-z_]+\b")
_SWEEPING = re.compile(r"\b(?:[Nn]o|other|others|any|every|all|marked|walled in)\b")
"""A conclusion with such a word speaks of cells that it does not name. The picture marks them."""


class Slip(NamedTuple):
    kind: Kind
    what: str
    text: str
    source: str
    """The technique, or `paragraph`."""

    def __str__(self) -> str:
        return f'{self.kind}: {self.what}, in "{self.text}" ({self.source})'


Found = Iterator[tuple[Kind, str]]


def slips_of_path(path: SolvePath) -> Iterator[Slip]:
    for step in path.steps:
        yield from slips_of_step(step)
    for paragraph in path.paragraphs():
        yield from slips_of_paragraph(paragraph)


def slips_of_step(step: Step, supposed_from: State | None = None) -> Iterator[Slip]:
    """With those of its chain. Within a what-if, give the state from before the supposition."""
    pictures = [picture for _, picture in figures(step)] if step.cases else [of_step(step, supposed_from)]
    for kind, what in (*_in_the_text(step), *_in_any_words(step.text, step.before.model), *_unseen(step, pictures)):
        yield Slip(kind, what, step.text, step.technique)
    for caption in pictures[-1].captions:
        stated = _statements([caption], step.names, step.before.model)
        for kind, what in (*_ruled_out(stated, step.after), *_in_any_words(caption, step.before.model)):
            yield Slip(kind, what, caption, "caption")
    for inner in step.chain:
        yield from slips_of_step(inner, supposed_from or step.before)


def slips_of_paragraph(paragraph: Paragraph) -> Iterator[Slip]:
    """Of its own words. The sentences that it quotes are checked with their steps."""
    if not paragraph.is_fold:
        return
    last = paragraph.steps[-1]
    quoted = {sentence for step in paragraph.argued for sentence in sentences(step.argument)}
    own = [sentence for sentence in sentences(paragraph.text) if sentence not in quoted]
    for sentence in (paragraph.title, *own):
        stated = _statements(flat_sentences(sentence), last.names, last.after.model)
        found = [*_untrue(stated, last.after), *_in_any_words(sentence, last.after.model)]
        for statement in stated:
            if all(_is_weak(statement, step.after) for step in paragraph.steps):
                found.append(("weak", statement.words))
        yield from (Slip(kind, what, sentence, "paragraph") for kind, what in found)


def _statements(flat: Iterable[str], names: Names, model: Model) -> list[Statement]:
    return list(model.view(Vocabulary).statements(" ".join(flat), names))


def _untrue(stated: Iterable[Statement], state: State) -> Found:
    for statement in stated:
        if not all(map(state.knows, statement.facts)):
            yield "false", statement.words


def _ruled_out(stated: Iterable[Statement], state: State) -> Found:
    """A caption may say more than any step has, where that is seen at a glance."""
    for statement in stated:
        if not all(map(state.allows, statement.facts)):
            yield "false", statement.words


def _in_the_text(step: Step) -> Found:
    stated = _statements(flat_sentences(step.text), step.names, step.before.model)
    if step.is_broken or step.after.has_dead_end:
        return  # it goes on to something false, and means to
    yield from _untrue(stated, step.after)
    for statement in stated:
        old = [fact for fact in statement.facts if not step.before.is_news(fact)]
        # A bound that is worked out may well be looser than what it leaves of the candidates.
        is_a_list_or_a_premise = statement.form == "one of" if statement.is_conclusion else bool(old)
        if statement.is_conclusion and old and not step.lemma:
            yield "known", str(old[0])
        elif is_a_list_or_a_premise and _is_weak(statement, step.before):
            yield "weak", statement.words
    yield from _unsaid(step)
    for var, values in step.changes:
        is_written_in = var.layer and var.answer and step.after.is_placed(var) and not is_single(values)
        if is_written_in and not any(step.after.fact(var) in statement.facts for statement in stated):
            yield "unsaid", str(step.after.fact(var))


def _is_weak(statement: Statement, state: State) -> bool:
    """It offers a value that the board has lost, as `r1c1 is 4 or 8` does of a 4."""
    offered = union(fact.values for fact in statement.facts)
    left = union(fact.values & state[fact.var] for fact in statement.facts)
    if not left or statement.form == "not":
        return False
    if statement.form == "at most":
        return highest(left) < highest(offered)
    if statement.form == "at least":
        return lowest(left) > lowest(offered)
    return left != offered


def _unsaid(step: Step) -> Found:
    """A change to a cell or a total that the text does not speak of."""
    text = step.text
    for fact in step.changes:
        var = fact.var
        if var.letter is not None:
            is_said = _is_named(var, text, step.names)
        elif var.answer and is_single(var.cells):
            is_said = bool(var.cells & cells_named_in(text) or _SWEEPING.search(text))
        else:
            continue
        if not is_said:
            yield "unsaid", str(fact)
            return


def _is_named(total: Var, text: str, names: Names) -> bool:
    return total.noun.lower() in text.lower() or total in names.letters_in(text)


def _unseen(step: Step, pictures: Sequence[Picture]) -> Found:
    """A fact that the step cites, and that neither a picture, nor the text, nor the placed digits give."""
    before = step.before
    captions = " ".join(caption for picture in pictures for caption in picture.captions)
    with_candidates = mask_of(pencil.cell for picture in pictures for pencil in picture.every(Pencil))
    said = before.model.view(Vocabulary).statements(step.text, step.names)
    seen = [fact for statement in said for fact in statement.facts if before.knows(fact)]
    for fact in step.facts:
        var = fact.var
        if fact.values == var.full:
            continue
        if var.letter is not None:
            is_seen = _is_named(var, f"{step.text} {captions}", step.names)
        elif var.announced and var.answer and var.cells & with_candidates and not before.is_placed(var):
            is_seen = _is_pencilled(var, before, pictures) or at_sight(before).knowing(seen).knows(fact)
        else:
            continue
        if not is_seen:
            yield "unseen", str(fact)
            return


def _is_pencilled(var: Var, state: State, pictures: Sequence[Picture]) -> bool:
    """Some picture shows its candidates as this state has them."""
    shown = (pencil for picture in pictures if picture.pencilled & var.cells for pencil in picture.every(Pencil))
    return any(pencil.cell.bit == var.cells and mask_of(pencil.values) == state[var] for pencil in shown)


def _in_any_words(text: str, model: Model) -> Found:
    """The faults that need no board."""
    if found := _PROGRAM_WORDS.search(text):
        yield "inner name", found[0]
    for name in model.view(_inner_names):
        if name in text:
            yield "inner name", name
    for row, column in re.findall(r"\br(\d+)c(\d+)", text):
        if not (1 <= int(row) <= model.board.rows and 1 <= int(column) <= model.board.cols):
            yield "off the board", f"r{row}c{column}"
    # A step of a chain may end on the key to its picture, for where there is none.
    for cells in _LIST.findall(_KEY.split(text)[0]):
        if (length := len(re.findall(PLACE, cells))) > MOST_CELLS_LISTED:
            yield "long list", f"{length} cells"


def _inner_names(model: Model) -> list[str]:
    """What JSON calls the unknowns that sentences call something else. Plain words may be said by chance."""
    renamed = (var for var in model.variables if var.phrase or var.noun != var.name)
    return [var.name for var in renamed if " " in var.name and var.name not in var.noun]
