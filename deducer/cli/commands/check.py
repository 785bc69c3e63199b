import click
from attrs import evolve

from deducer.basics.bits import union
from deducer.basics.clock import Clock
from deducer.basics.words import agree, capital, listed, some
from deducer.cli import arguments as arg
from deducer.cli.console import EXIT_CODES, NOT_UNIQUE, print_json, progress_bar, say, say_boards, say_step
from deducer.fields.entries import SOLUTION, shown
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.render.picture import Mark, Picture, position
from deducer.render.step_pictures import of_step
from deducer.render.walkthrough import Heading
from deducer.rules.loops.loop import Loop
from deducer.workbench import check as checking
from deducer.workbench.clues import cells_of
from deducer.workbench.fixes import MOST_CLUES

_MOST_STEPS_SHOWN = 12


@click.command(epilog=arg.ABOUT_SOURCE)
@arg.as_json
@arg.number("--limit", "Count this many solutions at most.", 1, default=checking.DEFAULT_LIMIT)
@arg.at
@arg.only
@arg.timeout()
@arg.source
def check(
    source: arg.Source, as_json: bool, limit: int, at: tuple[str, ...], only: tuple[str, ...], timeout: float
) -> int:
    """Tell whether a draft is unique, and if not, what to mend."""
    clock = Clock(timeout)
    puzzle = source.read(clock)
    if puzzle.notes and not as_json:
        say(Heading(puzzle).notes)
    with progress_bar() as progress:
        report = checking.check(puzzle, limit=limit, at=at, only=only, timeout=clock.left, progress=progress)
    if as_json:
        print_json(report.to_dict())
    else:
        say(report.verdict, style="bold")
        if report.advice:
            say(report.advice)
        if report.varying:
            _ambiguity(report, " of those that you allow" if at or only else "")
        if report.steps:
            _clash(report)
        if report.breaches is not None:
            _intended(report)
        if not report.finished and report.status != "timeout":
            say("Time ran out before the rest was worked out.")
    return NOT_UNIQUE if report.breaches else EXIT_CODES[report.status]


def _marked(state: State, variables: list[Var]) -> Picture:
    if any(not loop.on_borders for loop in state.model.answers if isinstance(loop, Loop)):
        return position(state, union(var.cells for var in variables))  # a marked link would look like the loop itself
    edges = [Mark("change", var.cells, edge=True) for var in variables if var.cells.bit_count() == 2]
    cells = union(var.cells for var in variables if var.cells.bit_count() == 1)
    picture = position(state, cells)
    return evolve(picture, marks=(*picture.marks, *edges))


def _ambiguity(report: checking.Check, limits: str) -> None:
    one, other = report.states
    model = report.puzzle.model
    settled = model.start.knowing(one.fact(var) for var in model.variables if var.answer and var not in report.varying)
    say(f"Left open: {some(dict.fromkeys(map(str, report.varying)), 12)}.")
    say()
    say_boards(_marked(settled, report.varying), titles=["What all the solutions share"])
    say()
    differing = [var for var in report.varying if one[var] != other[var]]
    first = "The intended solution" if report.breaches == [] else "One solution"
    say_boards(_marked(one, differing), _marked(other, differing), titles=[first, "Another"])
    say()
    for var in differing:
        if not var.cells:
            say(f"In the first {one.fact(var)}, and in the other {other.fact(var)}.")
    if report.fixes:
        say("To leave only the first" + agree(len(report.fixes), ":", ", do any one of these:"))
    elif report.finished:
        say(f"No way was found to make it unique with up to {MOST_CLUES} more clues{limits}.")
    for fix in report.fixes:
        say(f"  - {capital(fix.text)}.", indent=4)


def _clash(report: checking.Check) -> None:
    puzzle = report.puzzle
    say()
    if report.clash:
        say_boards(position(shown(puzzle.model), cells_of(puzzle, report.clash), role="broken"))
    else:
        say_boards(of_step(report.steps[-1]))
    say()
    skipped = max(0, len(report.steps) - _MOST_STEPS_SHOWN)
    if skipped:
        say(f"The argument has {len(report.steps)} steps, which --json lists. It ends:")
    for number, step in enumerate(report.steps[skipped:], skipped + 1):
        say_step(step, f"{number}.")
    if report.suspects:
        say()
        say(f"The puzzle has a solution without {listed(report.suspects, 'or')}.")
    elif report.clash and report.finished:
        say()
        say("Dropping one of them is not enough: the puzzle has another fault too.")


def _intended(report: checking.Check) -> None:
    say()
    if not report.breaches:
        say("The intended solution keeps every rule.")
        return
    model = report.puzzle.model
    say("The intended solution is wrong:", style="bold")
    for breach in report.breaches:
        say(f"  - {breach.text}", indent=4)
    say()
    state = shown(model, SOLUTION.facts(report.puzzle[SOLUTION], model))
    say_boards(position(state, union(breach.cells for breach in report.breaches), role="broken"))
