"""Regular expressions over digits, made into machines with a state for each digit or class that is written."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, span
from deducer.errors import PuzzleError
from deducer.fields.base import expected
from deducer.model.variables import Values

from .machines import Machine, States

LONGEST_PATTERN = 2000
_MOST_PARTS, _MOST_STATES, _DEEPEST = 10_000, 1000, 30
"""Once its repeats are written out."""
_TOKEN = re.compile(r"\[[^\]]*\]|\{[^}]*\}|.", re.DOTALL)
_CLASS = re.compile(r"\[(\^?)((?:[0-9a-gA-G](?:-[0-9a-gA-G])?)+)\]")
_COUNTS = re.compile(r"\{([0-9]{1,9})(,([0-9]{1,9})?)?\}")
_SIGNS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


class _Row(NamedTuple):
    parts: Sequence["_Node"]


class _Options(NamedTuple):
    options: Sequence["_Node"]


class _Repeat(NamedTuple):
    part: "_Node"
    least: int
    most: int | None


_Node = Values | _Row | _Options | _Repeat


class _Parser:
    def __init__(self, pattern: str, digits: Values) -> None:
        self.tokens, self.digits = _TOKEN.findall(pattern)[::-1], digits

    @property
    def ahead(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def options(self, depth: int) -> _Node:
        options = [self._row(depth)]
        while self.ahead == "|":
            self.tokens.pop()
            options.append(self._row(depth))
        return _Options(options)

    def _row(self, depth: int) -> _Node:
        parts = []
        while self.ahead not in ("", "|", ")"):
            part = self._single(depth)
            while self.ahead in _SIGNS or self.ahead.startswith("{"):
                part = _Repeat(part, *_counts(self.tokens.pop()))
            parts.append(part)
        return _Row(parts)

    def _single(self, depth: int) -> _Node:
        token = self.tokens.pop()
        if token != "(":
            return self.digits & _digits(token)
        if depth > _DEEPEST:
            raise PuzzleError("the pattern is nested too deeply")
        inside = self.options(depth + 1)
        if not self.tokens:
            raise PuzzleError("a ( of the pattern is not closed")
        self.tokens.pop()
        return inside


def _counts(token: str) -> tuple[int, int | None]:
    if token in _SIGNS:
        return _SIGNS[token]
    found = _COUNTS.fullmatch(token)
    if not found or (found[3] and int(found[3]) < int(found[1])):
        raise expected("a repeat such as {2}, {2,} or {2,4}", token)
    least, comma, most = found.groups()
    return int(least), None if comma == "," else int(most or least)


def _digits(token: str) -> Values:
    """Digits from 10 are the letters from A."""
    if token == ".":
        return ~0
    found = _CLASS.fullmatch(token if token.startswith("[") else f"[{token}]")
    ranges = re.findall("(.)(?:-(.))?", found[2]) if found else []
    # A range runs through characters, so one from a numeral to a letter would take in signs too.
    if not found or any(high and not 0 <= ord(high) - ord(low) == int(high, 17) - int(low, 17) for low, high in ranges):
        raise expected("a digit, a . or a class such as [1-3]", token)
    listed = mask_of({digit for low, high in ranges for digit in bits(span(int(low, 17), int(high or low, 17)))})
    return ~listed if found[1] else listed


class _Piece(NamedTuple):
    """The states in which a part of the pattern may read its first digit, and its last."""

    first: States
    last: States
    may_be_empty: bool


_NOTHING = _Piece(0, 0, True)


class _Builder:
    """State 0 is the start. Each other is entered by reading one of its `digits`, and has some that may follow it."""

    def __init__(self) -> None:
        self.digits: list[Values] = [0]
        self.following: list[States] = [0]
        self.parts = 0

    def piece(self, node: _Node, depth: int = 0) -> _Piece:
        self.parts += 1
        if self.parts > _MOST_PARTS or len(self.digits) > _MOST_STATES or depth > 4 * _DEEPEST:
            raise PuzzleError("the pattern is too large once its repeats are written out")
        if isinstance(node, int):
            state = 1 << len(self.digits)
            self.digits.append(node)
            self.following.append(0)
            return _Piece(state, state, False)
        if isinstance(node, _Options):
            whole = _Piece(0, 0, False)
            for option in node.options:
                first, last, may_be_empty = self.piece(option, depth + 1)
                whole = _Piece(whole.first | first, whole.last | last, whole.may_be_empty or may_be_empty)
            return whole
        if isinstance(node, _Repeat):
            return self._repeated(node, depth + 1)
        whole = _NOTHING
        for part in node.parts:
            whole = self.joined(whole, self.piece(part, depth + 1))
        return whole

    def _repeated(self, node: _Repeat, depth: int) -> _Piece:
        whole = _NOTHING
        for copy in range(max(node.least, 1) if node.most is None else node.most):
            piece = self.piece(node.part, depth)
            if node.most is None and copy + 1 >= node.least:
                self.joined(piece, piece)  # the last copy may follow itself
            whole = self.joined(whole, piece._replace(may_be_empty=piece.may_be_empty or copy >= node.least))
        return whole

    def joined(self, one: _Piece, then: _Piece) -> _Piece:
        if then.first:
            for state in bits(one.last):
                self.following[state] |= then.first
        first = one.first | then.first if one.may_be_empty else one.first
        last = one.last | then.last if then.may_be_empty else then.last
        return _Piece(first, last, one.may_be_empty and then.may_be_empty)


def machine_of(pattern: str, digits: Values) -> Machine:
    parser, builder = _Parser(pattern, digits), _Builder()
    tree = parser.options(0)
    if parser.tokens:
        raise PuzzleError("a ) of the pattern closes nothing")
    whole = builder.joined(_Piece(0, 1, False), builder.piece(tree))
    entered_by = {
        digit: mask_of(state for state, own in enumerate(builder.digits) if own >> digit & 1) for digit in bits(digits)
    }
    moves = (tuple((digit, states & then) for digit, states in entered_by.items()) for then in builder.following)
    return Machine(pattern, 1, whole.last, tuple(moves))
