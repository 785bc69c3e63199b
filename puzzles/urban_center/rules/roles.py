"""Boards that are divided into crosses and blanks: the role of each cell, and the edges between cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from deducer.kit import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Cell,
    Cells,
    Fact,
    Json,
    Layer,
    Model,
    PuzzleError,
    State,
    Token,
    Var,
    cells_in,
)
from deducer.kit.bits import bits, is_single, mask_of, span, union
from deducer.kit.board import DIRECTIONS, first_cell, flood
from deducer.kit.drawing import Edge, Shade, Shape, hues_for
from deducer.kit.fields import as_rows, filled_cells
from deducer.kit.words import WAY, count, listed

BLANK, CENTRE = 0, 1
ARM = {UP: 2, DOWN: 3, LEFT: 4, RIGHT: 5}
"""The role of a cell on an arm that points this way."""
WALL, JOINED = 0, 1

SIDE = {UP: "top", DOWN: "bottom", LEFT: "left", RIGHT: "right"}
_LABELS = ("blank", "centre", *(WAY[way] for way in ARM))
_WORDS = ("blank", "a centre", *(f"on a {SIDE[way]} arm" for way in ARM))
_MARKS = {BLANK: "B", CENTRE: "+", ARM[UP]: "|", ARM[DOWN]: "|", ARM[LEFT]: "-", ARM[RIGHT]: "-"}
_MEANINGS = {"B": "blank", "|": "on a top or bottom arm", "-": "on a left or right arm"}


def _role_words(fact: Fact) -> str:
    var, values = fact
    others = var.full & ~values
    if not values:
        return f"{var} can be neither covered nor blank"
    if values.bit_count() <= others.bit_count() or not others:
        return f"{var} is {listed((_WORDS[role] for role in bits(values)), 'or')}"
    return f"{var} is not {listed((_WORDS[role] for role in bits(others)), 'or')}"


def _blank_word(words: dict[Cell, str]) -> str:
    """`B` is a blank, unless the crosses are lettered in capitals and it is one of them."""
    if not any(word.isupper() and word != "B" for word in words.values()):
        return "B"
    if "0" in words.values():
        return "0"
    cells = mask_of(cell for cell, word in words.items() if word == "B")
    if cells and flood(first_cell(cells).bit, cells) == cells:
        raise PuzzleError(
            f"the B at {first_cell(cells)} may be a blank or the name of a cross; "
            "letter the crosses in small letters, or write 0 for each blank"
        )
    return "B"


class Roles(Layer):
    """Each cell is blank, a centre, or on an arm. The answer is the edges, which the roles settle."""

    key = "crosses"

    def __init__(self, model: Model) -> None:
        super().__init__(model, "role", range(6), label=_LABELS.__getitem__, phrase=_role_words, answer=False)
        board = self.board
        self.rays = {(cell, way): board.ray(cell, way) for cell in board.cells for way in DIRECTIONS}
        self.inland = cells_in(board.all & ~board.border)
        """The cells that have four neighbours, as a centre must."""
        self.lengths = {(cell, way): self._length(model, cell, way) for cell in self.inland for way in DIRECTIONS}
        """The length of each arm of the cross centred here, or 0 if there is none."""
        self.edges: dict[tuple[Cell, int], Var] = {}
        for cell in board.cells:
            for way in (RIGHT, DOWN):
                other = cell.step(way)
                if other in board:
                    self.edges[cell, way] = self.edges[other, -way] = self._edge(model, cell, other)
        model.answers.append(self)

    def _length(self, model: Model, centre: Cell, way: int) -> Var:
        def words(fact: Fact) -> str:
            arm = f"the {SIDE[way]} arm of a cross at {centre}"
            longest = fact.values.bit_length() - 1
            if fact.values == span(0, longest):
                return f"{arm} has at most {count(max(longest, 0), 'cell')}"
            return f"{arm} has length {listed(bits(fact.values), 'or')}"

        lengths = span(0, len(self.rays[centre, way]))
        return model.variable(f"arm {centre} {WAY[way]}", lengths, phrase=words, cells=centre.bit, supposed=False)

    def _edge(self, model: Model, cell: Cell, other: Cell) -> Var:
        return model.variable(
            f"edge {cell} {other}",
            mask_of((WALL, JOINED)),
            noun=f"the edge between {cell} and {other}",
            label=("wall", "joined").__getitem__,
            phrase=lambda fact: f"{cell} and {other} are {'' if fact.values >> JOINED else 'not '}in one cross",
            cells=cell.bit | other.bit,
            answer=True,
            supposed=False,
        )

    def on_arm(self, cells: Iterable[Cell], way: int) -> list[Fact]:
        """These cells are on an arm that points this way, and so each is joined to the cell behind it."""
        facts = []
        for cell in cells:
            facts += [self[cell].is_(ARM[way]), self.edges[cell, -way].is_(JOINED)]
        return facts

    def arm(self, state: State, centre: Cell, way: int) -> Cells:
        """The run of cells beyond a centre that are known to be on its arm."""
        cells, known = 0, state.known(self, ARM[way])
        for cell in self.rays[centre, way]:
            if not known & cell.bit:
                break
            cells |= cell.bit
        return cells

    def cross(self, state: State, centre: Cell) -> Cells:
        return centre.bit | sum(self.arm(state, centre, way) for way in DIRECTIONS)

    def crosses(self, state: State) -> dict[Cell, Cells]:
        """What is known of each cross, by its centre."""
        return state.memo(Roles._crosses, self)

    def _crosses(self, state: State) -> dict[Cell, Cells]:
        return {centre: self.cross(state, centre) for centre in cells_in(state.known(self, CENTRE))}

    def area(self, state: State, cell: Cell) -> int:
        """The area of the cell's cross in a finished state, or 0 for a blank."""
        return sum(cross.bit_count() for cross in self.crosses(state).values() if cross & cell.bit)

    def write(self, state: State) -> Json:
        ordered = sorted(self.crosses(state).values(), key=first_cell)
        numbers = {cell: number for number, cross in enumerate(ordered, 1) for cell in cells_in(cross)}
        return as_rows(self.board, lambda cell: numbers.get(cell, 0))

    def read(self, value: Json) -> Iterator[Fact]:
        """A word that is no blank names a cross, and crosses that do not touch may share one."""
        words = {cell: str(entry) for cell, entry in filled_cells(self.board, value)}
        groups: dict[str, Cells] = defaultdict(int)
        blank_word = _blank_word(words)
        for cell, word in words.items():
            blank = word in ("0", blank_word)
            groups[word] |= 0 if blank else cell.bit
            yield self[cell].is_(BLANK) if blank else self[cell].is_not(BLANK)
            for way in (RIGHT, DOWN):
                if cell.step(way) in words:
                    yield self.edges[cell, way].is_(WALL if blank or words[cell.step(way)] != word else JOINED)
        for cell, word in words.items():
            yield from self._roles_around(cell, flood(cell.bit, groups[word]))
            if groups[word] & cell.bit:
                yield from self._arm_at(cell, groups[word], mask_of(words) & ~groups[word])

    def _arm_at(self, cell: Cell, own: Cells, others: Cells) -> list[Fact]:
        """A cell of a cross that cannot be its centre, and has only one way to lead back to one, is on that arm."""
        room = [way for way in DIRECTIONS if cell + way in self.board and not others & cell.step(way).bit]
        if len(room) == len(DIRECTIONS):
            return []
        joined = {way for way in room if own & cell.step(way).bit}
        centres = mask_of(self.inland) & ~others
        ways_back = [way for way in room if joined <= {way, -way} and mask_of(self.rays[cell, way]) & centres]
        return self.on_arm([cell], -ways_back[0]) if len(ways_back) == 1 else []

    def _roles_around(self, cell: Cell, group: Cells) -> Iterator[Fact]:
        """A cell that is joined both along its row and along its column is a centre."""
        joined = {way for way in DIRECTIONS if group & cell.step(way).bit}
        if joined & {UP, DOWN} and joined & {LEFT, RIGHT}:
            yield self[cell].is_(CENTRE)
            for way in joined:
                in_line = group & mask_of(self.rays[cell, way])
                arm = flood(cell.bit, in_line) ^ cell.bit
                yield from self.are(arm, ARM[way])

    def draw(self, state: State) -> Iterable[Shape]:
        crosses = self.crosses(state)
        hues = {cell: hue for centre, hue in hues_for(crosses).items() for cell in cells_in(crosses[centre])}
        roles = {cell: state.value(self[cell]) for cell in self.board.cells if is_single(state[self[cell]])}
        numbered = union(clue.where for clue in state.model.conditions)
        for cell, role in roles.items():
            # Beside a number, the stroke of an arm would read as a minus sign or a 1.
            mark = "" if numbered & cell.bit else _MARKS[role]
            yield Shade(cell, "grey" if role == BLANK else hues.get(cell, "white"), mark, _MEANINGS.get(mark, ""))
            if role == CENTRE:
                yield Token((cell,), size=0.75, mark=_MARKS[CENTRE], meaning="centre")
        for (cell, way), edge in self.edges.items():
            if way in (RIGHT, DOWN):
                other = cell.step(way)
                # A blank, and the side of an arm, has a wall whatever lies beyond it.
                walled = any(roles.get(end, CENTRE) not in (CENTRE, ARM[way], ARM[-way]) for end in (cell, other))
                if walled or state.knows(edge.is_(WALL)):
                    yield Edge(cell, other)
                elif state.knows(edge.is_(JOINED)):
                    yield Edge(cell, other, "joined")
