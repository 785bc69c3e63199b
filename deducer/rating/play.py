"""Playing a solved puzzle again in other orders, as different people would."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random

from deducer.basics.bits import is_single, union
from deducer.basics.clock import Clock
from deducer.engine.finder import Finder
from deducer.engine.prices import COSTLY
from deducer.engine.result import Result
from deducer.engine.toolbox import Toolbox
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.rating.effort import AT_SIGHT, Look, weight_of
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.steps import Move
from deducer.reasoning.technique import Technique

_MOVES_A_WEIGHT = 0.3
"""With plenty on offer, several moves are made at one look. Their order hardly changes the cost."""
_STEPS_PLAYED = 330
_FEWEST_PLAYS, _MOST_PLAYS = 2, 16

Facts = tuple[Fact, ...]


def plays(result: Result, clock: Clock) -> list[list[Look]]:
    """Seeded orders of play: many for a short solve and few for a long one, which evens itself out."""
    count = min(max(_STEPS_PLAYED // max(len(result.trace), 1), _FEWEST_PLAYS), _MOST_PLAYS)
    player, waits = _Player(result, clock), _Waits(count)
    return [list(player.play(_Attention(waits, number))) for number in range(count)]


class _Waits(dict[Facts, list[float]]):
    """How long each choice stays unnoticed, in each play, while it is on offer with a weight of 1.

    Every choice gets the same spread of exponential waits, shuffled. That is half as noisy as drawing each one.
    """

    def __init__(self, plays: int) -> None:
        self._spread = [-math.log((number + 0.5) / plays) for number in range(plays)]
        self._random = Random(0)

    def __missing__(self, facts: Facts) -> list[float]:
        self[facts] = self._random.sample(self._spread, len(self._spread))
        return self[facts]


class _Attention:
    """Which moves one solver notices first."""

    def __init__(self, waits: _Waits, play: int) -> None:
        self._waits, self._play = waits, play
        self._watched: dict[Facts, float] = defaultdict(float)

    def notices(self, choices: dict[Facts, float], most: int) -> list[Facts]:
        """From choices with their weights."""
        due = {}
        for facts, weight in choices.items():
            wait = self._waits[facts][self._play]
            due[facts] = (wait - self._watched[facts]) / weight
        noticed = sorted(due, key=due.__getitem__)[:most]
        for facts, weight in choices.items():
            self._watched[facts] += weight * max(due[noticed[-1]], 0)
        return noticed


class _Player:
    def __init__(self, result: Result, clock: Clock) -> None:
        self.steps = result.steps
        self.model = result.puzzle.model
        self.toolbox = Toolbox(self.model, result.options, clock)
        self.answers = [var for var in self.model.variables if var.answer]
        self.cheap = [tool for tool in self.toolbox.reach if tool.difficulty < COSTLY and not tool.assumes_unique]
        self.at_sight = [tool for tool in self.cheap if tool.difficulty <= AT_SIGHT]
        # Every order of play runs dry at the same few positions.
        self._hunts: dict[tuple[int, ...], tuple[float, list[Fact]]] = {}

    def play(self, attention: _Attention) -> Iterator[Look]:
        finder = Finder(self.toolbox, self.model.start)
        while unplaced := [var.cells for var in self.answers if not finder.state.placed & var.bit]:
            look = self._look(finder, attention, union(unplaced).bit_count() or 1)
            step = finder.make(Move("", "", 0.0, Deduction(look.found, rules=(), text="")))
            if step.is_broken:  # only an unsound technique of a plug-in leads here
                return
            yield look

    def _look(self, finder: Finder, attention: _Attention, open_cells: int) -> Look:
        moves = _within(finder, self.at_sight, AT_SIGHT)
        notes = [move for move in moves if not _settles(move, finder.state)]
        if notes:
            return Look(open_cells, {}, 0, 0, AT_SIGHT, _conclusions(notes))
        if not moves:
            return Look(open_cells, {}, 0, 1, *self._hunt(finder))
        # Moves that conclude the same are one choice, which is the easier to notice.
        choices: dict[Facts, float] = defaultdict(float)
        for move in moves:
            choices[tuple(move.deduction.conclusions)] += weight_of(move.difficulty)
        made = attention.notices(choices, 1 + int(_MOVES_A_WEIGHT * sum(choices.values())))
        offers = Counter(move.difficulty for move in moves)
        found = [fact for facts in made for fact in facts]
        return Look(open_cells, offers, len(choices), len(made), AT_SIGHT, found)

    def _hunt(self, finder: Finder) -> tuple[float, list[Fact]]:
        """One hunt turns up all the easiest moves. Chains, what-ifs and search are taken from the solve."""
        state = finder.state
        key = (state.placed, *state.domains)
        if key not in self._hunts:
            easiest = finder.easiest(self.cheap)
            if easiest:
                self._hunts[key] = easiest.difficulty, _conclusions(_within(finder, self.cheap, easiest.difficulty))
            else:
                self._hunts[key] = self._next_step(state)
        return self._hunts[key]

    def _next_step(self, state: State) -> tuple[float, list[Fact]]:
        """All that the steps before it found is known, so the first step that is news can be made.

        The lemmas that are proved just before it are part of the same hunt.
        """
        for_its_lemmas = 0.0
        for step in self.steps:
            if any(map(state.is_news, step.changes)):
                return max(step.difficulty, for_its_lemmas), list(step.changes)
            for_its_lemmas = max(for_its_lemmas, step.difficulty) if step.lemma else 0.0
        return AT_SIGHT, []


def _within(finder: Finder, tools: Iterable[Technique], limit: float) -> list[Move]:
    moves = (move for tool in tools if tool.difficulty <= limit for move in finder.moves(tool))
    return [move for move in moves if move.difficulty <= limit and move.deduction.conclusions]


def _settles(move: Move, state: State) -> bool:
    """It gives something to write in. A move in sight that does not is bookkeeping, and costs nothing."""
    return any(
        (var.answer or var.supposed) and is_single(values if var.announced else values & state[var])
        for var, values in move.deduction.conclusions
        if not state.is_placed(var)
    )


def _conclusions(moves: Iterable[Move]) -> list[Fact]:
    return list(dict.fromkeys(fact for move in moves for fact in move.deduction.conclusions))
