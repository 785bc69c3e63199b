"""The shape of the package: what the wheel holds, and what each part may know."""

import ast
import re
import subprocess
import sys
import tomllib
from collections import Counter
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

from deducer.catalog import registry

ROOT = Path(__file__).parents[2]
LAYERS = [
    "basics budgets errors shapes version",
    "model",
    "reasoning",
    "fields",
    "rules",
    "catalog puzzle",
    "exact",
    "telling",
    "engine",
    "formats",
    "examples",
    "rating",
    "batch",
    "render",
    "reader workbench",
    "publishing desk",
    "kit testing",
    "techniques puzzles",
    "",
    "cli __main__",
]
"""Each imports only itself and those before it. The empty name is `deducer` itself."""


def module_name(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return ".".join(parts if parts[0] == "deducer" else ("deducer", *parts))


FILES = {module_name(path): path for top in ("deducer", "puzzles", "techniques") for path in (ROOT / top).rglob("*.py")}
SOURCES = {name.removesuffix(".__init__"): path.read_text(encoding="utf-8") for name, path in FILES.items()}
SOURCES["deducer.kit"] += (ROOT / "deducer/kit/__init__.pyi").read_text(encoding="utf-8")
CORE = [name for name in SOURCES if not name.startswith(("deducer.puzzles", "deducer.techniques"))]
TECHNIQUE_MODULES = [name for name in SOURCES if name not in CORE and "techniques" in name.split(".")[:-1]]


def imported_by(name):
    """Every module that it imports, at the top or inside a function."""
    package = name if f"{name}.__init__" in FILES else name.rpartition(".")[0]
    for node in ast.walk(ast.parse(SOURCES[name])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (inner if (inner := f"{base}.{alias.name}") in SOURCES else base for alias in node.names)


DRAWS_THEM = {"deducer.puzzle": "deducer.render.display", "deducer.engine.result": "deducer.render.display"}
"""The only imports against the layers. A puzzle and a result make theirs when they are asked to draw themselves."""
IMPORTS = {name: set(imported_by(name)) - {DRAWS_THEM.get(name)} for name in SOURCES}


def layer(name):
    part = f"{name}.".split(".")[1]
    return next(number for number, parts in enumerate(LAYERS) if part in parts.split(" "))


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert {name.rpartition(".")[0] for name in FILES} == set(listed)


def test_imports_follow_the_layers():
    ours = [(name, other) for name in SOURCES for other in IMPORTS[name] if other in SOURCES]
    assert len(ours) > len(SOURCES)
    assert [(name, other) for name, other in ours if layer(other) > layer(name)] == []


def test_a_shared_technique_knows_no_genre():
    shared = [name for name in SOURCES if name.startswith("deducer.techniques.")]
    assert shared
    assert [name for name in shared if any(other.startswith("deducer.puzzles") for other in IMPORTS[name])] == []


def test_a_bundled_genre_imports_only_the_kit():
    """So a setter can write whatever we wrote. The Sudoku variants are add-ons, and no genre."""
    genres = tuple(f"deducer.puzzles.{name.replace('-', '_')}" for name in registry.genres())
    used = {(name, other) for name in SOURCES if name.startswith(genres) for other in IMPORTS[name] if other in SOURCES}
    assert len({name for name, _ in used}) > len(genres)
    assert {(name, other) for name, other in used if not other.startswith(("deducer.kit", "deducer.puzzles"))} == set()


def test_the_kit_has_every_name_that_it_lists_and_the_manual_has_them_too():
    manual = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("kit.md", "new-genre.md"))
    for module in map(import_module, (name for name in SOURCES if name.startswith("deducer.kit"))):
        assert [name for name in module.__all__ if not hasattr(module, name)] == []
        if "may change between releases" not in module.__doc__:
            assert [name for name in module.__all__ if not re.search(rf"[`.]{name}\b", manual)] == []


def test_the_core_holds_no_name_of_a_genre():
    names = re.compile("|".join(f"[\"']{name}[\"']" for name in registry.genres()))
    # Penpa+ calls a symbol and two of its tools after genres.
    named = {name for name in CORE if names.search(SOURCES[name])}
    assert named == {"deducer.formats.penpa.marks", "deducer.publishing.penpa"}
    inventions = re.compile(r"class \w*(Oasis|Battle|Twin|Territory)")
    assert [
        name for name in SOURCES if not name.startswith("deducer.puzzles") and inventions.search(SOURCES[name])
    ] == []


def test_no_technique_can_reach_the_exact_solver():
    homes = {technique.find.__module__ for technique in registry.techniques().values()}
    reached = todo = set(TECHNIQUE_MODULES)
    assert reached & homes > {"deducer.techniques.latin.singles"}
    while todo := {other for name in todo for other in IMPORTS.get(name, ())} - reached:
        reached |= todo
    assert [name for name in reached if name.startswith(("pysat", "deducer.exact"))] == []


def test_a_module_among_techniques_defines_some_or_is_marked_as_a_helper():
    public = [name for name in TECHNIQUE_MODULES if name in FILES and not name.rpartition(".")[2].startswith("_")]
    assert public
    assert [name for name in public if "@technique" not in SOURCES[name]] == []


def test_no_folder_is_crowded():
    modules = Counter(path.parent for path in [*FILES.values(), *(ROOT / "tests").rglob("*.py")])
    assert [folder for folder, count in modules.items() if count > 20] == []


@pytest.mark.parametrize(
    ("code", "unneeded"),
    [
        ("import deducer", "networkx jinja2 rich distributed pysat deducer.rules deducer.workbench"),
        (
            "from deducer.cli import main; sys.argv = ['deducer', 'solve', 'sudoku-easy']; main()",
            "networkx jinja2 pysat deducer.puzzles.cave deducer.techniques.sums.one_sum deducer.cli.commands.rate "
            "deducer.engine.what_if",
        ),
    ],
)
def test_nothing_is_loaded_before_it_is_needed(code, unneeded):
    script = f"import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); {code}"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    assert "deducer" in loaded
    assert [name for name in unneeded.split() if name in loaded] == []


def test_no_closure_is_put_off_inside_a_loop():
    """It would read the loop's last values. Ruff's check for this overlooks those that `:=` binds."""

    def is_put_off(node):
        if isinstance(node, ast.FunctionDef):
            return "later" in map(ast.unparse, node.decorator_list)
        return isinstance(node, ast.Call) and ast.unparse(node).startswith("later(lambda")

    nodes = [(name, node) for name in SOURCES for node in ast.walk(ast.parse(SOURCES[name]))]
    loops = [(name, node) for name, node in nodes if isinstance(node, ast.For | ast.While)]
    assert any(is_put_off(node) for _, node in nodes)
    assert {f"{name}:{node.lineno}" for name, loop in loops for node in ast.walk(loop) if is_put_off(node)} == set()


def test_no_two_techniques_share_a_name():
    """A later one would hide the other, as a plug-in's does."""
    names = Counter(
        name for source in SOURCES.values() for name in re.findall(r"@technique\(.*?\ndef (\w+)", source, re.S)
    )
    assert len(names) == len(registry.techniques())
    assert [name for name, times in names.items() if times > 1] == []
