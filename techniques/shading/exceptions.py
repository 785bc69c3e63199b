"""A pattern that is banned, but for so many exceptions."""

from collections.abc import Iterator

from deducer.basics.bits import union
from deducer.basics.board import cells_in, first_cell
from deducer.basics.words import agree, capital, count, listed
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.shading.exceptions import Exceptions


@technique(on=Exceptions, difficulty=1.5)
def one_too_many(rule: Exceptions, state: State) -> Iterator[Deduction]:
    """Where a rule may fail only so often, as with the one pool of a twist, no cell may make it fail once more.

    Until the exception is found, that still bars a cell which would make two at once.
    """
    shade, found = rule.shade, rule.found(state)
    fault = rule.fault(state, 0)
    if fault:
        yield broken(rule, facts=fault.facts, text=f"What is known would {fault.would}.")
        return
    known = shade.known(state)
    for cell in cells_in(shade.open(state)):
        made = [site for site in rule.sites_of.get(cell, ()) if site & ~known == cell.bit]
        too_many = made[: rule.times - len(found) + 1]
        if len(found) + len(made) <= rule.times:
            continue
        if found:
            start = capital(f"{rule.at(found)} {agree(len(found), 'is', 'are')} already there. ")
            outcome = "another" if len(too_many) == 1 else f"{len(too_many)} more"
        else:
            start = ""
            outcome = f"{count(len(too_many), rule.noun)}, at {listed(map(first_cell, too_many))}"
        yield Deduction(
            shade.not_at(cell.bit),
            rules=[rule],
            facts=shade.at(union([*found, *too_many]) & ~cell.bit),
            text=f"{start}If {cell} were {shade.noun}, that would make {outcome}. So {shade.are_not(cell.bit)}.",
            difficulty=1.5 if found else 2.4,
        )
