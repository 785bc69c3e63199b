"""The few ideas of a solve: which steps are worth a paragraph, and which others that paragraph must tell."""

import re
from collections import Counter
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from deducer.reasoning.lemmas import lemmas_among
from deducer.reasoning.steps import Step
from deducer.telling.premises import ADVANCED, ROUTINE, is_note, twist_of
from deducer.telling.weights import Weights

_MOST_IDEAS = 7
_FEWEST_WORDS, _SHARE_OF_WORDS = 130, 0.3
"""A walkthrough may have so many words, and such a share of those that its hard steps take in full."""
_WORDS_ROUND_AN_IDEA = 35
"""For its heading, what leads up to it, and the routine work after it."""
_NEAR = 3
"""A step so close to an idea, and bound up with it, is part of that idea."""
_LEAST_SHARE_OF_BEST = 0.25
_REPEATED = 0.3
"""What is left of a step's interest for each idea that has its technique."""
_LEAST_FOR_AN_IDEA = 1.6
"""A solve with nothing harder is all singles or finished clues."""
_LEAST_FOR_A_TWIST = 2.0
"""A total that is read off a finished cage is no twist."""
_WORDS_AN_IDEA, _WORDS_A_BREAK_IN = 55, 75
_LONGEST_LEAD_UP = 8
_MOST_FOLLOWING = 2


class Idea(NamedTuple):
    """Steps are known by their places, from 0."""

    key: int
    told: tuple[int, ...]
    """The key step, with what leads up to it and what it gives at once."""


def key_steps(weights: Weights, break_in: int | None) -> list[int]:
    """The break-in, the twists, the hardest step, and the hard steps that open most."""
    steps = weights.steps
    hard = [place for place, step in enumerate(steps) if step.difficulty >= weights.hard_from and not step.lemma]
    if weights.peak < _LEAST_FOR_AN_IDEA:
        return []
    words = _words_allowed(weights, hard)
    interest = {place: _interest(weights, place) for place in hard}
    twists = [place for place, step in enumerate(steps) if twist_of(step) and step.difficulty >= _LEAST_FOR_A_TWIST]
    hardest = max(hard, key=lambda place: (steps[place].difficulty, interest[place]))
    chosen = [] if break_in is None else [break_in]
    for place in (*twists[:2], *([hardest] if weights.peak >= ADVANCED else [])):
        is_new = place not in chosen and (place in twists or steps[place].difficulty > _hardest_of(weights, chosen))
        if is_new:
            chosen.append(place)
    least = _LEAST_SHARE_OF_BEST * max(interest.values())
    while len(chosen) < _MOST_IDEAS:
        used = Counter(steps[place].technique for place in chosen if steps[place].kind == "technique")
        apart = [place for place in hard if not any(_is_one_idea(weights, place, other) for other in chosen)]
        worth = {place: interest[place] * _REPEATED ** used[steps[place].technique] for place in apart}
        best = max(worth, key=worth.__getitem__, default=None)
        if best is None or worth[best] < least or _words_for(weights, [*chosen, best]) > words:
            break
        chosen.append(best)
    return sorted(chosen)


def _words_allowed(weights: Weights, hard: list[int]) -> float:
    return _FEWEST_WORDS + _SHARE_OF_WORDS * sum(_length(weights.steps[place]) for place in hard)


def _words_for(weights: Weights, keys: list[int]) -> int:
    told = with_their_lemmas(weights, set(keys))
    return _WORDS_ROUND_AN_IDEA * len(keys) + sum(_length(weights.steps[place]) for place in told)


def _hardest_of(weights: Weights, places: list[int]) -> float:
    return max((weights.steps[place].difficulty for place in places), default=0.0)


def _interest(weights: Weights, place: int) -> float:
    """It is hard to see, much rests on it, it opens much, and it is soon said."""
    step = weights.steps[place]
    opened = sqrt(weights.opened_by(place) + 0.005)
    brevity = 1 if step.cases else 1 / (1 + _length(step) / _WORDS_AN_IDEA)
    is_of_the_whole = lemmas_among(step.rules) or any(not fact.var.cells for fact in step.changes)
    return (step.difficulty - 0.5) * (0.3 + weights.shares[place]) * opened * brevity * (2 if is_of_the_whole else 1)


def _is_one_idea(weights: Weights, one: int, other: int) -> bool:
    first, last = sorted((one, other))
    if weights.steps[one].cases and first != last:
        return False  # a what-if is an argument of its own
    return first == last or (last - first <= _NEAR and first in weights.behind(last, first))


def ideas(weights: Weights, keys: list[int], break_in: int | None) -> Iterator[Idea]:
    since = 0
    for key, next_key in zip(keys, [*keys[1:], len(weights.steps)], strict=False):
        words = _WORDS_A_BREAK_IN if key == break_in else _WORDS_AN_IDEA
        lead_up = _lead_up(weights, key, max(since, key - _LONGEST_LEAD_UP), words - _length(weights.steps[key]))
        told = (*lead_up, key, *_following(weights, key, next_key))
        yield Idea(key, told)
        since = told[-1] + 1


def _lead_up(weights: Weights, key: int, since: int, words: int) -> list[int]:
    """The nearest steps that it rests on and that are not seen at a glance, as far as the words go."""
    told = [key]
    glance = min(ROUTINE, weights.hard_from) - 0.5
    for place in reversed(weights.behind(key, since)):
        step = weights.steps[place]
        if step.lemma or step.difficulty < glance or not any(weights.cites(later, place) for later in told):
            continue
        words -= _length(step)
        if words < 0:
            break
        told.append(place)
    return sorted(told)[:-1]


def _following(weights: Weights, key: int, end: int) -> list[int]:
    """If it writes nothing in, the next steps that turn it into something that can be."""
    if _writes_in(weights.steps[key]):
        return []
    told = [key]
    for place in range(key + 1, min(key + 1 + _MOST_FOLLOWING, end)):
        step = weights.steps[place]
        if not weights.cites(place, told[-1]) or _length(step) > _WORDS_AN_IDEA // 2:
            break
        told.append(place)
        if _writes_in(step):
            return told[1:]
    return []


def _writes_in(step: Step) -> bool:
    return step.after.placed != step.before.placed and not is_note(step)


def _length(step: Step) -> int:
    return len(step.argument.split())


def with_their_lemmas(weights: Weights, told: set[int]) -> set[int]:
    """A lemma is told too if a step that is told calls it by its number."""
    steps = weights.steps
    proofs = {step.names.of(step.lemma): place for place, step in enumerate(steps) if step.lemma}
    told = set(told)
    for place in reversed(range(len(steps) if proofs else 0)):
        if place in told:
            told.update(proofs[name] for name in re.findall(r"\(\d+\)", steps[place].argument) if name in proofs)
    return told
