"""Rules about the whole board."""

from deducer.board import Cells
from deducer.rules.base import Rule


class BoardRule(Rule):
    """A step that uses it points at no cells, however small the board."""

    @property
    def where(self) -> Cells:
        return 0
