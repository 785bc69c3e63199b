"""What a setter's text states, clause by clause, and what is left of it that may state something else."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from .phrases import RULES, TABLE, Phrases, numbers_at, pattern

_PLAIN = frozenset(TABLE["plain"].split())
_LONG_WORDS, _ONE_SLIP = TABLE["long_words"].split(), 0.87
_COLOURS = frozenset(word for names in TABLE["colours"].values() for word in "|".join(names).split("|"))
_LONGEST_SENTENCE, _LONGEST_TEXT, _LONGEST_HEADING, _LONGEST_ASIDE = 500, 6000, 5, 2
_JOINTS = re.compile(r";|,|\(|\)| - |\b(?:and|while|whereas|but)\b")


class Statement(NamedTuple):
    """That some figures have these meanings, all at once, or that a rule with no drawing holds."""

    names: tuple[str, ...]
    colours: frozenset[str] = frozenset()
    numbers: frozenset[int] = frozenset()
    usual_number: int | None = None


class Told(NamedTuple):
    words: str
    """The whole text, as the patterns see it."""
    sentences: list[str]
    statements: list[Statement]
    unread: list[str]
    """The sentences that may state a rule, and are not understood to the last word."""


def _spelt(word: str) -> str:
    alike = (known for known in _LONG_WORDS if known[0] == word[0] and abs(len(known) - len(word)) < 2)
    for known in get_close_matches(word, alike, 1, _ONE_SLIP):
        if not word.startswith(known[:-1]):  # another ending is no slip
            return str(known)
    return str(TABLE["misspelt"].get(word, word))


def _words(text: str) -> str:
    text = re.sub(r"n['\u2019]t\b", " not", text.lower().replace("\u00d7", "x")).replace("ca not", "cannot")
    text = re.sub(r"(?<=\d) ?x ?(?=\d)", "x", text.replace("can not", "cannot").replace("&", " and "))
    text = re.sub(r"(?<!\d)[:/]|[:/](?! ?\d)|[^\w:/<>=+*%\u2260-\u2265]", " ", text)
    return " ".join(map(_spelt, text.split()))


def _sentences(text: str) -> Iterator[str]:
    text = unicodedata.normalize("NFKC", text).replace("\\n", "\n")
    text = re.sub(r"(?i)\b(i\.e|e\.g|n\.b)\b\.?", lambda short: short[1].replace(".", ""), text)
    text = re.sub(rf"(?i)\({pattern(TABLE['example']).pattern}[^()]*\)", "", text)
    text = re.sub(r"(?i)</?(?:br|p|b|i|u|em|strong) ?/?>|https?://\S+", "\n", text)
    text = re.sub(r"(?m)^[^\w\n(]*(?:\d{1,2}[.)]+\s)?", "", text)  # bullets
    text = re.sub(r":[ \t]?\n+", ": ", text)
    for sentence in re.split(r"\n|(?<=[.!?])\s|(?<=[.!?][)\"])\s|(?<=[a-z]\.)(?=[A-Z])", text):
        if re.search(r"[^\W\d]", sentence):
            yield sentence.strip()


class _Reader:
    def __init__(self, text: str, size: int) -> None:
        self.size, self.words = size, _words(text.replace("\\n", "\n"))
        self.statements: list[Statement] = []
        self.topic: list[Phrases] = []
        """The rules that were stated last, of which the next clause may say more."""

    def stated(self, clause: str) -> list[Phrases]:
        rules = [rule for rule in RULES if rule.is_stated(clause, self.words, self.size)]
        return [rule for rule in rules if not rule.may_be_more] or rules

    def left_over(self, clause: str, rules: list[Phrases]) -> list[str]:
        phrases = {TABLE["plain_phrases"], *(phrase for rule in rules for phrase in rule.uses)}
        spans = [found.span() for phrase in phrases for found in pattern(phrase, self.size).finditer(clause)]
        words = re.finditer(r"\S+", clause)
        bare = (
            word[0] for word in words if not any(start <= word.start() and word.end() <= end for start, end in spans)
        )
        return [word for word in bare if word not in _PLAIN and word not in _COLOURS]

    def clauses(self, sentence: str) -> list[str]:
        """A sentence is cut where each side states a rule of its own, so that each keeps its own colours."""
        for joint in _JOINTS.finditer(sentence):
            first, rest = _words(sentence[: joint.start()]), _words(sentence[joint.end() :])
            rules = self.stated(first)
            if not rules or self.left_over(first, rules) or pattern(TABLE["at_once"]).search(first):
                continue
            others = {rule.name for rule in self.stated(rest)}
            are_coloured = all(_COLOURS.intersection(side.split()) for side in (first, rest))
            if others - {rule.name for rule in rules} or (others and are_coloured):
                return [first, *self.clauses(sentence[joint.end() :])]
        return [_words(sentence)]

    def without_heading(self, sentence: str) -> str:
        """A heading that names no rule, or not the very one that follows, is only a name for it."""
        heading, _, rest = re.sub(r"\s[-\u2013\u2014]\s", ": ", sentence, count=1).partition(": ")
        is_short = len(heading.split()) <= _LONGEST_HEADING
        is_kept = pattern(TABLE["weighty"]).search(_words(heading))
        return rest if is_short and not is_kept and self.stated(_words(rest)) else sentence

    def read(self, sentence: str) -> bool:
        example = pattern(TABLE["example"]).pattern
        if self.topic and re.match(example, _words(sentence)):
            return True
        sentence = re.sub(rf"(?i)(?:,|\(| -) ?{example}.*", "", sentence)
        for wording in dict.fromkeys([sentence, self.without_heading(sentence)]):
            before = self.topic, list(self.statements)
            if all(map(self.read_clause, self.clauses(wording))):
                return True
            self.topic, self.statements = before
        return self.is_chat(_words(sentence))

    def is_chat(self, words: str) -> bool:
        """A greeting, a dedication or a bare heading. Words that we cannot place at all may be another language's."""
        if self.stated(words) or pattern(TABLE["telling"]).search(words) or not words.isascii():
            return False
        return len(words.split()) <= _LONGEST_ASIDE or bool(pattern(TABLE["friendly"]).search(words))

    def read_clause(self, clause: str) -> bool:
        if any(rule.denied_by and pattern(rule.denied_by).search(clause) for rule in self.topic):
            return False
        rules = self.stated(clause)
        colours = _COLOURS.intersection(clause.split())
        if not rules or self.left_over(clause, rules):
            return self.read_more(clause, colours)
        if all(rule.may_be_more for rule in rules) and self.read_more(clause, colours):
            return True
        named = [rule for rule in rules if rule.name]
        plain = [rule for rule in named if not rule.colour]
        names = {rule.name for rule in plain}
        are_paired = any(names <= set(pair) for pair in TABLE["told_together"])
        if len(names) > 1 and not are_paired and not pattern(TABLE["at_once"]).search(clause):
            return False  # it may tie one rule to another
        if named or not self.topic:
            self.topic = rules
        self.statements += [self.statement([rule], clause, frozenset([rule.colour])) for rule in named if rule.colour]
        if plain:
            self.statements.append(self.statement(plain, clause, colours))
        return True

    def read_more(self, clause: str, colours: frozenset[str]) -> bool:
        """A clause that only says the last rule again, or the rest of it."""
        if self.left_over(clause, self.topic) or not pattern(TABLE["continues"], self.size).search(clause):
            return False
        if any(rule.unless and pattern(rule.unless, self.size).search(clause) for rule in self.topic):
            return False
        if not any(rule.name for rule in self.topic):
            return not colours
        last = self.statements[-1]
        more = self.statement(self.topic, clause, colours)
        if last.colours and not colours <= last.colours:
            return False
        self.statements[-1] = last._replace(colours=last.colours | colours, numbers=last.numbers | more.numbers)
        return True

    def statement(self, rules: list[Phrases], clause: str, colours: frozenset[str]) -> Statement:
        phrases = (phrase for rule in rules for phrase in rule.uses)
        numbers = frozenset(number for phrase in phrases for number in numbers_at(phrase, clause, self.size))
        usual = next((rule.number for rule in rules if rule.number), None)
        return Statement(tuple(dict.fromkeys(rule.name for rule in rules)), colours, numbers, usual)


def _merged(statements: list[Statement]) -> list[Statement]:
    """A rule that is told with a colour, and again without, holds for that colour alone."""
    merged = [statement for statement in statements if statement.colours]
    for bare in (statement for statement in statements if not statement.colours):
        places = [place for place, other in enumerate(merged) if other.names == bare.names]
        if len(places) == 1:
            other = merged[places[0]]
            usual = other.usual_number or bare.usual_number
            merged[places[0]] = other._replace(numbers=other.numbers | bare.numbers, usual_number=usual)
        elif not places or not any(bare.numbers <= merged[place].numbers for place in places):
            merged.append(bare)
    return list(dict.fromkeys(merged))


def told_in(text: str, size: int) -> Told:
    text, rest = text[:_LONGEST_TEXT], text[_LONGEST_TEXT:]
    reader, sentences = _Reader(text, size), list(_sentences(text))
    unread = [sentence for sentence in sentences if len(sentence) > _LONGEST_SENTENCE or not reader.read(sentence)]
    if rest:
        unread.append(rest)
    return Told(reader.words, list(map(_words, sentences)), _merged(reader.statements), unread)
