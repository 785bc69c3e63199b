"""The table of phrases, as patterns."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deducer.kit import Json

TABLE = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"(?:[0-9]{{1,2}}|{'|'.join(_NUMBERS)})"
_FEW_WORDS = r".{0,60}?\b"


def _expanded(phrase: str, size: int) -> str:
    def term(name: re.Match[str]) -> str:
        return str(size) if name[1] == "n" else f"(?:{_expanded(TABLE['terms'][name[1]], size)})"

    return re.sub(r"\{([a-z_]+)\}", term, phrase.replace("\n", ""))


@cache
def pattern(phrase: str, size: int = 0) -> re.Pattern[str]:
    """Its groups are the numbers at each `#`."""
    source = re.sub(r"\((?!\?)", "(?:", _expanded(phrase, size))
    source = source.replace("#", f"({_NUMBER})").replace("~", _FEW_WORDS)
    return re.compile(rf"\b(?:{source})(?:\b|(?<= ))")


def numbers_at(phrase: str, text: str, size: int = 0) -> set[int]:
    words = (word for found in pattern(phrase, size).finditer(text) for word in found.groups() if word)
    return {int(word) if word.isdigit() else _NUMBERS.index(word) + 2 for word in words}


def _alternatives(phrase: str) -> Iterator[str]:
    """The parts between the outermost bars."""
    depth = start = 0
    for place, sign in enumerate(phrase):
        depth += {"(": 1, ")": -1}.get(sign, 0)
        if sign == "|" and not depth:
            yield phrase[start:place]
            start = place + 1
    yield phrase[start:]


class Phrases(NamedTuple):
    """How one rule is told. The table says what each part is."""

    name: str = ""
    says: tuple[str, ...] = ()
    unless: str = ""
    where: str = ""
    denied_by: str = ""
    uses: tuple[str, ...] = ()
    hint: str = ""
    usual: tuple[str, ...] = ()
    colour: str = ""
    number: int | None = None
    numbers: str = ""
    may_be_more: bool = False

    def is_stated(self, clause: str, text: str, size: int) -> bool:
        if not any(all(pattern(part, size).search(clause) for part in way.split(" & ")) for way in self.says):
            return False
        if self.unless and pattern(self.unless, size).search(clause):
            return False
        return not self.where or bool(pattern(self.where, size).search(text))


def _phrases(entry: dict[str, Json]) -> Phrases:
    uses = tuple(filter(None, _alternatives(entry.get("uses", "").replace("\n", ""))))
    lists: dict[str, Json] = {"uses": uses, "says": tuple(entry["says"]), "usual": tuple(entry.get("usual", ()))}
    return Phrases(**entry | lists)


RULES = [_phrases(entry) for entry in TABLE["rule"]]


def is_hinted(name: str, text: str) -> bool:
    return any(pattern(rule.hint).search(text) for rule in RULES if rule.name == name and rule.hint)


def numbers_for(name: str, text: str) -> list[int]:
    """Any in the whole text that may be this rule's, from the highest."""
    phrases = (rule.numbers for rule in RULES if rule.name == name and rule.numbers)
    return sorted({number for phrase in phrases for number in numbers_at(phrase, text)}, reverse=True)


def is_usual(name: str, *looks: str) -> bool:
    return any(look in rule.usual for rule in RULES if rule.name == name for look in looks)


def words_for(colour: str, *, loosely: bool = False) -> set[str]:
    return set(TABLE["colours"][colour][loosely].split("|")) if colour else set()
