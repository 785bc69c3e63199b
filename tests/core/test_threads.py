"""Threads that use the library at once get what each would get alone."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Barrier

import pytest

import deducer
from deducer.basics.board import Board
from deducer.basics.edges import Edges
from deducer.rules.regions.reach import reach

THREADS = 4
SAMPLES = ["sudoku-killer", "nurikabe-small", "usoone-small", "twin-rooms-small"]


@pytest.fixture
def restless():
    """Threads take turns as often as they can."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def at_once(jobs):
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def fresh(name):
    return deducer.load(next(Path(__file__).parents[2].glob(f"puzzles/*/{name}.toml")))


def asking(tool, puzzle):
    arguments = {"at": "r1c1"} if tool is deducer.suggest else {}
    return lambda: tool(puzzle, **arguments).to_dict()


@cache
def alone(tool, name):
    return asking(tool, fresh(name))()


@pytest.mark.parametrize("name", SAMPLES)
def test_threads_that_solve_one_puzzle_get_its_trace(name, restless):
    together = at_once([asking(deducer.solve, fresh(name))] * THREADS)
    assert together == [alone(deducer.solve, name)] * THREADS


@pytest.mark.parametrize("is_shared", [True, False])
def test_the_tools_can_work_side_by_side(is_shared, restless):
    name = "chaos-construction"
    tools = [deducer.solve, deducer.hint, deducer.rate, deducer.solve, deducer.check, deducer.solve, deducer.suggest]
    shared = fresh(name)
    together = at_once([asking(tool, shared if is_shared else fresh(name)) for tool in tools])
    assert together == [alone(tool, name) for tool in tools]


def test_threads_may_ask_how_far_one_region_reaches(restless):
    board = Board(6, 6)
    floor, start = Edges.within(board.all), board.cell("r3c3").bit

    def reaches():
        return [reach(floor, start, (), board.all & ~cell.bit, 6) for cell in board.cells * 30]

    assert at_once([reaches] * THREADS) == [reaches()] * THREADS


def test_threads_may_be_the_first_to_need_a_genre_or_a_plug_in(tmp_path, monkeypatch):
    plugin = tmp_path / "slow.py"
    plugin.write_text(
        "import time\n"
        "from deducer import kit\n"
        "time.sleep(0.2)\n"
        "@kit.genre(kit.NUMBERS)\n"
        "def slow(puzzle):\n"
        "    'Shade every cell.'\n"
        "    model = kit.Model(puzzle[kit.NUMBERS].board)\n"
        "    model.give(*kit.Shading(model).shaded.at(model.board.all))\n"
        "    return model\n"
    )
    monkeypatch.setenv("DEDUCER_PLUGINS", str(plugin))
    script = (
        "import sys, deducer\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "sys.setswitchinterval(1e-6)\n"
        "def status(genre):\n"
        "    return deducer.solve(deducer.Puzzle.from_dict({'genre': genre, 'grid': '1'})).status\n"
        "print(*ThreadPoolExecutor(5).map(status, ['slow', 'slow', 'nurikabe', 'slow', 'nurikabe']))\n"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.stdout.split() == ["unique"] * 5, done.stderr
