"""Random puzzles with sums, planted on a full sudoku so that each has a known solution."""

from support import make

from deducer.basics.bits import bits
from deducer.basics.board import Board, beside, cells_in
from deducer.rules.digits.houses import BOX_SHAPES
from deducer.rules.digits.layer import Digits


def full_grid(size, chance):
    high, wide = BOX_SHAPES[size]

    def order(band):
        bands = chance.sample(range(0, size, band), size // band)
        return [start + line for start in bands for line in chance.sample(range(band), band)]

    rows, cols, names = order(high), order(wide), chance.sample(range(1, size + 1), size)
    return {
        cell: names[(wide * (rows[cell.row - 1] % high) + rows[cell.row - 1] // high + cols[cell.col - 1]) % size]
        for cell in Board(size, size).cells
    }


def _group(room, solution, chance, most, total=99):
    """Touching cells with no repeat, grown until there are `most` or they reach the total."""
    area, held = 0, []
    while len(held) < most and sum(held) < total:
        cells = [cell for cell in cells_in(beside(area) & room if area else room) if solution[cell] not in held]
        if not cells:
            break
        area |= (cell := chance.choice(cells)).bit
        held.append(solution[cell])
    return area, sum(held)


def _rows(size, entry):
    return "/".join(" ".join(str(entry(cell)) for cell in Board(size, size).row(row + 1)) for row in range(size))


def killer(size, chance):
    """Cages over most of the board, and a little killer across them."""
    solution, free, cages = full_grid(size, chance), Board(size, size).all, []
    while free.bit_count() > size // 2:
        area, total = _group(free, solution, chance, chance.randint(2, 4))
        free ^= area
        cages.append({"cells": " ".join(map(str, cells_in(area))), "sum": total})
    col = chance.randint(3, size)
    total = sum(digit for cell, digit in solution.items() if cell.row + cell.col == col + 1)
    little = [{"from": f"r0c{col + 1}", "direction": "down-left", "sum": total}]
    return make("sudoku", _rows(size, lambda cell: "."), cages=cages, little_killers=little), solution


def colors_war(size, chance, givens=0):
    board, solution, owner = Board(size, size), full_grid(size, chance), {}
    sums = dict(zip("RBG", chance.sample(range(size - 1, 2 * size + 1), 3), strict=True))
    for color in "RBG" * 4 * size:
        own = sum(cell.bit for cell in owner if owner[cell] == color)
        area, total = _group(
            board.all & ~sum(cell.bit for cell in owner) & ~beside(own), solution, chance, 4, sums[color]
        )
        if total == sums[color]:
            owner |= dict.fromkeys(cells_in(area), color)
    battles, colors = [], sorted(set(owner.values()))
    lines = [f"{way}{number + 1}" for way in "rc" for number in range(size)]
    fought_over = chance.sample(lines, size) if len(colors) > 1 else []
    for line in fought_over:
        (less, loser), (more, winner) = sorted(
            (sum(solution[cell] for cell in board.line(line) if owner.get(cell) == color), color)
            for color in chance.sample(colors, 2)
        )
        battles.append({"line": line, "winner": winner, "loser": loser, "margin": more - less})
    shown = chance.sample(board.cells, givens)
    grid = _rows(size, lambda cell: solution[cell] if cell in shown else ".")
    painted = _rows(size, lambda cell: owner.get(cell, ".")).replace("/", "\n")
    return make("colors-war", grid, colors=painted, battles=battles), solution


def pencilled(puzzle, solution, chance, *, wrong=0):
    """A position part of the way through: some digits placed and some candidates gone, `wrong` of them true ones."""
    model = puzzle.model
    digits, state, rate = model.layer(Digits), model.start, chance.uniform(0.1, 0.6)
    for cell in chance.sample(model.board.cells, chance.randint(0, digits.size)):
        state = state.after([digits[cell].is_(solution[cell])])[0]
    truths = {digits[cell]: digit for cell, digit in solution.items()}
    for rule in model.rules:
        if getattr(total := getattr(rule, "total", None), "full", None):
            truths[total] = sum(solution[cell] for cell in rule.cells)
    for var in chance.sample(sorted(truths), wrong):
        truths[var] = chance.choice(bits(state[var]))
    for var, truth in truths.items():
        for value in bits(state[var]):
            if value != truth and chance.random() < (rate if var.slot or abs(value - truth) < 3 else 0.95):
                state = state.after([var.is_not(value)])[0]
    return state
