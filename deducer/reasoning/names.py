"""The short names that a walkthrough has given so far: numbers for its lemmas, and letters for its totals."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from deducer.basics.words import capital, listed
from deducer.model.rule import Rule
from deducer.model.variables import Var


class Names(NamedTuple):
    """A technique writes each thing out in full, so that its sentence can stand alone. These then shorten it."""

    numbers: Mapping[Rule, str] = {}
    letters: Mapping[Var, str] = {}
    new_letters: tuple[Var, ...] = ()
    """The totals that get their letters in this very step."""

    def of(self, rule: Rule) -> str:
        return self.numbers.get(rule) or rule.name

    def introduction(self, totals: Iterable[Var]) -> str:
        """`Call Red's sum R and Blue's sum B.`"""
        calls = [f"{total} {self.letters[total]}" for total in totals]
        return f"Call {listed(calls)}." if calls else ""

    def letters_in(self, text: str) -> list[Var]:
        """The totals that a text calls by their letters."""
        used = set(re.findall(r"(?<![A-Za-z])[A-Z]\d*(?![\w'-])", text))
        return [total for total, letter in self.letters.items() if letter in used]

    def in_text(self, text: str, rules: Iterable[Rule] = ()) -> str:
        """With the letters, and with the numbers of some rules."""
        for rule in rules:
            if rule in self.numbers:
                text = _renamed(text, rule.name, self.numbers[rule])
        for total in sorted(self.letters, key=lambda total: -len(total.noun)):  # one noun may lie within another
            letter = self.letters[total]
            text = _renamed(text, total.noun, letter)
            text = re.sub(rf"(?<=\d) x {re.escape(letter)}(?![\w'])", letter, text)
        return text


def _renamed(text: str, name: str, short: str) -> str:
    if name[1:] not in text:
        return text
    either_case = f"{re.escape(name)}|{re.escape(capital(name))}"
    return re.sub(rf"(?<!\w)(?:{either_case})(?!\w)", short, text)
