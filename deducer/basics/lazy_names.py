"""A package whose names are imported when first used, so that a command loads only its own part."""

import ast
from importlib import import_module
from pathlib import Path


class LazyNames:
    """The names that a package's `__init__.pyi` imports. Type checkers read that file too, so they are listed once."""

    def __init__(self, package: str, init_file: str) -> None:
        self._package = package
        stub = ast.parse(Path(init_file).with_suffix(".pyi").read_text(encoding="utf-8"))
        imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
        self._homes = {
            alias.asname or alias.name: (str(node.module), alias.name) for node in imports for alias in node.names
        }
        self.names = list(self._homes)

    def get(self, name: str) -> object:
        if name not in self._homes:
            raise AttributeError(f"module {self._package!r} has no attribute {name!r}")
        module, name_there = self._homes[name]
        return getattr(import_module(module), name_there)
