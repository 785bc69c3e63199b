"""From a link to a tree of constraints, each with its arguments as text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote, unquote_plus

from deducer.kit import PuzzleError
from deducer.kit.formats import link_in

COMPOSITES = ("Or", "And", "Replicate")
_DEEPEST, _MOST_PARTS = 16, 20_000
_LONGEST_NAME = 40
_AT_BOTH_ENDS = ("XSum", "Skyscraper", "FullRank", "NumberedRoom")
_LABEL = re.compile(r"\A\[[^\]\n]*\]\(")
_QUERY = re.compile(r"(?:[?&]|&amp;)q=((?:\.|%2E)[^&#]*)", re.IGNORECASE)


class Node(NamedTuple):
    name: str
    args: Sequence[str]
    children: Sequence["Node"] = ()


def query_in(text: str) -> str | None:
    """A name may hold an escaped `.` or `&`, so the link is unescaped no more often than its solver would."""
    link = link_in(text)
    if not link or link.host != "sigh.github.io":
        return None
    pasted = _LABEL.sub("", text.strip()).rstrip(">)\"'\u201d\u2019")
    lines = (line.lstrip(" \t>") for line in pasted.split("\n"))
    raw = "".join(char for char in "".join(lines) if char.isprintable())
    for _ in range(3):  # a mail or a redirect may have escaped the whole link
        if found := _QUERY.search(raw):
            query = unquote_plus(found[1])
            return query if "~" in query else unquote(unquote(query))
        raw = unquote(raw)
    return None


def tree_of(query: str) -> list[Node]:
    parts = query.split(".")[1:]
    if len(parts) > _MOST_PARTS:
        raise PuzzleError(f"it has {len(parts)} constraints, and the most that we read is {_MOST_PARTS}")
    open_lists: list[list[Node]] = [[]]
    for part in parts:
        words = part.split("~")
        name, *args = ("".join(word.split()) for word in words)
        # Spaces mean nothing, but a name reads better with its own.
        args[1:] = [word if word.startswith("_") else bare for word, bare in zip(words[2:], args[1:], strict=True)]
        if name == "End":
            open_lists.pop()
            if not open_lists:
                raise PuzzleError("an 'End' closes nothing")
            continue
        children: list[Node] = []
        open_lists[-1].append(Node(name or "Given", args, children))
        if name in COMPOSITES:
            open_lists.append(children)
        if len(open_lists) > _DEEPEST:
            raise PuzzleError(f"its 'Or', 'And' and 'Replicate' are nested more than {_DEEPEST - 1} deep")
    if len(open_lists) > 1:
        raise PuzzleError("an 'Or', 'And' or 'Replicate' has no 'End'; the link may be cut short")
    return open_lists[0]


def shown_name(escaped: str) -> str:
    """A setter's name for a rule, as one short line."""
    printable = "".join(char if char.isprintable() else " " for char in unquote(escaped))
    name = " ".join(printable.split())
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}..."


def named_lines(items: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """An empty item starts another line, and one that begins with `_` names those that follow."""
    name, line = "", list[str]()
    for item in [*items, ""]:
        if item and not item.startswith("_"):
            line.append(item)
            continue
        if line:
            yield name, line
        name, line = shown_name(item[1:]) if item else name, []


def _by_place(name: str, args: Sequence[str]) -> Iterator[tuple[tuple[str, ...], Sequence[str]]]:
    """The clues of a constraint, each with the place at which it replaces an earlier one of its kind."""
    if name in _AT_BOTH_ENDS and len(args) == 3:
        line, near, far = args
        yield from _by_place(name, [line, near])
        if far:
            yield (line, "far"), [line, "", far]
    elif name in _AT_BOTH_ENDS and len(args) == 2:
        line, near = args
        if near:
            yield (line, "near"), args
    elif name in ("Sandwich", "LittleKiller"):
        yield tuple(args[1:]), args
    elif name in ("Quad", "Var"):
        yield tuple(args[:1]), args
    else:
        yield tuple(args), args


def in_force(nodes: Sequence[Node]) -> list[Node]:
    """Of two clues at one place in one list, the last holds."""
    latest: dict[object, Node] = {}
    for number, node in enumerate(nodes):
        if node.name in COMPOSITES:
            latest[number] = node
        else:
            latest |= {(node.name, place): Node(node.name, clue) for place, clue in _by_place(node.name, node.args)}
    return list(latest.values())
