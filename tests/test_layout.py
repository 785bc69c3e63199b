"""The shape of the package: what the wheel holds, and what the core may know."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

from deducer import registry

ROOT = Path(__file__).parent.parent


def test_the_wheel_lists_every_package():
    folders = {path.parent for top in ("deducer", "puzzles", "techniques") for path in (ROOT / top).rglob("*.py")}
    names = {"deducer." + ".".join(folder.relative_to(ROOT).parts) for folder in folders}
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert {name.replace("deducer.deducer", "deducer") for name in names} == set(listed)


def test_the_core_imports_no_genre_and_no_technique():
    forbidden = re.compile(r"^\s*(from|import) (deducer\.)?(puzzles|techniques)\b", re.MULTILINE)
    assert [path.name for path in (ROOT / "deducer").rglob("*.py") if forbidden.search(path.read_text("utf-8"))] == []


def test_the_core_holds_no_name_of_a_genre():
    names = re.compile("|".join(f"[\"']{name}[\"']" for name in registry.genres()))
    assert [path.name for path in (ROOT / "deducer").rglob("*.py") if names.search(path.read_text("utf-8"))] == []


def test_no_technique_can_reach_the_exact_solver():
    forbidden = re.compile(r"pysat|exact\.(solver|prover|sat|proof)|ExactSolver|Prover")
    assert [path.name for path in (ROOT / "techniques").glob("*.py") if forbidden.search(path.read_text("utf-8"))] == []


def test_importing_loads_no_heavy_library():
    code = "import sys, deducer; print([m for m in ('networkx', 'jinja2', 'rich', 'distributed') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
