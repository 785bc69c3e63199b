"""What follows from letters: a letter and its places share their candidates, and so does a domino that repeats."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from deducer.basics.bits import bits, is_single, mask_of, union
from deducer.basics.board import Cell, Cells
from deducer.basics.words import are, listed, named, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.fact_words import told
from deducer.reasoning.lemmas import lemmas_among, with_those_behind
from deducer.reasoning.technique import technique
from deducer.rules.digits.layer import Digits
from deducer.rules.digits.pairs import web
from deducer.rules.sums.linear import linear_sums

from ...sums._open_sum import narrowing
from .._tables import TabledClue, tabled_clues
from ._lettering import BY_A_CLUE, BY_A_LETTER, Found, Letter, Lettering
from .equal_cells import Matches, matches

_MOST_ROUNDS = 10
_MOST_LEMMAS = 10
_A_FURTHER_LEMMA = 0.2


@technique(on=Letter, difficulty=2.0)
def same_letter(letter: Letter, state: State) -> Iterator[Deduction]:
    """Cells that are known to share a letter have the same candidates. A letter with a few places in a house keeps only
    the candidates of those.
    """
    own, *others = letter.variables
    offered = union(state[var] for var in others)
    for source, values, target in ((others, offered, own), ([own], state[own], others[0])):
        if state[target] & ~values and (target is own or len(others) == 1):
            gone = state[target] & ~values
            if len(source) == 1 and is_single(values):
                causes, effect = [source[0].within(values)], target.within(values)
                what = numbers(values)
            else:
                causes, effect = [var.without(gone) for var in source], target.without(gone)
                what = f"not {numbers(gone)}"
            text = f"As {are(union(var.cells for var in source), what)}, {target} is {what}."
            yield Deduction([effect], rules=[letter], facts=causes, text=text)


def _shows_something(found: Found) -> bool:
    state, digits = found.lettering.state, found.house.digits
    own, offered = state[digits[found.cell]], union(state[var] for var in digits.at(found.places))
    return own != offered if is_single(found.places) else bool(own & ~offered)


def _priced(deductions: Iterable[Deduction], first: float, model: Model) -> Iterator[Deduction]:
    """By the lemmas that lead up to each."""
    for deduction in deductions:
        lemmas = with_those_behind(lemmas_among(deduction.rules), model)
        if len(lemmas) <= _MOST_LEMMAS:
            deduction.difficulty = first + _A_FURTHER_LEMMA * max(len(lemmas) - 1, 0)
            yield deduction


def _shared_candidates(found: Iterable[Found], state: State) -> Iterator[Deduction]:
    for each in filter(_shows_something, found):
        yield from same_letter.find(each.lemma, state)


@technique(on=matches, difficulty=BY_A_CLUE, in_chains=False)
def hidden_match(matches: Matches, state: State) -> Iterator[Deduction]:
    """The digit of some equal cells is somewhere in every house. If a house has one cell left that can hold it, that
    cell equals them too, and keeps only their candidates.
    """
    lettering = Lettering(matches, state)
    found = lettering.look(letter for letter in lettering.letters if not is_single(letter))
    return _shared_candidates((each for each in found if is_single(each.places)), state)


class Letters:
    """A grid with dots, lines or sums. In a classic sudoku, the chains that it is rated by do this work."""

    def __init__(self, model: Model) -> None:
        self.matches = model.view(Matches)
        self.variables = self.matches.variables
        self.dominoes: dict[Cells, list[TabledClue]] = defaultdict(list)
        for clue in model.view(tabled_clues):
            if len(clue.variables) == clue.cells.bit_count() == 2:
                self.dominoes[clue.cells].append(clue)

    def rounds(self, state: State) -> list[list[Found]]:
        """What each look over the grid finds, given the last. It ends at one that changes a candidate."""
        rounds: list[list[Found]] = []
        unused: list[Found] = []
        before, lettering = None, Lettering(self.matches, state)
        while len(rounds) < _MOST_ROUNDS:
            found = list(lettering.look(lettering.letters, before))
            rounds.append(found)
            if any(map(_shows_something, found)):
                break
            # Copies are plainer to follow than a letter that has several places, so those wait.
            unused += (each for each in found if not is_single(each.places))
            following = lettering.with_copies(found) or lettering.with_pointing(unused)
            if not following:
                break
            before, lettering = lettering, following
        return rounds

    def lemmas(self, state: State) -> Iterator[Letter]:
        """The cells that are equal at first sight, so that a what-if can fill them in together.

        Those that take further lemmas lead a what-if into many small gains, each with a long preamble.
        """
        first, *_ = state.memo(Letters.rounds, self)
        return (each.lemma for each in first if is_single(each.places))


def _letters(model: Model) -> list[Letters]:
    return [model.view(Letters)] if web(model) or linear_sums(model) else []


@technique(on=_letters, difficulty=BY_A_LETTER)
def hidden_copy(letters: Letters, state: State) -> Iterator[Deduction]:
    """Give a cell's digit a letter, and look for that letter in another house. If just one cell there can hold it,
    that cell is a copy, and the letter rules out more. Go on until a letter and its places differ in their candidates.
    """
    last = state.memo(Letters.rounds, letters)[-1]
    return _priced(_shared_candidates(last, state), BY_A_LETTER, state.model)


@technique(on=_letters, difficulty=5.5)
def repeated_domino(letters: Letters, state: State) -> Iterator[Deduction]:
    """If the digits of two cells that see each other have only the same two places in some house, those places hold
    the same pair. So it must suit the candidates and the clues of both.
    """
    by_places: dict[Cells, dict[Cell, Found]] = defaultdict(dict)
    for found in state.memo(Letters.rounds, letters):
        for each in found:
            if each.places.bit_count() == 2:
                by_places[each.places].setdefault(each.cell, each)
    for alike in by_places.values():
        for one, other in combinations(alike.values(), 2):
            if letters.matches.grid.peers[one.cell] & other.cell.bit:
                yield from _priced(_repeated(letters, one, other, state), BY_A_LETTER, state.model)


def _fillings(cells: Cells, clues: Sequence[TabledClue], digits: Digits, state: State) -> set[tuple[int, ...]]:
    """Of two cells that see each other, in reading order."""
    variables = digits.at(cells)
    fillings = {pair for pair in product(*map(state.candidates, variables)) if pair[0] != pair[1]}
    for clue in clues:
        order = 1 if list(clue.variables) == variables else -1
        fillings &= {filling[::order] for filling in clue.fillings(clue.candidates(state))}
    return fillings


def _repeated(letters: Letters, one: Found, other: Found, state: State) -> Iterator[Deduction]:
    grid = letters.matches.grid
    dominoes = one.cell.bit | other.cell.bit, one.places
    clues = [letters.dominoes.get(cells, []) for cells in dominoes]
    here, there = (_fillings(cells, own, grid.digits, state) for cells, own in zip(dominoes, clues, strict=True))
    pairs = set(map(mask_of, here)) & set(map(mask_of, there))
    if not pairs:
        return
    conclusions = []
    for cells, fillings in zip(dominoes, (here, there), strict=True):
        left = [filling for filling in fillings if mask_of(filling) in pairs]
        conclusions += narrowing(state, grid.digits.at(cells), [mask_of(column) for column in zip(*left, strict=True)])
    if not conclusions or len(pairs) > MOST_CASES:
        return
    every_clue = [clue for own in clues for clue in own]
    given = listed(["their candidates", *dict.fromkeys(map(str, every_clue))])
    allowed = listed(sorted("-".join(map(str, bits(pair))) for pair in pairs), "or")
    yield Deduction(
        conclusions,
        rules=[
            one.lemma,
            other.lemma,
            grid.sight(one.cell, other.cell),
            *(rule for clue in every_clue for rule in clue.rules),
        ],
        facts=map(state.fact, grid.digits.at(union(dominoes))),
        text=(
            f"So {named(dominoes[1])} hold the same pair as {named(dominoes[0])}. "
            f"By {given}, it is {allowed}. So {told(conclusions, state)}."
        ),
    )
