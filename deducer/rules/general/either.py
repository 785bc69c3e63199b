"""Rules of which one holds."""

from collections.abc import Sequence

from deducer.basics.bits import bits, mask_of
from deducer.basics.words import some
from deducer.errors import PuzzleError
from deducer.model.model import Model, Word
from deducer.model.variables import Fact
from deducer.rules.general.predicate import Predicate


class Either:
    """At least one of some alternatives holds. Each is a rule, or a list of rules that hold together.

    Steps call an alternative by its entry in `names`, or else by its first rule.
    """

    def __init__(self, title: str, *alternatives: Word | Sequence[Word], names: Sequence[str] = ()) -> None:
        if not isinstance(title, str) or len(alternatives) < 2:
            raise PuzzleError("Either takes a title and then two or more rules")
        if names and len(set(names)) != len(alternatives):
            raise PuzzleError(f"{title}: expected a different name for each alternative")
        self.title, self.names = title, list(names)
        self.alternatives = [list(each) if isinstance(each, Sequence) else [each] for each in alternatives]

    def __str__(self) -> str:
        return self.title

    def add_to(self, model: Model) -> None:
        """Under a condition it may rest on nothing, unless that holds."""
        names = self.names.copy() or [str(rules[0]) for rules in self.alternatives]
        if model.supposing:
            names.append("nothing")

        def phrase(fact: Fact) -> str:
            left = some((names[value] for value in bits(fact.values)), word="or")
            return f"{self.title} rests on {left}" if fact.values else f"{self.title} has nothing to rest on"

        var = model.variable(self.title, mask_of(range(len(names))), label=names.__getitem__, phrase=phrase)
        if model.supposing:
            model.add(Predicate.over(self.title, [var], lambda name: name != "nothing"))
        for value, rules in enumerate(self.alternatives):
            model.add(*rules, only_if=var.is_(value))
