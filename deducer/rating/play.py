"""Playing a solved puzzle again in other orders, as different people would."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from random import Random

from deducer.bits import bits, is_single, union
from deducer.clock import Clock
from deducer.deduction import Deduction
from deducer.engine.finder import Finder
from deducer.engine.ladder import COSTLY
from deducer.engine.toolbox import Toolbox
from deducer.rating.effort import AT_SIGHT, PARAMETERS, Look, Offer
from deducer.result import Result
from deducer.state import State
from deducer.steps import Move
from deducer.technique import Technique
from deducer.variables import Fact

_HARDEST_MARK = 2.8
_SCARCE = 2.0
"""With less weight than this on offer, a solver also looks one pencil mark ahead."""
_MOVES_A_WEIGHT = 0.3
"""With plenty on offer, several moves are made at one look. Their order hardly changes the cost."""
_LOOKS = 170
_FEWEST_PLAYS, _MOST_PLAYS = 2, 32

_weight = cache(PARAMETERS.weight)


def plays(result: Result, clock: Clock) -> list[list[Look]]:
    """Seeded orders of play: many for a short solve and few for a long one, which evens itself out."""
    player = _Player(result, clock)
    played: list[list[Look]] = []
    while len(played) < _FEWEST_PLAYS or (len(played) < _MOST_PLAYS and sum(map(len, played)) < _LOOKS):
        played.append(list(player.play(Random(len(played)))))
    return played


class _Player:
    def __init__(self, result: Result, clock: Clock) -> None:
        self.steps = result.steps
        self.model = result.puzzle.model
        self.toolbox = Toolbox(self.model, result.options, clock)
        self.answers = [var for var in self.model.variables if var.answer]
        self.cheap = [tool for tool in self.toolbox.reach if tool.difficulty < COSTLY and not tool.assumes_unique]
        self.at_sight = [tool for tool in self.cheap if tool.difficulty <= AT_SIGHT]
        self.marking = [tool for tool in self.cheap if tool.difficulty <= _HARDEST_MARK]
        # Every order of play runs dry at the same few positions.
        self._hunts: dict[tuple[int, ...], tuple[float, list[Fact]]] = {}

    def play(self, random: Random) -> Iterator[Look]:
        finder = Finder(self.toolbox, self.model.start)
        last: Fact | None = None
        while unplaced := [var.cells for var in self.answers if not finder.state.placed & var.bit]:
            open_cells = union(unplaced).bit_count() or 1
            moves = _within(finder, self.at_sight, AT_SIGHT)
            offers = [Offer(move.difficulty, _follows(move, last), False) for move in moves]
            plenty = sum(_weight(Offer(move.difficulty, False, False)) for move in moves)
            if plenty < _SCARCE:
                veiled = self._veiled(finder, moves)
                moves += veiled
                offers += [Offer(move.difficulty, _follows(move, last), True) for move in veiled]
            if moves:
                made = _drawn(random, moves, offers, 1 + int(_MOVES_A_WEIGHT * plenty))
                found = [fact for move in made for fact in move.deduction.conclusions]
                choices = len({move.deduction.conclusions[0] for move in moves})
                look = Look(open_cells, Counter(offers), choices, len(made), AT_SIGHT, found)
            else:
                look = Look(open_cells, {}, 0, 1, *self._hunt(finder))
            if finder.make(Move("", "", 0.0, Deduction(look.found, rules=(), text=""))).is_broken:
                return  # Only an unsound technique of a plug-in leads here.
            last = look.found[-1]
            yield look

    def _veiled(self, finder: Finder, in_view: list[Move]) -> list[Move]:
        """The easy placements that a pencil mark would reveal, such as a hidden single behind a pointing pair."""
        marks = [fact for fact in _conclusions(_within(finder, self.marking, _HARDEST_MARK)) if not _places(fact)]
        if not marks:
            return []
        marked, _ = finder.state.after(marks)
        woken = self.toolbox.woken_by(fact.var for fact in marks)
        seen = set(_conclusions(in_view))
        return [
            move
            for tool in self.at_sight
            for subject in bits(woken & self.toolbox.reach[tool])
            for move in self.toolbox.moves(tool, subject, marked)
            if move.difficulty <= AT_SIGHT
            and any(_places(fact) and fact not in seen for fact in move.deduction.conclusions)
        ]

    def _hunt(self, finder: Finder) -> tuple[float, list[Fact]]:
        """One hunt turns up all the easiest moves. Chains, what-ifs and search are taken from the solve."""
        state = finder.state
        key = (state.placed, *state.domains)
        if key not in self._hunts:
            if easiest := finder.easiest(self.cheap):
                self._hunts[key] = easiest.difficulty, _conclusions(_within(finder, self.cheap, easiest.difficulty))
            else:
                self._hunts[key] = self._next_step(state)
        return self._hunts[key]

    def _next_step(self, state: State) -> tuple[float, list[Fact]]:
        """All that the steps before it found is known, so the first step that is news can be made."""
        for step in self.steps:
            if any(map(state.is_news, step.changes)):
                return step.difficulty, list(step.changes)
        return AT_SIGHT, []


def _within(finder: Finder, tools: Iterable[Technique], limit: float) -> list[Move]:
    moves = (move for tool in tools if tool.difficulty <= limit for move in finder.moves(tool))
    return [move for move in moves if move.difficulty <= limit and move.deduction.conclusions]


def _conclusions(moves: Iterable[Move]) -> list[Fact]:
    return list(dict.fromkeys(fact for move in moves for fact in move.deduction.conclusions))


def _places(fact: Fact) -> bool:
    return fact.var.answer and is_single(fact.values)


def _follows(move: Move, last: Fact | None) -> bool:
    var, values = move.deduction.conclusions[0]
    return last is not None and values == last.values and var.slot == last.var.slot and is_single(values)


def _drawn(random: Random, moves: list[Move], offers: list[Offer], most: int) -> list[Move]:
    """The moves that are noticed first, each at the rate of its weight. One that adds nothing is passed over."""
    delays = [random.expovariate(_weight(offer)) for offer in offers]
    drawn: list[Move] = []
    found: set[Fact] = set()
    for number in sorted(range(len(moves)), key=delays.__getitem__):
        conclusions = moves[number].deduction.conclusions
        if len(drawn) < most and not found.issuperset(conclusions):
            drawn.append(moves[number])
            found.update(conclusions)
    return drawn
