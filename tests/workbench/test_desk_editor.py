"""Puzzles are made at the desk from an empty file, by mouse and keys alone, in headless Chromium."""

import re
import signal
import subprocess
import sys

import pytest

import deducer
from deducer.catalog import registry
from deducer.desk.draft import Draft

UNIQUE = "The solution is unique."


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    file = tmp_path_factory.mktemp("editor") / "new.toml"
    command = [sys.executable, "-m", "deducer", "desk", file, "--genre", "twin-rooms", "--size", "5"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert file.read_text() == 'genre = "twin-rooms"\nsize = 5\n'
            yield file, address
        finally:
            process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == ""


class Setter:
    def __init__(self, page, file):
        from playwright.sync_api import expect

        expect.set_options(timeout=60_000)
        self.page, self.file, self.expect, self.keys = page, file, expect, page.keyboard

    def start(self, genre, size):
        self.page.get_by_label("Genre").select_option(genre)
        self.page.fill("#first-size", size)
        self.page.click("#start button")
        self.expect(self.page.locator("#board")).to_be_visible()

    def press(self, among, name):
        self.page.locator(among).get_by_role("button", name=name, exact=True).click()

    def middle(self, place):
        box = self.page.locator(f'[data-place="{place}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, place, text=""):
        self.page.mouse.click(*self.middle(place))
        self.keys.type(text)

    def shift_click(self, place):
        self.keys.down("Shift")
        self.click(place)
        self.keys.up("Shift")

    def drag(self, cells):
        first, *rest = map(self.middle, cells.split())
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def sees(self, selector, text):
        self.expect(self.page.locator(selector)).to_contain_text(text)

    def made(self):
        """The file, once the page shows every edit."""
        self.page.evaluate("lastEdit.then(viewOfLastEdit)")
        return deducer.load(self.file)

    def type_the_grid(self, puzzle):
        for name, clue in puzzle.clues.items():
            self.click(name, f"{clue}\n")


@pytest.fixture
def setter(desk, browser):
    (file, address), page, faults = desk, browser.new_page(viewport={"width": 1280, "height": 800}), []
    file.write_text("")
    page.on("pageerror", faults.append)
    page.goto(address)
    yield Setter(page, file)
    page.close()
    assert faults == []


def sample(genre):
    return deducer.load(registry.genre_folders()[genre] / f"{genre}-small.toml").with_keys(title=None, code=None)


def test_island_oasis(setter):
    wanted = sample("island-oasis")
    setter.start("island-oasis", "7")
    setter.type_the_grid(wanted)
    assert setter.made() == wanted
    setter.sees("#verdict", UNIQUE)
    setter.sees("#solutions", "The answer")

    setter.click("r1c1", "x\n")
    setter.sees("#note", "expected a number")
    setter.keys.type("2")
    setter.keys.press("ArrowDown")
    setter.sees("#verdict", "clash")
    setter.keys.press("ArrowUp")
    setter.keys.press("Delete")
    setter.sees("#verdict", UNIQUE)
    setter.keys.press("Control+z")
    assert setter.made() == wanted.with_clue("r1c1", 2)
    setter.page.click("#redo")
    assert setter.made() == wanted


def test_twin_rooms(setter):
    wanted = sample("twin-rooms")
    setter.start("twin-rooms", "4")
    setter.type_the_grid(wanted)
    assert setter.made() == wanted
    setter.click("top c3", "9")
    setter.sees("#why", "a digit from 1 to 4")
    setter.sees("#drawing", "9")
    setter.keys.press("Delete")
    setter.sees("#verdict", UNIQUE)
    assert setter.made() == wanted
    setter.press("#tools", "Wall")
    setter.click("r1c1 r1c2")
    assert setter.made() == wanted.with_clue("walls", "r1c1 r1c2")


def test_colors_war(setter):
    setter.start("colors-war", "4")
    setter.press("#tools", "Battle")
    setter.click("right r3", "G B 4\n")
    setter.sees("#why", "is not on the board")
    setter.click("bottom c2", "B G 0\n")
    setter.press("#tools", "Colour")
    for brush, strokes in [("Blue (B)", ["r2c1 r1c1 r1c2", "r2c3 r3c3 r3c2"]), ("Green (G)", ["r1c3", "r2c2", "r3c1"])]:
        setter.press("#brushes", brush)
        for stroke in strokes:
            setter.drag(stroke)
    setter.drag("r2c4 r3c4")
    assert setter.made() == sample("colors-war")
    setter.sees("#verdict", UNIQUE)


def test_urban_center(setter):
    wanted = sample("urban-center")
    setter.start("urban-center", "7x6")
    setter.press("#tools", "Outside the board")
    for stroke in ["r1c2 r1c1 r3c1", "r1c4 r1c6 r4c6", "r5c1 r7c1 r7c2", "r7c4 r7c6 r6c6"]:
        setter.drag(stroke)
    setter.click("r4c1")
    assert len(setter.made().model.board.cells) == len(wanted.model.board.cells) - 1
    setter.click("r4c1")
    setter.click("r5c6")
    setter.press("#tools", "Clue")
    setter.click("r5c6")
    setter.keys.press("Delete")
    setter.type_the_grid(wanted)
    assert setter.made() == wanted
    setter.sees("#verdict", UNIQUE)


def test_a_sudoku_with_a_cage_and_a_line(setter):
    setter.start("sudoku", "4")
    setter.press("#tools", "Cage")
    setter.drag("r1c2 r1c1")
    setter.keys.type("4\n")
    setter.drag("r1c1 r1c2")
    setter.keys.type("3\n")
    setter.press("#tools", "Thermometer")
    setter.drag("r2c1 r3c2 r3c3")
    cage, line = {"cells": "r1c1 r1c2", "sum": 3}, "r2c1 r3c2 r3c3"
    assert setter.made().clues == {"cage r1c1": cage, "thermometer r2c1": line}
    setter.expect(setter.page.locator("#overlay .picked")).to_have_count(0)

    setter.click("r3c2")
    setter.shift_click("r3c3")
    setter.shift_click("r2c3")
    setter.keys.press("Enter")
    assert setter.made().clues["thermometer r2c1"] == "r2c1 r3c2 r2c3"
    setter.press("#tools", "Digit")
    setter.click("r3c2")
    setter.keys.press("Delete")
    setter.sees("#verdict", "solution")
    setter.click("r4c1 r4c2")
    setter.expect(setter.page.locator("#offers button").first).to_have_text(re.compile("White dot"))
    setter.page.locator("#offers button").first.click()
    setter.click("r4c4", "4")
    assert setter.made().clues == {"cage r1c1": cage, "r4c4": 4, "white dot r4c1 r4c2": "r4c1 r4c2"}


def test_rooms_and_stars_by_keys_and_no_answer_moves_a_button(setter):
    setter.start("star-battle", "4")
    page, fixed = setter.page, ["#board", "#tools", "#asking", "#mending", "#more"]
    before = [page.locator(it).bounding_box()["y"] for it in fixed]
    page.focus("#board")
    for key in ("Shift+ArrowRight", "Shift+ArrowDown", "Enter"):
        setter.keys.press(key)
    setter.made()
    assert [len(held.thing.place) for held in Draft.read(setter.file.read_text()).things()] == [3, 13]
    setter.expect(page.locator("#busy")).to_be_hidden()
    setter.click("r4c4")
    setter.made()
    setter.expect(page.locator("#busy")).to_be_hidden()
    assert [page.locator(it).bounding_box()["y"] for it in fixed] == before

    page.click("#more summary")
    page.get_by_label("Stars").fill("2")
    page.get_by_label("Title").fill("<b>Mine</b>")
    setter.keys.press("Enter")
    setter.sees("#title", "<b>Mine</b>")
    assert "stars = 2" in setter.file.read_text()
