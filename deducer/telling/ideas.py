"""The few ideas of a solve: which steps are worth a paragraph, and which others that paragraph must tell."""

import re
from collections import Counter
from collections.abc import Iterator
from heapq import nlargest
from math import log, sqrt
from typing import NamedTuple

from deducer.reasoning.lemmas import lemmas_among
from deducer.reasoning.steps import Step
from deducer.telling.premises import ADVANCED, is_an_argument, is_hard, is_note, twist_of
from deducer.telling.weights import Weights

_MOST_IDEAS = 7
_FEWEST_WORDS, _SHARE_OF_WORDS = 150, 0.35
"""A walkthrough may have so many words, and such a share of those that its hard steps take in full."""
_WORDS_ROUND_AN_IDEA = 35
"""For its heading, what leads up to it, and the routine work after it."""
_NEAR = 3
"""A step so close to an idea, and bound up with it, is part of that idea."""
_MOST_BELOW_THE_BEST = 3.5
_REPEATED = 1.5
"""What a step loses in interest for each idea that has its technique."""
_LEAST_FOR_A_TWIST = 2.0
"""A total that is read off a finished cage is no twist."""
_WORDS_AN_IDEA, _WORDS_A_BREAK_IN = 60, 120
_LONGEST_LEAD_UP = 12
_MOST_FOLLOWING = 3


class Idea(NamedTuple):
    """Steps are known by their places, from 0."""

    key: int
    told: tuple[int, ...]
    """The key step, with what leads up to it and what it gives at once."""


def key_steps(weights: Weights, break_in: int | None) -> list[int]:
    """The break-in, the twists, the hardest step, and the hard steps that open most."""
    steps = weights.steps
    if break_in is None:
        return []
    thoughtful = [place for place, step in enumerate(steps) if is_an_argument(step)]
    interest = {place: _interest(weights, place) for place in thoughtful}
    # What is easy and comes before the break-in is just the opening.
    thoughtful = [place for place in thoughtful if place > break_in or steps[place].difficulty >= ADVANCED]
    chosen = [break_in, *_sure_keys(weights, break_in, interest)]
    words = _words_allowed(weights)
    least = max(interest.values(), default=0) - _MOST_BELOW_THE_BEST
    while len(chosen) < _MOST_IDEAS:
        used = Counter(steps[place].technique for place in chosen if steps[place].kind == "technique")
        apart = [place for place in thoughtful if not any(_is_one_idea(weights, place, other) for other in chosen)]
        worth = {place: interest[place] - _REPEATED * used[steps[place].technique] for place in apart}
        best = max(worth, key=worth.__getitem__, default=None)
        if best is None or worth[best] < least or _words_for(weights, [*chosen, best]) > words:
            break
        chosen.append(best)
    return sorted(chosen)


def _sure_keys(weights: Weights, break_in: int, interest: dict[int, float]) -> list[int]:
    """The first twists, and the hardest step if it is an advanced one."""
    steps = weights.steps
    twists = [place for place in interest if twist_of(steps[place]) and steps[place].difficulty >= _LEAST_FOR_A_TWIST]
    keys = [place for place in twists[:2] if place != break_in]
    if weights.peak >= ADVANCED and all(steps[place].difficulty < weights.peak for place in (break_in, *keys)):
        keys += nlargest(1, interest, key=lambda place: (steps[place].difficulty, interest[place]))
    return [place for place in dict.fromkeys(keys) if place != break_in]


def _words_allowed(weights: Weights) -> float:
    hard = (step for step in weights.steps if step.difficulty >= weights.hard_from)
    return _FEWEST_WORDS + _SHARE_OF_WORDS * sum(map(_length, hard))


def _words_for(weights: Weights, keys: list[int]) -> int:
    told = with_their_lemmas(weights, set(keys))
    return _WORDS_ROUND_AN_IDEA * len(keys) + sum(_length(weights.steps[place]) for place in told)


def _interest(weights: Weights, place: int) -> float:
    """It is hard for this puzzle, finds much, opens more, and comes early. The first numbers were fitted."""
    step = weights.steps[place]
    interest = 5.5 * step.difficulty / weights.peak - 0.8 * log(1 + place)
    interest += 10 * sqrt(weights.gains[place]) + 2.5 * sqrt(weights.opened_by(place))
    if lemmas_among(step.rules) and any(not fact.var.cells for fact in step.changes):
        interest += 3  # an equation of the puzzle's unknowns is what its setter had in mind
    if not step.cases and _length(step) > _WORDS_AN_IDEA:
        interest -= 1.5  # a long list of cases is nobody's idea
    return interest


def _is_one_idea(weights: Weights, one: int, other: int) -> bool:
    first, last = sorted((one, other))
    if weights.steps[one].cases and first != last:
        return False  # a what-if is an argument of its own
    return first == last or (last - first <= _NEAR and first in weights.behind(last, first))


def ideas(weights: Weights, keys: list[int], break_in: int | None) -> Iterator[Idea]:
    since = 0
    for key, next_key in zip(keys, [*keys[1:], len(weights.steps)], strict=False):
        words = _WORDS_A_BREAK_IN if key == break_in else _WORDS_AN_IDEA
        lead_up = _lead_up(weights, key, max(since, key - _LONGEST_LEAD_UP), words)
        told = (*lead_up, key, *_following(weights, key, next_key))
        yield Idea(key, told)
        since = told[-1] + 1


def _lead_up(weights: Weights, key: int, since: int, words: int) -> list[int]:
    """One line of argument that ends on it: again and again the most interesting premise, as far as the words go."""
    steps = weights.steps
    # It does not reach back over an advanced step, which would then break into the argument.
    advanced = [place for place in range(since, key) if is_hard(steps[place])]
    left = {place for place in weights.behind(key, max([since, *advanced])) if is_an_argument(steps[place])}
    told = [key, *_other_options_gone(weights, key, left)]
    left -= set(told)
    words -= sum(_length(steps[place]) for place in told)
    while cited := [place for place in sorted(left) if any(weights.cites(later, place) for later in told)]:
        place = max(cited, key=lambda place: _interest(weights, place))
        left.remove(place)
        more = with_their_lemmas(weights, {place}) - with_their_lemmas(weights, set(told))
        cost = sum(_length(steps[each]) for each in more)
        if cost <= words:
            words -= cost
            told.append(place)
    return sorted(told)[:-1]


def _other_options_gone(weights: Weights, key: int, places: set[int]) -> list[int]:
    """A twist that is found by elimination is told with the last argument that ruled out another option."""
    twist = twist_of(weights.steps[key])
    if not twist:
        return []
    narrowing = [place for place in places if all(var is twist.var for var, _ in weights.steps[place].changes)]
    return sorted(narrowing)[-1:]


def _following(weights: Weights, key: int, end: int) -> list[int]:
    """If it writes nothing in, the next steps that turn it into something that can be."""
    if _writes_in(weights.steps[key]):
        return []
    told = [key]
    for place in range(key + 1, min(key + 1 + _MOST_FOLLOWING, end)):
        step = weights.steps[place]
        if not any(weights.cites(place, earlier) for earlier in told) or _length(step) > _WORDS_AN_IDEA // 2:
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
