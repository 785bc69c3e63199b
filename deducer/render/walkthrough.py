"""What a walkthrough says, whichever way it is written out."""

import re
from functools import cached_property

from attrs import Factory, evolve, frozen

from deducer.basics.clock import Clock
from deducer.basics.words import capital, clauses, count
from deducer.engine.result import Result
from deducer.puzzle import RULES_TEXT, SOURCE, Puzzle
from deducer.rating.card import Rating
from deducer.reasoning.fact_words import told
from deducer.reasoning.steps import Case, Step
from deducer.render.picture import Draw, Picture, position
from deducer.render.step_pictures import of_argument, of_case, of_run, of_step, of_variables
from deducer.shapes import Line, Shade
from deducer.telling.paragraphs import Paragraph
from deducer.telling.path import Detail


def one_line(text: str) -> str:
    return " ".join(text.split())


@frozen
class Heading:
    """What is said of a puzzle before it is solved."""

    puzzle: Puzzle
    told: tuple[str, ...] | None = None
    """The notes of a solve, in place of the puzzle's own."""

    @property
    def title(self) -> str:
        return one_line(self.puzzle.title) or self.puzzle.genre.title

    @property
    def byline(self) -> str:
        """`10x10 Cave, by Ann`, less what the title says."""
        board, author = self.puzzle.model.board, one_line(self.puzzle.author)
        size_and_genre = f"{board.rows}x{board.cols}", self.puzzle.genre.title
        kind = " ".join(words for words in size_and_genre if words not in self.title)
        by_whom = f"by {author}" if author else ""
        return ", ".join(filter(None, [kind, by_whom]))

    @property
    def rules(self) -> list[str]:
        return [one_line(rule) for rule in self.puzzle.rules if rule.strip()]

    @property
    def own_rules(self) -> list[str]:
        """The paragraphs of the rules as the setter wrote them, which the solver does not read."""
        return [one_line(line) for line in self.puzzle[RULES_TEXT].splitlines() if line.strip()]

    @property
    def lines(self) -> list[str]:
        """Each line that is drawn, in words, for a terminal, where one kind looks like another."""
        model, said = self.puzzle.model, []
        for rule in model.rules:
            lines = (it.cells for it in rule.draw(model.start) if isinstance(it, Line) and not it.meaning)
            routes = dict.fromkeys(" ".join(map(str, cells)) for cells in lines if cells[0] in model.board)
            if routes:
                kind = re.sub(" r[0-9]+c[0-9]+.*", "", rule.clue) if rule.clue else rule.name
                said.append(f"{capital(kind)}: {'; '.join(routes)}")
            letters = {it.mark for it in rule.draw(model.start) if isinstance(it, Shade) and it.mark.islower()}
            if len(letters) == 1 and rule.clue:  # one shape may hide another's letter
                said.append(f"{letters.pop()}: {rule}")
        meant = (it for it in dict.fromkeys(model.draw(model.start)) if isinstance(it, Line) and it.meaning)
        return said + [f"{capital(line.meaning)}: {' '.join(map(str, line.cells))}" for line in meant]

    @property
    def credit(self) -> str:
        source, genre = one_line(self.puzzle[SOURCE]), self.puzzle.genre
        credits = []
        if genre.credit:
            credits.append(f"{genre.title}: {genre.credit}")
        if source:
            credits.append(f"Source: {source}")
        return " ".join(credits)

    @property
    def notes(self) -> str:
        return " ".join(self.puzzle.notes if self.told is None else self.told)

    @property
    def picture(self) -> Picture:
        return position(self.puzzle.model.start)


@frozen(slots=False)
class Walkthrough:
    result: Result
    detail: Detail = "normal"
    rating: Rating | None = None
    clock: Clock = Factory(Clock)
    """For writing it out. When it runs out, the steps that are left get their words but no pictures."""

    @property
    def heading(self) -> Heading:
        return Heading(self.result.puzzle, tuple(self.result.notes))

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        return self.result.path.paragraphs(self.detail)

    @property
    def summary(self) -> str:
        return self.result.path.summary

    @property
    def ending_title(self) -> str:
        if self.result.is_unique:
            return "Solution"
        return "Where it breaks" if self.result.reason else "Position reached"

    def ending(self, draw: Draw = position) -> Picture:
        result = self.result
        if result.reason:
            return of_step(result.reason, draw=draw)
        return draw(result.solutions[0]) if result.is_unique else self.position_reached(draw)

    def position_reached(self, draw: Draw = position) -> Picture:
        result = self.result
        return evolve(draw(result.state), pencilled=of_variables(result.state, result.open).pencilled)

    @cached_property
    def closing(self) -> list[str]:
        """The verdict, and those of the code, the rating and the proof check that there are."""
        result = self.result
        lines = [result.verdict]
        if result.code:
            lines.append(f"Solution code: {result.code}")
        if self.rating:
            lines.append("Not rated: time ran out." if self.rating.status == "timeout" else str(self.rating))
        tally = result.verified
        if tally:
            proved = count(tally.proved, "step")
            lines.append(f"Proof check: {proved} proved, {tally.unchecked} unchecked, {tally.failed} failed.")
        return lines


def cut_short(first: int) -> str:
    return f"Time ran out while drawing, so the steps from {first} on have no pictures."


def case_heading(case: Case) -> str:
    return f"If {case.said}:" if case.steps else f"If {case.said}: it holds at once."


def conclusion(what_if: Step) -> str:
    facts = what_if.deduction.conclusions
    return f"So {told(facts, near=what_if.near) if facts[0].var.wording else clauses(facts)}"


def figures(step: Step) -> list[tuple[str, Picture]]:
    """The still pictures that explain a step, with their titles: each line of a what-if, and then the step."""
    cases = [(f"If {case.said}", of_case(case)) for case in step.cases]
    last = conclusion(step) if cases else "", of_step(step)
    start = position(step.before.model.start)
    return [(title, picture.since(start)) for title, picture in [*cases, last]]


def picture_of(paragraph: Paragraph, draw: Draw = position) -> Picture:
    """Of its idea, or else of where its steps leave the board."""
    if paragraph.key:
        return of_argument(paragraph.key, paragraph.argued, draw)
    return of_run(paragraph.steps, draw) if paragraph.is_fold else of_step(paragraph.steps[0], draw=draw)


def figures_of(paragraph: Paragraph) -> list[tuple[str, Picture]]:
    """The still pictures that go with it. A what-if has the lines that it follows, since its text has the result."""
    step = paragraph.key if paragraph.is_fold else paragraph.steps[0]
    if step and step.cases:
        return figures(step)[: len(step.cases)]
    return [("", picture_of(paragraph).since(position(paragraph.steps[0].before.model.start)))]
