"""Two clues that count the groups beside them, where one group may touch both."""

from collections.abc import Iterator

from deducer.basics.bits import is_single
from deducer.basics.board import Cells
from deducer.basics.words import capital, count, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later, now
from deducer.reasoning.technique import technique
from deducer.rules.groups.beside import Counted, GroupsBeside


class Rivals:
    """A subject: a clue, and those that may count a cell that it counts."""

    def __init__(self, rule: GroupsBeside, model: Model) -> None:
        self.rule = rule
        others = (other for other in model.rules_of(GroupsBeside) if other is not rule and other.shade == rule.shade)
        self.others = [other for other in others if other.cell.distance(rule.cell) <= other.number + rule.number]
        self.variables = list(dict.fromkeys(var for each in (rule, *self.others) for var in each.variables))


def _rivals(model: Model) -> list[Rivals]:
    return [Rivals(rule, model) for rule in model.rules_of(GroupsBeside)]


@technique(on=_rivals, difficulty=3.2)
def shared_growth(subject: Rivals, state: State) -> Iterator[Deduction]:
    """What a clue gains through a cell that a second clue would count, the second gains too. If the first lacks more
    than the second can take, it must grow some other way. If it has no other way and they lack the same, the second
    gains nothing else.
    """
    group = subject.rule.group(state)
    if group.missing <= 0 or not state.model.trusts(subject.rule, state):
        return
    for rule in subject.others:
        other = rule.group(state)
        is_comparable = 0 < other.missing <= group.missing and group.undecided & other.undecided
        # A group that only the second has yet would be a gain for the first alone.
        if is_comparable and not other.cells & group.reach & ~group.cells and state.model.trusts(rule, state):
            yield from _compared(group, other)


def _compared(group: Counted, other: Counted) -> Iterator[Deduction]:
    own_exits = group.undecided & ~other.undecided
    inside = outside = 0
    if group.missing > other.missing and is_single(own_exits):
        inside = own_exits
    elif group.missing == other.missing and not own_exits:
        outside = other.undecided & ~group.reach
        if not outside:
            return
    elif own_exits:
        return
    yield Deduction(
        group.shade.at(inside) + group.shade.not_at(outside),
        rules=[group.rule, other.rule],
        facts=[*now(group.why_no_other_shape().facts), *group.shade.at(other.cells)],
        text=later(_told, group, other, inside, outside),
        look=group.root | other.root,
        gist=f"{group} cannot grow without giving {other} too many cells",
    )


def _told(group: Counted, other: Counted, inside: Cells, outside: Cells) -> str:
    shared = named(group.undecided & other.undecided, "or")
    if inside:
        ending = f" So it must also grow through {named(inside)}, and {group.says_inside(inside)}."
    elif outside:
        ending = f" It has no other way to grow, so it fills both, and {group.says_outside(outside)}."
    else:
        ending = " It has no other way to grow."
    return capital(
        f"{group} lacks {count(group.missing, 'cell')}. All that it gains through {shared} counts for {other} too, "
        f"which lacks {'only ' if other.missing < group.missing else ''}{other.missing}.{ending}"
    )
