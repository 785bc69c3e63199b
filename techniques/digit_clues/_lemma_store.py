"""Keeping one lemma for each thing that is said, so that it has one number."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.lemmas import ProvedLemma

L = TypeVar("L", bound=ProvedLemma)


def _store(_: Model) -> dict[Hashable, list[ProvedLemma]]:
    return {}


def kept(saying: Hashable, state: State, prove: Callable[[], L]) -> L:
    """The earliest lemma that says this, and whose premises hold here. It is proved afresh only if there is none."""
    model = state.model
    proofs = model.view(_store).setdefault(saying, [])
    for lemma in proofs:
        if all(map(state.knows, model.terms_of(lemma))):
            return cast(L, lemma)
    lemma = prove()
    proofs.append(lemma)
    return lemma
