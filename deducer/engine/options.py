"""What a solve is allowed to do."""

from collections.abc import Iterable

from attrs import asdict, field, frozen

from deducer.errors import PuzzleError
from deducer.variables import Json

DEFAULT_TIMEOUT = 120.0


def _names(names: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({"-".join(name.lower().split()) for name in ([names] if isinstance(names, str) else names)}))


@frozen(kw_only=True)
class Options:
    timeout: float | None = DEFAULT_TIMEOUT
    assume_unique: bool = False
    without: tuple[str, ...] = field(default=(), converter=_names)
    max_difficulty: float | None = None
    max_chain: int | None = None
    """The most inner steps that a what-if may have."""
    search: bool = True

    def __attrs_post_init__(self) -> None:
        for name in ("timeout", "max_difficulty", "max_chain"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and value >= 0):
                raise PuzzleError(f"{name} must be a number that is 0 or more, found {value!r}")

    def allows(self, technique: str, difficulty: float) -> bool:
        return technique not in self.without and (self.max_difficulty is None or difficulty <= self.max_difficulty)

    def to_dict(self) -> dict[str, Json]:
        return asdict(self) | {"without": list(self.without)}
