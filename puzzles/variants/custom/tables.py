"""Tables of the pairs of digits that two cells may hold, and the usual rules that a table may turn out to be."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from deducer.basics.cache import remembered
from deducer.basics.words import listed
from deducer.fields.base import Items, table
from deducer.model.variables import Json

from .notation import as_links, digit_of, links_in, name_of

Pairs = frozenset[tuple[int, int]]
_MOST_PAIRS_TOLD = 12


class Table(NamedTuple):
    name: str
    pairs: Pairs

    @staticmethod
    def read(raw: Json) -> "Table":
        entries = table(raw, ["name", "pairs"])
        pairs: set[tuple[int, int]] = set()
        for firsts, seconds in links_in(entries["pairs"]):
            pairs.update(product(set(map(digit_of, firsts)), set(map(digit_of, seconds))))
        return Table(name_of(entries["name"]), frozenset(pairs))

    def write(self) -> Json:
        firsts = sorted({first for first, _ in self.pairs})
        partners = ((digit, sorted(second for first, second in self.pairs if first == digit)) for digit in firsts)
        return {"name": self.name, "pairs": as_links(partners)}

    def allows(self, first: int, second: int) -> bool:
        return (first, second) in self.pairs

    @property
    def is_symmetric(self) -> bool:
        return all((second, first) in self.pairs for first, second in self.pairs)


TABLES = Items("tables", Table.read, Table.write)


def pairs_that(test: Callable[[int, int], bool], values: Sequence[int]) -> Pairs:
    return frozenset((a, b) for a, b in product(values, values) if test(a, b))


class Usual(NamedTuple):
    """A well-known rule on two digits. Its `words` go between their cells, and `words_back` if those are swapped."""

    kind: str
    number: int
    words: str
    words_back: str = ""


USUAL_TESTS: dict[str, Callable[[int, int, int], bool]] = {
    "equal": lambda _, a, b: a == b,
    "unequal": lambda _, a, b: a != b,
    "rising": lambda _, a, b: a < b,
    "falling": lambda _, a, b: a > b,
    "never falling": lambda _, a, b: a <= b,
    "never rising": lambda _, a, b: a >= b,
    "difference": lambda n, a, b: abs(a - b) == n,
    "ratio": lambda n, a, b: max(a, b) == n * min(a, b),
    "sum": lambda n, a, b: a + b == n,
    "gap": lambda n, a, b: abs(a - b) >= n,
    "other remainder": lambda n, a, b: a % n != b % n,
    "same remainder": lambda n, a, b: a % n == b % n,
    "not consecutive": lambda _, a, b: abs(a - b) != 1,
    "near": lambda n, a, b: 0 < abs(a - b) < n,
}


def _usuals(high: int) -> Iterator[Usual]:
    yield Usual("equal", 0, "equals")
    yield Usual("unequal", 0, "differs from")
    yield Usual("rising", 0, "is lower than", "is higher than")
    yield Usual("falling", 0, "is higher than", "is lower than")
    yield Usual("never falling", 0, "is at most", "is at least")
    yield Usual("never rising", 0, "is at least", "is at most")
    yield Usual("difference", 1, "is consecutive with")
    yield Usual("ratio", 2, "is double or half")
    yield Usual("other remainder", 2, "differs in parity from")
    yield Usual("same remainder", 2, "has the parity of")
    yield from (Usual("gap", n, f"is at least {n} away from") for n in range(2, high))
    yield Usual("not consecutive", 0, "is not consecutive with")
    yield from (Usual("sum", n, f"makes {n} with") for n in range(1, 2 * high))
    for n in range(2, high + 1):
        yield Usual("difference", n, f"is {n} more or less than")
        yield Usual("ratio", n, f"is in ratio 1:{n} with")
        yield Usual("other remainder", n, f"differs in remainder by {n} from")
        yield Usual("same remainder", n, f"has the remainder by {n} of")
        yield Usual("near", n, f"differs by 1 to {n - 1} from")


@remembered
def usual_pairs(kind: str, number: int, values: tuple[int, ...]) -> Pairs:
    return pairs_that(lambda a, b: USUAL_TESTS[kind](number, a, b), values)


@remembered
def usual_rules(pairs: Pairs, values: tuple[int, ...], known_to_differ: bool = False) -> list[Usual]:
    """The rules that allow just these pairs of some digits. For cells that differ anyway, equal pairs do not count."""
    possible = usual_pairs("unequal", 0, values) if known_to_differ else frozenset(product(values, values))
    own = pairs & possible
    return [it for it in _usuals(max(values)) if own and usual_pairs(it.kind, it.number, values) & possible == own]


def usual_rule(pairs: Pairs, values: tuple[int, ...]) -> Usual | None:
    """The best known, where few digits make several rules alike."""
    return next(iter(usual_rules(pairs, values)), None)


def few_pairs(pairs: Pairs) -> str:
    """`1-3 or 3-1`, or nothing if they are too many to say."""
    return listed((f"{a}-{b}" for a, b in sorted(pairs)), "or") if len(pairs) <= _MOST_PAIRS_TOLD else ""
