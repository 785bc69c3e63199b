"""The puzzle that a link's figures and text stand for: the one reading of them that proves itself.

The answer only confirms a reading. It is never passed to a solve.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from deducer.kit import Puzzle, PuzzleError
from deducer.kit.formats import OutOfTime, Reading, key_name
from deducer.kit.solving import Clock, OutOfBudget, time_left
from deducer.kit.words import listed

from ..fpuzzles_rules import Entry
from .choosing import NOTHING, Chooser, Plan
from .figures import Figures, Kind, split
from .guesses import NO_SOLUTION, Guess, Judge, quoted, refusal
from .meanings import KEYS, MEANINGS, UNDRAWN
from .phrases import is_hinted
from .statements import told_in

YES = "yes"


def _add(keys: Entry, data: Entry) -> None:
    for key, clues in keys.items():
        if isinstance(clues, list):
            known = data.get(key, [])
            clues = [*known, *(clue for clue in clues if clue not in known)]
        elif key in data:
            raise PuzzleError(f"it has two sets of clues at the {key}")
        data[key] = clues


def _size(data: Entry) -> int:
    return len(data["grid"].strip().splitlines())


def tells_more(data: Entry) -> bool:
    """The text may state a rule that the keys do not hold."""
    told = told_in(data.get("rules", ""), _size(data))
    names = (name for statement in told.statements for name in statement.names)
    return bool(told.unread) or any(KEYS.get(name, name) not in data for name in names)


class _UnsettledError(PuzzleError):
    def __init__(self, kinds: list[Kind]) -> None:
        super().__init__(f"the meaning of its {listed(kinds)} is not settled")
        self.kinds = kinds


def _refuse_unsettled(unsettled: list[Kind], unread: list[str], reading: Reading) -> None:
    cause = f", perhaps since we do not understand {quoted(unread[0])}" if unread else ""
    for key in dict.fromkeys(kind.key for kind in unsettled):
        kinds = [kind for kind in unsettled if kind.key == key]
        example = next((meaning.name for meaning in MEANINGS if meaning.form == kinds[0].form), NOTHING)
        reading.refuse(
            key,
            f"{key!r} is a drawing with no rule behind it, and the link's text and answer do not settle the meaning of "
            f'its {listed(kinds)}{cause} (say it, as in --read "{kinds[0]}={example}")',
        )
        cause = ""


class _Interpreter:
    """Keeps apart what the user asked for and what is guessed, which must prove itself."""

    def __init__(self, figures: Figures, data: Entry, reading: Reading, *, is_published: bool, has_keys: bool) -> None:
        self.data, self.reading, self.is_published, self.has_keys = data, reading, is_published, has_keys
        self.told = told_in(data.get("rules", ""), _size(data))
        self.judge = Judge(data, Clock(time_left()))
        wishes = {subject: reading.meaning_of(subject) for subject in (*map(str, figures), *UNDRAWN)}
        self.wishes = {subject: wish for subject, wish in wishes.items() if wish}
        self.digits: list[Guess] = []

    def account_for_digits(self) -> None:
        """For a format that does not state them."""
        digits = self.data["digits"]
        self.digits = [Guess("digits", f"{digits[0]}-{digits[-1]}")]
        if self.reading.meaning_of("digits") == key_name(self.digits[0].meaning):
            self.wishes["digits"] = self.digits[0].meaning

    def undrawn_rules(self, data: Entry) -> Iterator[str]:
        marks = {key: data[key] for key in ("white_dots", "black_dots", "xv") if key in data}
        stated = {name for statement in self.told.statements for name in statement.names}
        for key in UNDRAWN:
            if key in self.wishes:
                if self.wishes[key] != YES:
                    raise PuzzleError(f'{key} is a rule: pass --read "{key}={YES}", or --ignore {key}')
                yield key
            elif key not in data and not (key in ("all_x", "all_v") and "all_xv" in data):
                is_told = key in stated or (self.judge.has_answer and is_hinted(key, self.told.words))
                if is_told and not self.reading.ignores(key) and self.judge.allows(marks | {key: True}):
                    yield key

    def built(self, plan: Plan, keys: list[Entry]) -> tuple[Puzzle, list[Guess]]:
        """With its notes, and what in it is guessed."""
        data = dict(self.data)
        for entry in keys:
            _add(entry, data)
        undrawn = list(self.undrawn_rules(data))
        data |= dict.fromkeys(undrawn, True)
        every = [*self.digits, *(choice.guess for choice in plan.choices), *(Guess(key, YES) for key in undrawn)]
        asked = [guess for guess in every if guess.subject in self.wishes]
        guesses = [guess for guess in every if guess not in asked]
        reading = copy(self.reading)
        reading.notes = [*reading.notes, *self.notes(asked, guesses)]
        return reading.puzzle(data), guesses

    def notes(self, asked: list[Guess], guesses: list[Guess]) -> Iterator[str]:
        if asked:
            yield f"Read, as asked: {'; '.join(map(str, asked))}."
        if guesses:
            source = "the setter's text" if self.told.words else "the look of the drawings, since there is no text"
            proof = "kept by the link's answer" if self.judge.has_answer else "the only reading with one solution"
            yield f"Assumed from {source}, and {proof}: {'; '.join(map(str, guesses))}."
        if self.told.unread and (guesses or self.is_published) and not asked:
            yield f"Not understood, and not needed for its one solution: {quoted(' '.join(self.told.unread))}"

    def doubt_of_text(self, plan: Plan, guesses: list[Guess]) -> str:
        """With no answer, and no keys for its rules, only the text can show that none is missing."""
        if self.judge.has_answer or (self.has_keys and not guesses):
            return ""
        if self.told.unread:
            return f"the sentence {quoted(self.told.unread[0])} is left over"
        return f"nothing is drawn for the {listed(plan.undrawn)} of its text" if plan.undrawn else ""

    def tried(self, plan: Plan) -> tuple[Puzzle, list[Guess], str]:
        """Pieces of line are put together in the likeliest way that leaves a solution."""
        failed = []
        for keys in plan.ways():
            puzzle, guesses = self.built(plan, keys)
            # To take a published text for no further rule is a guess too, unless the user has settled the reading.
            is_text_in_doubt = self.is_published and not self.wishes and not puzzle.ignored
            if not guesses and not is_text_in_doubt:
                return puzzle, guesses, ""
            try:
                doubt = self.doubt_of_text(plan, guesses) or self.judge.doubt_of(puzzle)
            except OutOfBudget:
                raise refusal("it is too hard to show that it has just one solution", puzzle, guesses) from None
            if doubt != NO_SOLUTION:
                return puzzle, guesses, doubt
            failed.append((puzzle, guesses, doubt))
        return failed[0]

    def proved(self, figures: Figures) -> list[tuple[Puzzle, list[Guess], str]]:
        """Each reading with its doubt, the sound ones first."""
        chooser = Chooser(figures, self.data, self.told, self.wishes, self.judge, is_published=self.is_published)
        plans = chooser.plans()
        if plans[0].unsettled:
            raise _UnsettledError(plans[0].unsettled)
        return sorted(map(self.tried, plans), key=lambda trial: bool(trial[2]))

    def puzzle(self, figures: Figures) -> Puzzle:
        """Lines of one colour have one meaning, unless no reading holds so."""
        try:
            return self.only_reading(figures)
        except PuzzleError:
            finer = split(figures, [kind for kind in figures if str(kind) not in self.wishes])
            if finer != figures and len(self.told.statements) > 1:
                with suppress(PuzzleError):
                    return self.only_reading(finer)
            raise

    def only_reading(self, figures: Figures) -> Puzzle:
        (puzzle, guesses, doubt), *others = self.proved(figures)
        if doubt:
            raise refusal(doubt, puzzle, guesses)
        for other, rival, rival_doubt in others:
            if not rival_doubt and other != puzzle:
                differing = "; ".join(str(guess) for guess in rival if guess not in guesses) or "other numbers"
                raise refusal(f"it has one solution, but so it has with {differing}", puzzle, guesses)
        return puzzle


def interpreted(figures: Figures, data: Entry, reading: Reading, *, is_published: bool, has_keys: bool) -> Puzzle:
    """The puzzle with the rules that its figures and text stand for. It is refused unless every guess is borne out.

    `has_keys` is for a format that has keys for its rules and its digits, and does not only draw them.
    """
    interpreter = _Interpreter(figures, data, reading, is_published=is_published, has_keys=has_keys)
    if "digits" in data and not has_keys:
        interpreter.account_for_digits()
    try:
        return interpreter.puzzle(figures)
    except _UnsettledError as error:
        _refuse_unsettled(error.kinds, interpreter.told.unread, reading)
        reading.puzzle(data)  # which refuses, and names all else that is refused too
        raise
    except OutOfTime:
        raise PuzzleError("the time ran out before its drawings and text were read; pass a longer --timeout") from None
