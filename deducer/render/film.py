"""Many pictures of one board, for a page. Each part is stored once, and a frame as the parts that come or go."""

import json
from collections import defaultdict
from collections.abc import Iterable

from markupsafe import Markup

from deducer.basics.board import Cell, cells_in
from deducer.basics.words import plain
from deducer.model.model import Model
from deducer.render import svg
from deducer.render.picture import Picture
from deducer.render.redrawing import Redrawer, own_cell
from deducer.render.svg_ink import IDLE, Element
from deducer.render.svg_shapes import shape_elements


class Film:
    """Its first frame is the puzzle. Give `add` pictures that were drawn with `draw`."""

    def __init__(self, model: Model) -> None:
        self._redrawer = Redrawer(model)
        self.draw = self._redrawer.position
        self._start = self.draw(model.start)
        self._grid = list(svg.grid(self._start))
        self._parts: dict[Element, int] = {}
        self._showing: dict[Cell | None, set[int]] = defaultdict(set)
        self._changes: list[set[int]] = []
        self._captions: dict[tuple[str, ...], int] = {}
        self._caption_of: list[int] = []
        self.signs: dict[str, str] = {}
        """All that the key must explain."""
        self.add(self._start)

    def add(self, picture: Picture) -> int:
        parts: dict[Cell | None, set[int]] = {cell: set() for cell in cells_in(self._redrawer.fresh)}
        parts[None] = self._numbered([*self._grid, *svg.pointers(picture)])
        for shape, elements in shape_elements(picture):
            parts[own_cell(shape, picture.board)] |= self._numbered(elements)
        self._changes.append({part for cell, now in parts.items() for part in now ^ self._showing[cell]})
        self._showing |= parts
        self._redrawer.next_picture()
        self.signs = svg.signs(picture) | self.signs
        captions = tuple(picture.since(self._start).captions)
        self._caption_of.append(self._captions.setdefault(captions, len(self._captions)))
        return len(self._changes) - 1

    def to_json(self) -> Markup:
        """The parts are numbered from the bottom layer up. No `<` is left, so nothing can end the script early."""
        parts = sorted(self._parts, key=lambda element: element.layer)
        place = {self._parts[element]: index for index, element in enumerate(parts)}
        data = {
            "parts": [element.markup.replace('"', "'") for element in parts],
            "idle": [sum(part.layer < layer for part in parts) for layer in (IDLE, IDLE + 1)],
            "frames": [sorted(place[part] for part in change) for change in self._changes],
            "captions": [list(map(plain, texts)) for texts in self._captions],
            "captionOf": self._caption_of,
        }
        return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))

    def _numbered(self, elements: Iterable[Element]) -> set[int]:
        return {self._parts.setdefault(element, len(self._parts)) for element in elements}
