"""All that a genre, add-on or technique imports, ours or your own. These names keep their meaning between releases.

`__init__.pyi` lists them. The modules beside it have the rarer parts, such as `deducer.kit.words`.
"""

from deducer.basics.lazy_names import LazyNames

_NAMES = LazyNames(__name__, __file__)
__all__ = _NAMES.names


def __getattr__(name: str) -> object:
    value = globals()[name] = _NAMES.get(name)
    return value


def __dir__() -> list[str]:
    return __all__
