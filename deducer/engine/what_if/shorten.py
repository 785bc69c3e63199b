"""Playing a chain again: in a later position, without a step, or in fresh words."""

from collections.abc import Sequence
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from deducer import budgets
from deducer.engine.prices import HARDEST_EASY, band_of
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.trial import Chain, FewestStepsTrial, Trial
from deducer.engine.what_if.wording import Argument
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.steps import Move, Step


class _Offer(NamedTuple):
    """A move, and a position in which it was on offer."""

    move: Move
    state: State


def shortest(toolbox: Toolbox, chain: Chain, longest: int) -> Chain | None:
    """A rough chain, made as short as we can. None if it is far over `longest`, or cannot be played by itself."""
    worth_pruning = ceil(longest * budgets.PRUNED_CHAIN_SLACK)
    if not chain.goal:
        chain = rerouted(toolbox, chain, worth_pruning)
        if chain.size > worth_pruning:
            return None
    return tidied(toolbox, chain)


def refuted_again(toolbox: Toolbox, what_if: Step, state: State, *, thorough: bool) -> Argument | None:
    """The sides that a what-if refuted, refuted from a position where less is known, at no higher a price.

    Unless `thorough`, no shorter route is sought for a chain that is too long.
    """
    if what_if.technique != "what-if" or not all(case.steps and case.steps[-1].is_broken for case in what_if.cases):
        return None
    steps_left = min(band_of(len(what_if.chain)), toolbox.options.longest_chain)
    chains = []
    for case in what_if.cases:
        if not state.allows(case.fact):
            continue
        trial = Trial(toolbox, state, case.fact)
        trial.run()
        if not trial.refutation or trial.refutation.size > steps_left * budgets.HINDSIGHT_CHAIN_SLACK:
            return None
        chain = tidied(toolbox, trial.refutation)
        if thorough and (not chain or chain.size > steps_left):
            chain = shortest(toolbox, trial.refutation, steps_left)
        if not chain or chain.size > steps_left:
            return None
        chains.append(chain)
        steps_left -= chain.size
    return Argument(chains) if chains else None


def worded(toolbox: Toolbox, argument: Argument) -> Move:
    return Argument([reworded(toolbox, chain) for chain in argument.chains], argument.choice).move()


def rerouted(toolbox: Toolbox, chain: Chain, longest: int) -> Chain:
    """The chain, or a shorter way to refute the same supposition, of at most `longest` steps."""
    if chain.size <= 2:
        return chain
    other = FewestStepsTrial(toolbox, chain.start, chain.fact).refute(min(chain.size, longest))
    return other if other and other.cost < chain.cost else chain


def tidied(toolbox: Toolbox, chain: Chain) -> Chain | None:
    """None if a chain cannot be played by itself, as when a pencil mark came from a step that it dropped."""
    return played_from(toolbox, pruned(toolbox, chain), chain.start)


def pruned(toolbox: Toolbox, chain: Chain) -> Chain:
    """Without the steps that only found first what a later one finds too."""
    number = 0
    while number < len(chain.steps) - 1:
        offers = _offers(chain)
        del offers[number]
        shorter = _played(toolbox, chain, chain.start, offers)
        if shorter:
            chain = shorter
        else:
            number += 1
    return chain


def played_from(toolbox: Toolbox, chain: Chain, state: State) -> Chain | None:
    """The chain from a later position, less the steps that are known there."""
    return _played(toolbox, chain, state, _offers(chain))


def reworded(toolbox: Toolbox, chain: Chain) -> Chain:
    """Each step of a tidied chain as the easiest technique gives it just there.

    A trial finds many moves at once, so a sentence may count cells as they were some steps ago, or conclude what
    another step has concluded since.
    """
    number = 0
    while number < len(chain.steps):
        old = chain
        chain = _with_step_reworded(toolbox, old, number)
        # If the new move spares an earlier step, those after that one stand in new positions.
        moved = [place for place, step in enumerate(chain.steps[:number]) if step.move is not old.steps[place].move]
        if moved:
            number = moved[0]
        elif len(chain.steps) == len(old.steps):
            number += 1
    return chain


def _with_step_reworded(toolbox: Toolbox, chain: Chain, number: int) -> Chain:
    offers = _offers(chain)
    own = offers[number].move
    better = list(takewhile(lambda move: move is not own, _substitutes(toolbox, chain, number)))
    most = budgets.REWORDINGS_TRIED
    same_technique = [move for move in better[most:] if move.technique == own.technique]
    for move in better[:most] + same_technique[:most]:
        offers[number] = _Offer(move, chain.steps[number].before)
        other = _played(toolbox, chain, chain.start, offers)
        if other:
            return other
    return chain


def _substitutes(toolbox: Toolbox, chain: Chain, number: int) -> list[Move]:
    """The moves that might take a step's place, best first. A plainly broken rule is better than a clash."""
    step = chain.steps[number]
    state = step.before
    if state.has_dead_end:
        return []
    changed = {fact.var for fact in step.changes}
    steps_before = (chain.supposition, *chain.steps[:number])
    woken = toolbox.woken_by(var for earlier in steps_before for var in earlier.touched())
    if changed:
        woken &= toolbox.woken_by(changed)

    def serves(move: Move) -> bool:
        conclusions = move.deduction.conclusions
        refutes = not conclusions or not all(map(state.allows, conclusions))
        if refutes:
            return not chain.goal
        return any(fact.var in changed for fact in conclusions)

    moves = toolbox.chain_moves(woken, state, easy=True)
    if step.difficulty > HARDEST_EASY and not step.cases:
        moves += toolbox.chain_moves(woken & toolbox.subjects_of(step), state, easy=False)
    return sorted(
        (move for move in moves if move.difficulty <= step.difficulty and serves(move)),
        key=lambda move: (bool(move.deduction.conclusions), move.difficulty, move.deduction.rules != step.rules),
    )


def _offers(chain: Chain) -> list[_Offer]:
    offers = [_Offer(step.move, step.before) for step in chain.steps]
    if chain.ending:
        offers[-1] = _Offer(chain.ending, offers[-1].state)
    return offers


def _played(toolbox: Toolbox, chain: Chain, state: State, offers: Sequence[_Offer]) -> Chain | None:
    """None if a move lacks a premise, or the moves do not end as the chain does."""
    trial = Trial(toolbox, state, chain.fact)
    for move, offered_in in offers:
        if trial.refutation:
            break
        if trial.is_live(move):
            if not all(_has_premise(trial.state, fact, offered_in) for fact in move.deduction.facts):
                return None
            trial.make(move)
    if not chain.goal:
        played = trial.refutation
        steps_made = len(trial.steps)  # the supposition is among them, and the broken rule is not
    elif not trial.refutation and trial.state.knows(chain.goal):
        played = trial.chain_to(chain.goal)
        steps_made = len(trial.steps) - 1
    else:
        return None
    if played and len(played.steps) < steps_made:
        return _played(toolbox, chain, state, _offers(played))
    return played


def _has_premise(state: State, fact: Fact, offered_in: State) -> bool:
    """A value that was placed when the move was offered must be placed again, not just be the last candidate."""
    return state.knows(fact) and (offered_in.is_news(fact) or not state.is_news(fact))
