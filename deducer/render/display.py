"""What puzzles and results call to draw themselves. Drawing is built on them, so they import this only then."""

from deducer.basics.clock import Clock
from deducer.engine.result import Result
from deducer.puzzle import Puzzle
from deducer.rating.rater import rating_of
from deducer.render.html import notebook_cell, page
from deducer.render.picture import position
from deducer.render.svg import svg
from deducer.render.walkthrough import Walkthrough
from deducer.telling.path import Detail


def puzzle_svg(puzzle: Puzzle) -> str:
    return svg(position(puzzle.model.start), puzzle.title)


def result_page(result: Result, detail: Detail) -> str:
    return page(_rated(result, detail))


def result_cell(result: Result) -> str:
    return notebook_cell(_rated(result, "normal"))


def _rated(result: Result, detail: Detail) -> Walkthrough:
    rating = rating_of(result, Clock(result.options.timeout)) if result.status == "unique" else None
    return Walkthrough(result, detail, rating)
