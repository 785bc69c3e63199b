"""The tables, machines, patterns and sets of cells that a link packs into base 64."""

import re
from base64 import urlsafe_b64decode
from collections import defaultdict
from itertools import product
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from deducer.kit import PuzzleError
from deducer.kit.bits import bits, mask_of
from deducer.kit.fields import expected

from ....variants.custom.machines import AT_A_BREAK, MOST_STATES, Machine
from ....variants.custom.patterns import LONGEST_PATTERN
from ....variants.custom.tables import Pairs

_ALPHABET = f"{ascii_uppercase}{ascii_lowercase}{digits}-_"
_LONGEST_SET = 200
_OPTIONAL_LOOP = re.compile(r"(?:[*+]|,\})[)?{}0-9,]*\)[{}0-9,]*(?:\?|\{0+,[0-9])")
"""As in `(12*)?`, where that solver lets the loop run though its group is skipped."""


def _checked(code: str) -> str:
    if not re.fullmatch("[A-Za-z0-9_-]*", code):
        raise expected("a code in base 64", code)
    return code


def members(code: str) -> list[int]:
    """Each character is six bits of a set, the lowest first."""
    if len(code) > _LONGEST_SET:
        raise PuzzleError("its code is longer than any board needs")
    return [6 * place + bit for place, char in enumerate(_checked(code)) for bit in bits(_ALPHABET.index(char))]


def pairs_of(code: str, values: range, *, is_legacy: bool) -> Pairs:
    """A bit for each pair, in the order 1-1, 1-2 and so on. `Binary` swaps the meanings of `-` and `_`."""
    allowed = set(members(code.translate(str.maketrans("-_", "_-")) if is_legacy else code))
    return frozenset((a, b) for number, (a, b) in enumerate(product(values, values)) if number in allowed)


def _bytes(code: str) -> bytes:
    if len(_checked(code)) % 4 == 1:
        raise PuzzleError("its code is cut short")
    return urlsafe_b64decode(code + "=" * (-len(code) % 4))


def pattern_of(code: str) -> str:
    text = unquote(code) if "%" in code else _bytes(code).decode("latin-1")
    pattern = "".join(text.split())
    if len(pattern) > LONGEST_PATTERN:
        raise PuzzleError(f"its pattern has over {LONGEST_PATTERN} characters")
    if "(" in pattern and any(_OPTIONAL_LOOP.match(pattern, loop.start()) for loop in re.finditer("[*+,]", pattern)):
        raise PuzzleError("that solver matches more than it should where an optional group ends in a loop")
    return pattern


class _Bits:
    """Numbers of any width, read in turn with the highest bit first."""

    def __init__(self, data: bytes) -> None:
        self.text, self.at = "".join(f"{byte:08b}" for byte in data), 0

    @property
    def left(self) -> int:
        return len(self.text) - self.at

    def take(self, width: int) -> int:
        if width > self.left:
            raise PuzzleError("its code is cut short")
        self.at += width
        return int(self.text[self.at - width : self.at] or "0", 2)


def machine_of(code: str, name: str, values: range) -> Machine:
    """Start states come first, then the others that accept. The symbols are the values, and after them a break."""
    if not code:
        return Machine(name, 0, 0, ((),))
    stream = _Bits(_bytes(code))
    layout, state_width, symbols = stream.take(2), stream.take(4) + 1, stream.take(4) + 1
    starts, accepting = stream.take(state_width), stream.take(state_width)
    if layout > 1 or not 0 < starts < 32:
        raise PuzzleError("its code is not that of a machine")
    accept = stream.take(starts) | mask_of(range(starts, starts + accepting))
    moves = _masked_moves(stream, symbols, state_width) if layout else _listed_moves(stream, symbols, state_width)
    if stream.take(stream.left):
        raise PuzzleError("its code goes on after its end")
    states = max([starts + accepting, *(max(state, target) + 1 for state, _, target in moves)])
    if states > MOST_STATES:
        raise PuzzleError(f"it has {states} states, and the most is {MOST_STATES}")
    meanings = dict(enumerate([*values, AT_A_BREAK]))
    targets: list[dict[int, int]] = [defaultdict(int) for _ in range(states)]
    for state, symbol, target in moves:
        if symbol in meanings:
            targets[state][meanings[symbol]] |= 1 << target
    return Machine(name, mask_of(range(starts)), accept, tuple(tuple(sorted(own.items())) for own in targets))


_Move = tuple[int, int, int]
"""A state, a symbol, and the state that it leads to."""


def _masked_moves(stream: _Bits, symbols: int, state_width: int) -> list[_Move]:
    """Each state has the set of its symbols, and then where each leads."""
    moves, state = [], 0
    while stream.left >= symbols:
        moves += [(state, symbol, stream.take(state_width)) for symbol in bits(stream.take(symbols))]
        state = _next(state)
    return moves


def _listed_moves(stream: _Bits, symbols: int, state_width: int) -> list[_Move]:
    """Each state has how many moves it has, and then the symbol and the target of each."""
    count_width, symbol_width = stream.take(4), (symbols - 1).bit_length()
    moves, state = [], 0
    while 0 < count_width <= stream.left:
        for _ in range(stream.take(count_width)):
            moves.append((state, stream.take(symbol_width), stream.take(state_width)))
        state = _next(state)
        if len(moves) > 20 * MOST_STATES:
            raise PuzzleError("it has too many moves")
    return moves


def _next(state: int) -> int:
    if state > MOST_STATES + 8:  # the bits that fill the last byte may read as states
        raise PuzzleError(f"it has more states than the most, which is {MOST_STATES}")
    return state + 1
