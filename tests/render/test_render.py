"""Boards in the terminal and as SVG, and walkthroughs in the terminal, in Markdown and in notebooks."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from batch_support import run_here
from markdown_it import MarkdownIt
from support import make, run

import deducer
from deducer.basics.bits import mask_of
from deducer.basics.board import cell_at, cell_named, cells_in, first_cell
from deducer.basics.words import named
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.engine.what_if.trial import supposition
from deducer.examples import Position
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.region import region_sources
from deducer.reasoning.steps import Case, Move, case_of, replay
from deducer.render.geometry import outline
from deducer.render.markdown import escaped, markdown
from deducer.render.picture import position
from deducer.render.step_pictures import of_case, of_chain, of_step
from deducer.render.svg import svg
from deducer.render.terminal import board_text, legend
from deducer.render.walkthrough import Heading, Walkthrough
from deducer.shapes import HUES, Area, Edge, Shade

GRID = "1 . . ./. . 3 ./. 4 . ./. . . 2"
NASTY = "[red]a[/red] </script><img src=x> *b* `c` [d](e) &amp; $x$ {{7*7}} \x1b[2J\x07 é"
SHOWN = NASTY.replace("\x1b", "\\x1b").replace("\x07", "\\x07")


@pytest.fixture
def nasty(tmp_path):
    path = tmp_path / "nasty.toml"
    path.write_text(deducer.dumps(make("sudoku", GRID, title=NASTY, author=NASTY, rules=NASTY)), encoding="utf-8")
    return path


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def step_of(technique, puzzle, *known):
    here = Position.read(deducer.dumps(puzzle), known)
    return here.moves(registry.techniques()[technique])[0].made(here.state)


def test_a_step_is_drawn_with_its_clue_its_basis_and_its_change():
    step = step_of("finished-clue", make("cave", "2 . ./. . ./. . ."), "terrain r1c2 = land")
    assert board_text(of_step(step), ascii_only=True).splitlines() == [
        "    1  2  3",
        "  +---------+",
        "1 |<2>(+)[~]|",
        "2 |[~] .  . |",
        "3 | .  .  . |",
        "  +---------+",
    ]


def test_candidates_are_shown_only_where_they_matter():
    puzzle = make("sudoku", ". . . ./. . 3 4/. . . ./. . . .")
    picture = of_step(step_of("naked-pair", puzzle))
    assert "[34-12]" in board_text(picture)
    assert "(12)" in board_text(picture)
    assert "1234" not in board_text(picture)
    assert svg(picture).count('class="removed"') == 4
    narrow = board_text(picture, width=22)
    assert max(map(len, narrow.splitlines())) <= 22
    assert "Candidates: r1c1 34-12" in " ".join(narrow.split())


def test_a_what_if_is_numbered_from_its_supposition_to_the_broken_rule():
    state = make("sudoku", GRID).model.start
    cell = {var.name.removeprefix("digit "): var for var in state.model.variables}
    row = next(rule for rule in state.model.rules if rule.name == "row 2")
    moves = [
        supposition(cell["r1c2"].is_(2)),
        Move("one", "One", 1, Deduction([cell["r1c3"].is_(4)], rules=(), text="")),
        Move("two", "Two", 1, Deduction([cell["r3c1"].is_(2)], rules=(), text="")),
        Move("end", "End", 1, broken(row, text="")),
    ]
    first, *rest = replay((move.made(state) for move in moves), state)
    case = Case(first, tuple(rest))
    notes = [
        {str(first_cell(mark.cells)): mark.note for mark in picture.marks if mark.note}
        for picture in [*(picture for _, picture in of_chain(case, state)), of_case(case)]
    ]
    assert notes == [{"r1c2": "?"}, {"r1c2": "?", "r1c3": "1"}, *[{"r1c2": "?", "r1c3": "1", "r3c1": "2"}] * 3]
    assert svg(of_case(case)).count('class="entered"') == 3
    lines = board_text(of_case(case), ascii_only=True).splitlines()
    assert lines[2].replace(" ", "") == "1|1{23}|{24}.|"
    assert "In order: first r1c2=2; step 1, r1c3=4; step 2, r3c1=2." in lines


def steps_of(name):
    return deducer.solve(deducer.load(sample_files()[name])).steps


def test_a_reach_is_hatched_among_coloured_regions_and_is_listed_where_it_has_no_picture():
    steps = steps_of("twin-rooms")
    step = next(step for step in steps if "hatched" in step.text)
    picture, homes = of_step(step), next(layer for layer in step.after.model.layers if layer.name == "home")
    (reach,) = (area for area in picture.every(Area) if area.mark == "*")
    assert board_text(picture).count("*") == svg(picture).count('class="hatch"') - 1 == reach.cells.bit_count()
    assert not any(fact.var.cells & reach.cells for fact in step.changes if fact.var.layer)
    assert step.to_dict()["marked"]["*"] == list(map(str, cells_in(reach.cells)))
    assert named(reach.cells) in case_of(step, [step]).steps[0].text
    for shade in position(steps[-1].after).every(Shade):
        assert shade.mark == "NABCDEF"[steps[-1].after.value(homes[shade.cell])]


def test_long_shapes_are_lettered_on_the_board():
    here = Position.read(deducer.dumps(make("nurikabe", "5 . . ./. . . ./. . . .")), [])
    region = region_sources(here.state.model)[0].regions(here.state)[0]
    shapes = [mask_of(map(cell_named, f"r1c1 r1c2 r1c3 r1c4 {last}".split())) for last in ("r2c2", "r2c3", "r2c4")]
    step = Move("few", "Few", 1, next(region.cases(shapes).deduce(here.state))).made(here.state)
    assert "one of the shapes marked (a) to (c)" in step.text
    assert re.findall("[abc]+", board_text(of_step(step))) == ["abc", "abc", "abc", "a", "b", "c"]
    assert "a-c the shapes that take a cell" in legend([of_step(step)])


@pytest.mark.parametrize("name", ["chaos-construction", "urban-center"])
def test_regions_that_touch_differ_in_colour(name):
    solution = position(steps_of(name)[-1].after)
    hues = {shade.cell: shade.tone for shade in solution.every(Shade) if shade.tone in HUES}
    edges = [edge for edge in solution.every(Edge) if edge.cell in hues and edge.other in hues]
    assert {edge.style for edge in edges} == {"wall", "joined"}
    assert all((hues[edge.cell] == hues[edge.other]) == (edge.style == "joined") for edge in edges)


def test_the_rules_and_the_clues_are_given_as_a_solver_reads_them():
    rules = {name: deducer.load(sample_files()[name]).rules[0] for name in ("twin-rooms", "star-battle")}
    assert rules["twin-rooms"].startswith("Fill the 6x6 grid so that every row and column holds 1 to 6 ")
    assert re.match(r"Put \d stars? in each row", rules["star-battle"])
    tapa = make("tapa", ". . ./. 14 ./. . .")
    assert " 1,4 " in board_text(tapa.model.start)
    assert "the 1,4 at r2c2" in [rule.name for rule in tapa.model.rules]


def test_a_link_that_is_ruled_out_is_not_marked_with_a_bar():
    steps = steps_of("masyu")
    for step in steps:
        crosses = {fact.var.cells for fact in step.changes if "not leave" in str(fact)}
        assert crosses == {mark.cells for mark in of_step(step).marks if mark.role == "change" and mark.absent}
    assert any('class="glow spot change"' in svg(of_step(step)) for step in steps)


def test_the_outside_clue_that_a_step_uses_is_marked():
    puzzle = deducer.load(sample_files()["twin-rooms-small"])
    rule = next(rule for rule in puzzle.model.rules if rule.clue and list(rule.draw(puzzle.model.start)))
    (label,) = rule.draw(puzzle.model.start)
    picture = of_step(Move("end", "End", 1, broken(rule, text="")).made(puzzle.model.start))
    assert f"<{label.text}>" in board_text(picture)
    assert svg(picture).count('class="wash clue"') == 1


def test_a_hidden_single_points_at_the_digits_that_shut_the_other_cells_out():
    step = step_of("hidden-single", make("sudoku", ". . . ./. . 1 ./. 1 . ./. . . ."))
    assert board_text(of_step(step), ascii_only=True).splitlines()[2:6] == [
        "1 |[1] . | .  . |",
        "2 | .  . |(1) . |",
        "  +------+------+",
        "3 | . (1)| .  . |",
    ]


def test_a_naked_single_points_at_one_digit_of_each_other_value():
    step = step_of("naked-single", make("sudoku", ". 1 2 ./. . . ./3 . . ./1 . . ."))
    assert sorted(re.findall(r"\(.\)|\[.\]", board_text(of_step(step)))) == ["(1)", "(2)", "(3)", "[4]"]


def test_a_board_that_is_too_wide_comes_in_parts_and_keeps_its_marks():
    state = make("cave", " ".join(["."] * 28 + ["11", "12"]) + "/" + ". " * 30).model.start
    lines = board_text(position(state, cell_at(1, 30).bit), ascii_only=True).splitlines()
    assert max(map(len, lines)) <= 80
    assert [*lines[0].split(), *lines[6].split()] == [str(col) for col in range(1, 31)]
    assert lines[8].endswith(" 11 [12]|")


def test_signs_that_look_alike_are_told_apart_without_colour():
    puzzle = make(
        "sudoku",
        GRID,
        cages=[{"cells": "r4c2 r4c3", "sum": 4}],
        white_dots=[{"cells": "r1c1 r2c1", "difference": 2}],
        black_dots=[{"cells": "r1c4 r2c4", "ratio": 2}],
        renbans=["r1c2 r1c3"],
        whispers=["r3c3 r3c4"],
    )
    picture = position(puzzle.model.start)
    assert "o2" in board_text(picture)
    assert "4 │ · ┆ · ┼ · ┆ 2 │" in board_text(picture).replace("  ", " ")
    assert legend([picture]) == ["* black dot", "o white dot", "┼ a cage crosses a wall"]
    assert Heading(puzzle).lines == ["Renban: r1c2 r1c3", "Whisper: r3c3 r3c4"]
    assert re.findall(">([A-Z])<", svg(picture)) == ["P", "G"]


def test_an_outline_goes_round_a_bend():
    cells = cell_at(1, 1).bit | cell_at(2, 1).bit | cell_at(2, 2).bit
    assert outline(cells, 2) == "M38 2 38 42 78 42 78 78 2 78 2 2z"


@pytest.mark.parametrize("name", sample_files())
def test_every_sample_fits_80_columns_in_ascii_and_is_well_formed_svg(name):
    picture = position(deducer.load(sample_files()[name]).model.start)
    text = board_text(picture, ascii_only=True)
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 80
    written = [element.text for element in ElementTree.fromstring(svg(picture)).iter()]
    assert all(label in written and label in board_text(picture) for _, label in picture.writing() if label)


def test_the_terminal_shows_users_text_as_it_is(nasty):
    for command in ("solve", "show"):
        out = run(command, nasty, env={"COLUMNS": "200", "LC_ALL": "C.UTF-8"}).stdout
        assert " ".join(out.split()).count(SHOWN) == (2 if command == "solve" else 3)
        assert "\x1b" not in out


@pytest.mark.parametrize("env", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "ascii"}])
def test_an_ascii_locale_gets_only_ascii_within_80_columns(nasty, env):
    done = run("solve", nasty, "--boards", "--detail", "full", "--verify", env={"COLUMNS": "", **env})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.isascii()
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert re.search(r"\[\d\].*\[ \] changes.*unique.*Rated.*Proof check: 12 steps proved", done.stdout, re.DOTALL)


def test_colour_adds_no_text_and_no_color_removes_it(nasty):
    coloured = run("solve", nasty, "--boards", env={"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm-256color"})
    bare = run("solve", nasty, "--boards", env={"FORCE_COLOR": "1", "NO_COLOR": "1"})
    assert coloured.stdout != bare.stdout
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured.stdout) == bare.stdout


def test_pages_notebooks_and_pictures_keep_users_text_as_text(nasty):
    result = deducer.solve(deducer.load(nasty))
    for html, scripts in ((result.to_html(), 3), (result._repr_html_(), 0)):
        page = Page(html)
        assert SHOWN in page.text
        assert (page.tags.count("img"), page.tags.count("script")) == (0, scripts)
    assert SHOWN in [element.text for element in ElementTree.fromstring(result.puzzle._repr_svg_()).iter()]


def test_a_colour_name_stays_text(tmp_path):
    colour = "</script><img>*b*"
    battles = [{"line": "r1", "winner": colour, "loser": "G", "margin": 1}]
    colours = f"{colour} G . .\n" + ". . . .\n" * 3
    result = deducer.solve(make("colors-war", colors=colours, battles=battles))
    written = markdown(Walkthrough(result), tmp_path / "out.md")
    assert colour in Page(result.to_html()).text
    assert Page(result.to_html()).tags.count("script") == 3
    assert "img" not in Page(result.to_html()).tags
    assert colour in "".join(ElementTree.fromstring(written[tmp_path / "out-puzzle.svg"]).itertext())
    assert "em" not in Page(MarkdownIt().render(written[tmp_path / "out.md"])).tags


@pytest.mark.parametrize("text", [SHOWN, "# a", "- a", "12. a", "1) a", "> a", "---", "![a](b)", "<b>", "a\\", "~~a~~"])
def test_nothing_acts_as_markdown(text):
    page = Page(MarkdownIt().enable("strikethrough").render(escaped(text)))
    assert (page.tags, page.text.strip()) == (["p"], text)


def test_markdown_has_a_picture_beside_it_for_each_key_step_and_fold(nasty, tmp_path):
    out = tmp_path / "my (walk).md"
    assert run_here("solve", nasty, "--markdown", out).returncode == 0
    html = MarkdownIt().render(out.read_text(encoding="utf-8"))
    images = [unquote(source) for source in re.findall('<img src="([^"]*)"', html)]
    paragraphs = deducer.solve(deducer.load(nasty)).path.paragraphs()
    names = [f"step{'s' * p.is_fold}-{p.label}" for p in paragraphs if p.tag or p.is_fold]
    assert images == [f"my (walk)-{name}.svg" for name in ("puzzle", *names, "end")]
    assert all(ElementTree.parse(tmp_path / image).getroot().tag.endswith("svg") for image in images)
    assert Page(html).text.count(SHOWN) == 3


def test_show_writes_the_picture_and_both_sets_of_rules(tmp_path):
    text = deducer.dumps(make("sudoku", GRID, anti_king=True, rules="Kings apart.")) + "fog = 1\n"
    out = " ".join(run("show", "-", "--svg", tmp_path / "a.svg", "--ignore", "fog", stdin=text).stdout.split())
    assert re.search(r"Ignored, as asked: fog.*were read: - Fill the grid.* - .*king.*words.*Kings apart\.", out)
    assert re.search(">4</text>.*Ignored, as asked: fog", (tmp_path / "a.svg").read_text(encoding="utf-8"), re.DOTALL)


def test_every_walkthrough_says_what_was_ignored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.toml").write_text(deducer.dumps(make("sudoku", GRID)) + "fog = 1\n")
    done = run_here("solve", "in.toml", "--ignore", "fog", "--html", "a.html", "--markdown", "a.md")
    result = deducer.solve(deducer.load(tmp_path / "in.toml", ignore=["fog"]))
    pages = [(tmp_path / name).read_text(encoding="utf-8") for name in ("a.html", "a.md")]
    assert all("Ignored, as asked: fog." in text for text in (done.stdout, *pages, result._repr_html_()))
    assert result.to_dict()["ignored"] == ["fog"]
