"""Playing a chain again: in a later position, without a step, or in fresh words."""

from collections.abc import Sequence
from itertools import islice, takewhile

from deducer.engine.toolbox import HARDEST_EASY, Toolbox
from deducer.engine.what_if.trial import Chain, FrugalTrial, Trial
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.steps import Move

_RIVALS_TRIED = 4

_Cue = tuple[Move, State]
"""A move, and a position in which it was on offer."""


def replayed(toolbox: Toolbox, chain: Chain, state: State) -> Chain | None:
    """The chain from a later position, less the steps that are known there."""
    return _played(toolbox, chain, state, _cues(chain))


def pruned(toolbox: Toolbox, chain: Chain) -> Chain:
    """Without the steps that only found first what a later one finds too."""
    number = 0
    while number < len(chain.steps) - 1:
        cues = _cues(chain)
        if shorter := _played(toolbox, chain, chain.start, cues[:number] + cues[number + 1 :]):
            chain = shorter
        else:
            number += 1
    return chain


def tidied(toolbox: Toolbox, chain: Chain) -> Chain | None:
    """None if a chain cannot be played by itself, as when a pencil mark came from a step that it dropped."""
    return replayed(toolbox, pruned(toolbox, chain), chain.start)


def shortened(toolbox: Toolbox, chain: Chain) -> Chain:
    """The best way to refute the same supposition that a frugal trial finds."""
    other = FrugalTrial(toolbox, chain.start, chain.fact).refute(chain.size) if chain.size > 2 else None
    return other if other and other.cost < chain.cost else chain


def retold(toolbox: Toolbox, chain: Chain) -> Chain:
    """Each step of a replayed chain as the easiest technique gives it just there.

    A trial finds many moves at once, so a sentence may count cells as they were some steps ago, or conclude what
    another step has concluded since.
    """
    number = 0
    while number < len(chain.steps):
        old, chain = chain, _with_a_rival(toolbox, chain, number)
        # If the new move spares an earlier step, those after that one stand in new positions.
        spared = (n for n, step in enumerate(chain.steps[:number]) if step.move is not old.steps[n].move)
        number = next(spared, number + (len(chain.steps) == len(old.steps)))
    return chain


def _with_a_rival(toolbox: Toolbox, chain: Chain, number: int) -> Chain:
    cues = _cues(chain)
    own, state = cues[number][0], chain.steps[number].before
    rivals = list(takewhile(lambda move: move is not own, _rivals(toolbox, chain, number)))
    reworded = (move for move in rivals[_RIVALS_TRIED:] if move.technique == own.technique)
    for move in (*rivals[:_RIVALS_TRIED], *islice(reworded, _RIVALS_TRIED)):
        cues[number] = move, state
        if other := _played(toolbox, chain, chain.start, cues):
            return other
    return chain


def _rivals(toolbox: Toolbox, chain: Chain, number: int) -> list[Move]:
    """The moves that might take a step's place, best first. A plainly broken rule is better than a clash."""
    step = chain.steps[number]
    state, changed = step.before, {fact.var for fact in step.changes}
    if not all(state.domains[1:]):
        return []
    woken = toolbox.woken_by(var for earlier in (chain.supposition, *chain.steps[:number]) for var in earlier.touched())
    if changed:
        woken &= toolbox.woken_by(changed)

    def serves(move: Move) -> bool:
        conclusions = move.deduction.conclusions
        ends = not conclusions or not all(map(state.allows, conclusions))
        return not chain.goal if ends else any(fact.var in changed for fact in conclusions)

    moves = toolbox.chain_moves(woken, state, easy=True)
    if step.difficulty > HARDEST_EASY:
        moves += toolbox.chain_moves(woken, state, easy=False)
    return sorted(
        (move for move in moves if move.difficulty <= step.difficulty and serves(move)),
        key=lambda move: (bool(move.deduction.conclusions), move.difficulty, move.deduction.rules != step.rules),
    )


def _cues(chain: Chain) -> list[_Cue]:
    cues = [(step.move, step.before) for step in chain.steps]
    return [*cues[:-1], (chain.ending, cues[-1][1])] if chain.ending else cues


def _played(toolbox: Toolbox, chain: Chain, state: State, cues: Sequence[_Cue]) -> Chain | None:
    """None if a move lacks a premise, or the moves do not end as the chain does."""
    trial = Trial(toolbox, state, chain.fact)
    for move, offered in cues:
        if trial.refutation:
            break
        if trial.is_live(move):
            if not all(_has(trial.state, fact, offered) for fact in move.deduction.facts):
                return None
            trial.make(move)
    if chain.goal:
        played = trial.chain_to(chain.goal) if not trial.refutation and trial.state.knows(chain.goal) else None
    else:
        played = trial.refutation
    if played and len(played.steps) < len(trial.steps) - bool(chain.goal):
        return _played(toolbox, chain, state, _cues(played))
    return played


def _has(state: State, fact: Fact, offered: State) -> bool:
    """A value that was placed when the move was offered must be placed again, not just be the last candidate."""
    return state.knows(fact) and (offered.is_news(fact) or not state.is_news(fact))
