"""How puzzles and results draw themselves, though drawing is built on them. The package supplies the renderer."""

from collections.abc import Callable
from typing import Any, Protocol


class Renderer(Protocol):
    def puzzle_svg(self, puzzle: Any) -> str: ...

    def result_page(self, result: Any, detail: Any) -> str: ...

    def result_cell(self, result: Any) -> str: ...


renderer: Callable[[], Renderer]
