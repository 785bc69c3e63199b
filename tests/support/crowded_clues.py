"""Random clues for a 4x4 board that share cells, repeat, overlap or are always true, and what each of them says.

The meanings are taken from the manual, and use no code of the solver. A cell is a row and a column, from 1.
"""

import math
from collections import Counter
from functools import cache
from itertools import accumulate, combinations, groupby, pairwise, permutations, product
from typing import NamedTuple

SIZE = 4
NUMBERS = range(1, SIZE + 1)
CELLS = list(product(NUMBERS, NUMBERS))
WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
BOXES = {(row, col): (row - 1) // 2 * 2 + (col - 1) // 2 for row, col in CELLS}


class Answer(NamedTuple):
    digit: dict
    region: dict

    def read(self, cells):
        return [self.digit[cell] for cell in cells]


class Clue(NamedTuple):
    key: str
    item: object
    """As the file has it."""
    is_true: object
    """A test of an `Answer`."""


def names(cells):
    return " ".join(f"r{row}c{col}" for row, col in cells)


def ray(cell, way):
    cells = ((cell[0] + way[0] * steps, cell[1] + way[1] * steps) for steps in NUMBERS)
    return [cell for cell in cells if cell in BOXES]


def beside(cell):
    return [other for way in WAYS.values() for other in ray(cell, way)[:1]]


def touching(cell):
    return [other for other in CELLS if max(abs(other[0] - cell[0]), abs(other[1] - cell[1])) == 1]


def row_of(cell):
    return [(cell[0], col) for col in NUMBERS]


def column_of(cell):
    return [(row, cell[1]) for row in NUMBERS]


def distinct(items):
    return len(set(items)) == len(items)


VIEWS = {
    start: ray(start, way)
    for n in NUMBERS
    for start, way in (((0, n), (1, 0)), ((5, n), (-1, 0)), ((n, 0), (0, 1)), ((n, 5), (0, -1)))
}


@cache
def latin_squares():
    rows = list(permutations(NUMBERS))
    squares = [()]
    for _ in NUMBERS:
        squares = [(*top, row) for top in squares for row in rows if all(map(distinct, zip(*top, row, strict=True)))]
    return [dict(zip(CELLS, sum(square, ()), strict=True)) for square in squares]


def _tilings(left):
    if not left:
        yield []
        return
    shapes = {frozenset([min(left)])}
    for _ in range(SIZE - 1):
        shapes = {shape | {new} for shape in shapes for cell in shape for new in beside(cell) if new in left - shape}
    for shape in sorted(shapes, key=sorted):
        for rest in _tilings(left - shape):
            yield [shape, *rest]


def _fits(digit, region):
    return distinct([(region[cell], digit[cell]) for cell in CELLS])


@cache
def sudokus():
    return [Answer(digit, BOXES) for digit in latin_squares() if _fits(digit, BOXES)]


@cache
def chaos_constructions():
    tilings = _tilings(frozenset(CELLS))
    regions = [{cell: number for number, shape in enumerate(tiling) for cell in shape} for tiling in tilings]
    return [Answer(digit, region) for region in regions for digit in latin_squares() if _fits(digit, region)]


class Setter:
    """A method named after a key gives an item of that key and its test. Most start from one cell, so they crowd.

    Numbers are mostly those that `answer` has.
    """

    def __init__(self, chance, answer, steps=touching):
        self.chance, self.answer, self.steps = chance, answer, steps
        self.centre = chance.choice(CELLS)

    def clue(self, key):
        return Clue(key, *getattr(self, key)())

    def cell(self):
        return self.chance.choice([self.centre, self.centre, *touching(self.centre)[:3], self.chance.choice(CELLS)])

    def line(self, least=2, most=4, may_return=False):
        line, length = [self.cell()], self.chance.randint(least, most)
        while len(line) < length:
            onward = [cell for cell in self.steps(line[-1]) if may_return or cell not in line]
            line = [*line, self.chance.choice(onward)] if onward else [self.cell()]
        return line

    def line_or_loop(self):
        line = self.line(2, 6)
        closes = len(line) > 2 and line[0] in self.steps(line[-1]) and self.chance.random() < 0.7
        return [*line, line[0]] if closes else line

    def edge(self):
        cell = self.cell()
        return [cell, self.chance.choice(beside(cell))]

    def view(self):
        start = self.chance.choice([start for start, line in VIEWS.items() if self.cell() in line] or list(VIEWS))
        return names([start]), VIEWS[start]

    def number(self, worth, least=1):
        """A number, and the test that an answer is worth that."""
        number = max(least, worth(self.answer) + self.chance.choice([0, 0, 0, -1]))
        return number, lambda answer: worth(answer) == number

    def on_line(self, test, least=2, most=4, may_return=False):
        line = self.line(least, most, may_return)
        return names(line), lambda answer: test(answer.read(line))

    def on_edge(self, test):
        edge = self.edge()
        return names(edge), lambda answer: test(*answer.read(edge))

    def on_cell(self, test):
        cell = self.cell()
        return names([cell]), lambda answer: test(answer, cell)

    def extra_regions(self):
        return self.on_line(distinct)

    def cages(self):
        cells = self.line(1, 4)
        if self.chance.random() < 0.2:
            return {"cells": names(cells)}, lambda answer: distinct(answer.read(cells))
        total, adds_up = self.number(lambda answer: sum(answer.read(cells)))
        return {"cells": names(cells), "sum": total}, lambda answer: adds_up(answer) and distinct(answer.read(cells))

    def little_killers(self):
        start = (0, self.chance.randrange(SIZE))
        total, test = self.number(lambda answer: sum(answer.read(ray(start, (1, 1)))))
        return {"from": names([start]), "direction": "down-right", "sum": total}, test

    def products(self):
        cells = self.line(1, 3)
        total, test = self.number(lambda answer: math.prod(answer.read(cells)))
        return {"cells": names(cells), "product": total}, test

    def arrows(self):
        circle, *line = self.line(2, 3)
        item = {"circle": names([circle]), "line": names(line)}
        return item, lambda answer: answer.digit[circle] == sum(answer.read(line))

    def sandwiches(self):
        def between(answer):
            digits = answer.read(row_of(cell))
            first, last = sorted((digits.index(1), digits.index(SIZE)))
            return sum(digits[first + 1 : last])

        cell = self.cell()
        total, test = self.number(between, least=0)
        return {"line": f"r{cell[0]}", "sum": total}, test

    def skyscrapers(self):
        start, line = self.view()
        count, test = self.number(lambda answer: len(set(accumulate(answer.read(line), max))))
        return {"from": start, "count": count}, test

    def x_sums(self):
        start, line = self.view()
        total, test = self.number(lambda answer: sum(answer.read(line[: answer.digit[line[0]]])))
        return {"from": start, "sum": total}, test

    def full_ranks(self):
        def rank_of(answer):
            lines = sorted(map(answer.read, VIEWS.values()))
            return lines.index(answer.read(line)) + 1 if lines.count(answer.read(line)) == 1 else 0

        start, line = self.view()
        rank, test = self.number(rank_of)
        return {"from": start, "rank": rank}, test

    def double_arrows(self):
        return self.on_line(lambda digits: digits[0] + digits[-1] == sum(digits[1:-1]), 3, 5)

    def region_sum_lines(self):
        def test(answer):
            is_loop = line[0] == line[-1]
            cells = line[:-1] if is_loop else line
            sums = [sum(answer.read(stretch)) for _, stretch in groupby(cells, answer.region.get)]
            if is_loop and len(sums) > 1 and answer.region[cells[0]] == answer.region[cells[-1]]:
                sums = [sums[0] + sums[-1], *sums[1:-1]]
            return len(set(sums)) == 1

        line = self.line_or_loop()
        return names(line), test

    def zippers(self):
        def test(digits):
            half = len(digits) // 2
            middle = digits[half:-half]
            return len({*middle, *(digits[step] + digits[~step] for step in range(half))}) == 1

        return self.on_line(test, 3, 5)

    def sum_lines(self):
        def splits(digits):
            return sum(digits) % total == 0 and set(range(total, sum(digits), total)) <= set(accumulate(digits))

        def test(answer):
            digits = answer.read(dict.fromkeys(line))
            starts = range(len(digits)) if line[0] == line[-1] else [0]
            return any(splits(digits[start:] + digits[:start]) for start in starts)

        line, total = self.line_or_loop(), self.chance.randint(3, 6)
        return {"line": names(line), "sum": total}, test

    def equal_sums(self):
        groups = [self.line(1, 3) for _ in range(self.chance.choice([2, 2, 3]))]
        return list(map(names, groups)), lambda answer: len({sum(answer.read(cells)) for cells in groups}) == 1

    def thermometers(self):
        return self.on_line(lambda digits: all(a < b for a, b in pairwise(digits)), 2, 3)

    def slow_thermometers(self):
        return self.on_line(lambda digits: digits == sorted(digits))

    def palindromes(self):
        return self.on_line(lambda digits: digits == digits[::-1], 2, 5, may_return=True)

    def between_lines(self):
        return self.on_line(lambda d: all(min(d[0], d[-1]) < digit < max(d[0], d[-1]) for digit in d[1:-1]), 3)

    def renbans(self):
        return self.on_line(lambda digits: distinct(digits) and max(digits) - min(digits) < len(digits))

    def whispers(self):
        return self.on_line(lambda digits: all(abs(a - b) >= 2 for a, b in pairwise(digits)), may_return=True)

    def modular_lines(self):
        def test(digits):
            remainders = [digit % 3 for digit in digits]
            return all(distinct(remainders[start : start + 3]) for start in range(len(digits)))

        return self.on_line(test, 2, 5)

    def parity_lines(self):
        return self.on_line(lambda digits: all((a + b) % 2 for a, b in pairwise(digits)), may_return=True)

    def nabners(self):
        return self.on_line(lambda digits: all(abs(a - b) > 1 for a, b in combinations(digits, 2)), 2, 2)

    def lockout_lines(self):
        def test(digits):
            low, high = sorted((digits[0], digits[-1]))
            return high - low >= 1 and not any(low <= digit <= high for digit in digits[1:-1])

        line, is_true = self.on_line(test, 3)
        return {"line": line, "difference": 1}, is_true

    def white_dots(self):
        return self.on_edge(lambda a, b: abs(a - b) == 1)

    def black_dots(self):
        return self.on_edge(lambda a, b: max(a, b) == 2 * min(a, b))

    def xv(self):
        cells, test = self.on_edge(lambda a, b: a + b == 5)
        return {"cells": cells, "sum": 5}, test

    def inequalities(self):
        return self.on_edge(lambda a, b: a > b)

    def odd(self):
        return self.on_cell(lambda answer, cell: answer.digit[cell] % 2 == 1)

    def even(self):
        return self.on_cell(lambda answer, cell: answer.digit[cell] % 2 == 0)

    def minimum(self):
        """Always in one cell, since one beside another would say less."""
        cell = self.centre
        return names([cell]), lambda answer: answer.digit[cell] < min(answer.read(beside(cell)))

    def maximum(self):
        cell = self.centre
        return names([cell]), lambda answer: answer.digit[cell] > max(answer.read(beside(cell)))

    def candidates(self):
        digits = sorted(self.chance.sample(NUMBERS, self.chance.randint(1, SIZE)))
        cell, test = self.on_cell(lambda answer, cell: answer.digit[cell] in digits)
        return {"cell": cell, "digits": digits}, test

    def quadruples(self):
        row, col = (min(number, SIZE - 1) for number in self.cell())
        cells = list(product((row, row + 1), (col, col + 1)))
        digits = sorted(self.chance.choices(NUMBERS, k=self.chance.randint(1, 3)))
        return {"cells": names(cells), "digits": digits}, lambda answer: Counter(digits) <= Counter(answer.read(cells))

    def clones(self):
        cells, copy = self.line(2, 2), self.line(2, 2)
        if cells[0] == copy[0] or cells[1] == copy[1]:
            return self.clones()
        return {"cells": names(cells), "copy": names(copy)}, lambda answer: answer.read(cells) == answer.read(copy)

    def column_indexers(self):
        return self.on_cell(lambda answer, cell: answer.digit[cell[0], answer.digit[cell]] == cell[1])

    def row_indexers(self):
        return self.on_cell(lambda answer, cell: answer.digit[answer.digit[cell], cell[1]] == cell[0])

    def box_indexers(self):
        def test(answer, cell):
            box = [other for other in CELLS if BOXES[other] == BOXES[cell]]
            return answer.digit[box[answer.digit[cell] - 1]] == box.index(cell) + 1

        return self.on_cell(test)

    def counting_circles(self):
        return self.on_line(lambda digits: all(digits.count(digit) == digit for digit in digits), 1, 5)

    def region_arrows(self):
        def test(answer):
            seen = 1
            for way in ways:
                for other in ray(cell, WAYS[way]):
                    if answer.region[other] != answer.region[cell]:
                        break
                    seen += 1
            return answer.digit[cell] + offset == seen

        cell, offset = self.cell(), self.chance.choice([0, 0, 1])
        ways = self.chance.sample(list(WAYS), self.chance.choice([1, 2, 4, 4]))
        return {"cell": names([cell]), "directions": " ".join(ways), "offset": offset}, test

    def region_counts(self):
        def test(answer):
            others = [other for other in among if other != cell and answer.region[other] == answer.region[cell]]
            return answer.digit[cell] + offset == 1 + len(others)

        cell, offset = self.cell(), self.chance.choice([0, 0, 1])
        item = {"cell": names([cell]), "offset": offset}
        if self.chance.random() < 0.7:
            among = touching(cell)
            return item, test
        among = self.line()
        return item | {"among": names(among)}, test

    def one_region(self):
        line = self.line(2, 3)
        return names(line), lambda answer: len(set(map(answer.region.get, line))) == 1

    def several_regions(self):
        line = self.line(2, 5)
        return names(line), lambda answer: len(set(map(answer.region.get, line))) > 1

    def walls(self):
        one, other = self.edge()
        return names([one, other]), lambda answer: answer.region[one] != answer.region[other]
