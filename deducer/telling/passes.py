"""All that is done to a solve between finding it and telling it."""

from collections.abc import Sequence

from deducer.basics.clock import Clock
from deducer.reasoning.steps import Step
from deducer.telling.gathering import gathered
from deducer.telling.names import with_names
from deducer.telling.notes import MovesLike, with_notes_in_place
from deducer.telling.trimming import trimmed


def told(solve: Sequence[Step], as_found: Sequence[Step], moves_like: MovesLike, clock: Clock) -> tuple[Step, ...]:
    """The steps of a finished solve that its solution rests on, as a person would tell them."""
    steps = trimmed(solve)
    steps = with_notes_in_place(steps, as_found, moves_like, clock)
    return with_names(list(gathered(steps)))
