"""Wrapping and arranging styled lines of text."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text


def side_by_side(blocks: Sequence[Sequence[Text]], width: int, gap: int = 4) -> list[Text]:
    """One under another, if they do not fit."""
    widths = [max((line.cell_len for line in block), default=0) + gap for block in blocks]
    if sum(widths) - gap > width:
        return [line for block in blocks for line in (Text(), *block)][1:]
    rows = zip_longest(*blocks, fillvalue=Text())
    return [joined(line + " " * (wide - line.cell_len) for line, wide in zip(row, widths, strict=True)) for row in rows]


def wrapped(text: Text, width: int, indent: int = 0) -> list[Text]:
    """Lines after the first start `indent` in."""
    lines: list[Text] = []
    for rest in text.split("\n", allow_blank=True):
        while rest.cell_len > width:
            words, fits = rest.plain, width
            while cell_len(words[:fits]) > width:
                fits -= 1
            cut = words.rfind(" ", indent + 1, fits + 1)
            cut = cut if cut > 0 and words[:cut].strip() else max(fits, indent + 1)
            lines.append(joined([rest[:cut]]))
            rest = Text(" " * indent) + rest[len(words) - len(words[cut:].lstrip(" ")) :]
        lines.append(rest)
    return lines


def joined(parts: Iterable[Text]) -> Text:
    line = Text().join(parts)
    line.rstrip()
    return line


def centred(text: Text, width: int, fill: str = " ") -> Text:
    spare = width - text.cell_len
    return Text(fill * (spare - spare // 2)) + text + fill * (spare // 2)
