"""Solves logic puzzles the way a person does, explains every step, and rates the difficulty."""

from importlib import import_module

from deducer.basics.lazy_names import LazyNames

_NAMES = LazyNames(__name__, __file__)
_MODULES = ("errors", "kit", "puzzle", "shapes", "testing")
__all__ = _NAMES.names


def __getattr__(name: str) -> object:
    return import_module(f"{__name__}.{name}") if name in _MODULES else _NAMES.get(name)


def __dir__() -> list[str]:
    return [*__all__, *_MODULES]
