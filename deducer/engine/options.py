"""What a solve is allowed to do."""

import math
from collections.abc import Iterable

from attrs import asdict, field, frozen

from deducer import budgets
from deducer.catalog import registry
from deducer.errors import PuzzleError
from deducer.model.variables import Json

DEFAULT_TIMEOUT = 120.0
RUNGS = ("lemma", "what-if", "nested-what-if", "search")


def _names(names: str | Iterable[str]) -> tuple[str, ...]:
    given = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(name, str) for name in given):
        raise PuzzleError(f"without must be the name of a technique or a list of names, found {names!r:.60}")
    tidy = sorted({"-".join(name.lower().split()) for name in given})
    for name in tidy:
        if name not in RUNGS:
            registry.technique_named(name, RUNGS)
    return tuple(tidy)


def _limit(value: float | None) -> float | None:
    """JSON has no infinity."""
    return None if value == math.inf else value


@frozen(kw_only=True)
class Options:
    timeout: float | None = field(default=DEFAULT_TIMEOUT, converter=_limit)
    assume_unique: bool = False
    without: tuple[str, ...] = field(default=(), converter=_names)
    max_difficulty: float | None = field(default=None, converter=_limit)
    max_chain: int | None = None
    """The most inner steps that a what-if may have."""
    search: bool = True

    def __attrs_post_init__(self) -> None:
        for name in ("timeout", "max_difficulty", "max_chain"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and value >= 0):
                raise PuzzleError(f"{name} must be a number that is 0 or more, found {value!r}")
        if isinstance(self.max_chain, float):
            raise PuzzleError(f"max_chain must be a whole number, found {self.max_chain}")

    @property
    def longest_chain(self) -> int:
        return budgets.LONGEST_CHAIN if self.max_chain is None else self.max_chain

    def allows(self, technique: str, difficulty: float) -> bool:
        return technique not in self.without and (self.max_difficulty is None or difficulty <= self.max_difficulty)

    def to_dict(self) -> dict[str, Json]:
        return asdict(self) | {"without": list(self.without)}
