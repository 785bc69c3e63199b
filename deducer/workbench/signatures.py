"""Telling that a rule of one draft is the same as a rule of another, though each has a model of its own."""

from collections.abc import Hashable, Mapping
from functools import partial
from types import FunctionType
from typing import Any

import attrs

from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.variables import Var

VarKey = tuple[str, int]


def key_of(var: Var) -> VarKey:
    return var.name, var.full


def signed_rules(model: Model) -> dict[Hashable, Rule]:
    """Each rule by all that it is made of, so that the same rule of two models has one signature."""
    seen: dict[int, Any] = {id(part): number for number, part in enumerate([model, *model.layers, *model.answers])}

    def signature(part: object) -> Any:
        if isinstance(part, Var):
            return key_of(part)
        if part is None or isinstance(part, int | str | float | range | type):
            return part
        if isinstance(part, tuple | list | set | frozenset):
            return tuple(map(signature, part))
        if id(part) not in seen:
            seen[id(part)] = object, id(part)  # like itself alone, if it holds itself or cannot be taken apart
            pieces = _pieces(part)
            if pieces is not None:
                seen[id(part)] = type(part), signature(pieces)
        return seen[id(part)]

    return {signature(rule): rule for rule in model.rules}


def _pieces(part: object) -> list[object] | None:
    kind = type(part)
    if attrs.has(kind):
        return [getattr(part, field.name) for field in attrs.fields(kind)]
    if isinstance(part, Mapping):
        return list(part.items())
    if isinstance(part, partial):
        return [part.func, part.args, tuple(part.keywords.items())]
    if isinstance(part, FunctionType):
        return [id(part.__code__), part.__defaults__, *(cell.cell_contents for cell in part.__closure__ or ())]
    return None
