"""Lines that are drawn in pieces, put together again."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations

from deducer.kit import Cell, PuzzleError

Path = tuple[Cell, ...]


def joined(pieces: Iterable[Path]) -> list[Path]:
    """Two pieces are one line where they, and no others, end in one cell."""
    lines = list(pieces)
    for cell in dict.fromkeys(end for line in lines for end in (line[0], line[-1])):
        meeting = [line for line in lines if cell in (line[0], line[-1])]
        if len(meeting) == 2 and all(line[0] != line[-1] for line in meeting):
            first, second = (line if line[0] == cell else line[::-1] for line in meeting)
            lines = [first[::-1] + second[1:] if line is meeting[0] else line for line in lines if line != meeting[1]]
    return lines


def merged(pieces: Iterable[Path], touch: Callable[[Path, Path], object]) -> list[list[Path]]:
    """The groups of pieces that touch, directly or through others."""
    groups = [[piece] for piece in pieces]
    for first, second in combinations([group[0] for group in groups], 2):
        one, other = (next(group for group in groups if piece in group) for piece in (first, second))
        if one is not other and touch(first, second):
            one += other
            groups.remove(other)
    return groups


def trees(pieces: Iterable[Path]) -> list[list[Path]]:
    """A piece that ends on another is a branch of it. Two that only cross stay apart."""
    return merged(pieces, lambda one, other: {one[0], one[-1]} & {*other} or {other[0], other[-1]} & {*one})


def cells_of(pieces: Iterable[Path]) -> Path:
    return tuple(dict.fromkeys(cell for piece in pieces for cell in piece))


def cut(line: Path, is_end: Callable[[Cell], object]) -> Iterator[Path]:
    """The parts of a line from each end on it to the next."""
    start = 0
    for place, cell in enumerate(line[1:], 1):
        if is_end(cell) or place == len(line) - 1:
            yield line[start : place + 1]
            start = place


def from_bulbs(lines: list[Path], is_bulb: Callable[[Cell], object], *, either_way: bool) -> list[Path]:
    """Each line from its bulb. A branch, or a further piece, is led back along the line that it leaves."""
    paths: list[Path] = []
    while lines:
        directions = (1, -1) if either_way else (1,)
        ways = [(line, line[::direction]) for direction in directions for line in lines]
        rooted = ((line, [way]) for line, way in ways if is_bulb(way[0]))
        continued = ((line, [stem + way[1:]]) for line, way in ways for stem in paths if way[0] == stem[-1])
        led = ((line, [stem[: stem.index(way[0])] + way]) for line, way in ways for stem in paths if way[0] in stem)
        stems = [stem[:length] for stem in paths for length in range(len(stem), 0, -1)] if either_way else []
        stems.sort(key=lambda stem: stem not in paths)
        forked = ((line, _forks(stem, line)) for stem in stems for line in lines if stem[-1] in line)
        found = next(chain(rooted, continued, led, forked), None)
        if not found:
            raise PuzzleError(f"the one at {lines[0][0]} starts at no circle")
        used, more = found
        lines = [line for line in lines if line != used]
        paths += more
    if either_way:  # a thermometer that only leads to another says nothing more
        return [path for path in paths if not any(path == other[: len(path)] != other for other in paths)]
    return paths


def _forks(stem: Path, bar: Path) -> list[Path]:
    """A stem that meets the middle of a bar goes on both ways."""
    place = bar.index(stem[-1])
    return [stem + bar[place + 1 :], stem + bar[:place][::-1]]
