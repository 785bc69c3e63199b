"""The walkthrough page, driven in headless Chromium."""

import re
from functools import cache

import pytest

import deducer
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.render.svg_ink import FILLS

READ_THE_BOARD = """() => {
  const board = document.getElementById("board"), found = {};
  const name = (x, y) => `r${Math.floor(y / 40) + 1}c${Math.floor(x / 40) + 1}`;
  const centre = (part) => { const box = part.getBBox(); return [box.x + box.width / 2, box.y + box.height / 2]; };
  for (const text of board.querySelectorAll("text"))
    if (text.getAttribute("font-size") > 20) found[`digit ${name(...centre(text))}`] = Number(text.textContent);
  for (const rect of board.querySelectorAll("rect[fill]"))
    found[`terrain ${name(...centre(rect))}`] = found[`shading ${name(...centre(rect))}`] = rect.getAttribute("fill");
  for (const wall of board.querySelectorAll(".wall")) {
    const [x, y] = centre(wall), box = wall.getBBox();
    if (box.width + box.height === 40) found[`edge ${name(x - 5, y - 5)} ${name(x + 5, y + 5)}`] = "wall";
  }
  return found;
}"""


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a result's page. At the end, the page must have logged nothing and asked for nothing but itself."""
    page, file, faults = browser.new_page(), tmp_path / "page.html", []
    page.set_default_timeout(60_000)
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(file.as_uri()) or faults.append(request.url))

    def visit(result, detail="normal", link=""):
        file.write_text(result.to_html(detail), encoding="utf-8")
        page.goto(file.as_uri() + link)
        return page

    yield visit
    page.close()
    assert faults == []


def refuted(result):
    """The numbers of the what-ifs that follow one supposition about a cell to a broken rule."""
    plain = ((n, step) for n, step in enumerate(result.steps, 1) if len(step.cases) == 1 and step.chain[-1].is_broken)
    return [n for n, step in plain if step.cases[0].fact.var.cells]


@cache
def with_a_what_if(genre):
    """The genre's smallest sample that comes to need a what-if, as its hardest techniques are taken away."""
    techniques = registry.techniques()
    puzzles = (deducer.load(path) for name, path in sample_files().items() if name.startswith(genre))
    for puzzle in sorted(puzzles, key=lambda puzzle: (len(puzzle.addons), len(puzzle.model.variables))):
        without = ["nested-what-if", "search"]
        while (result := deducer.solve(puzzle, without=without, timeout=None)).status == "unique":
            if refuted(result):
                return result
            hardest = max(result.steps, key=lambda step: (not step.cases, step.difficulty))
            if hardest.technique.endswith("-single"):
                break
            without += [hardest.technique, *(n for n, t in techniques.items() if t.difficulty >= hardest.difficulty)]
    raise AssertionError(f"no sample of {genre} leads to a what-if")


@pytest.fixture(scope="module")
def cave():
    return with_a_what_if("cave")


def current(page):
    return page.evaluate("document.querySelector('[aria-current]').parentElement.id")


def assert_board_is_after(page, steps, done):
    """The board has each digit, terrain and wall that is known after `done` steps, and no other."""
    state, board = steps[done - 1].after if done else steps[0].before, page.evaluate(READ_THE_BOARD)
    variables = [
        var for var in state.model.variables if var.name.startswith(("digit r", "terrain r", "shading r", "edge r"))
    ]
    known = {var.name: state.fact(var).to_dict()["is"] for var in variables if state.is_placed(var)}
    # A cell's role in a cross walls it in, and those walls may be drawn before their own variables are placed.
    roles = sum(var.cells for var in state.model.variables if var.name.startswith("role ") and state.is_placed(var))
    walls = [var for var in variables if var.cells & roles and board.get(var.name) == "wall"]
    known |= {var.name: steps[-1].after.fact(var).to_dict()["is"] for var in walls}
    assert variables
    assert {var.name: board[var.name] for var in variables if var.name in board} == {
        name: FILLS.get(value, value) for name, value in known.items() if value != "joined"
    }


# A genre for each way of drawing a board.
@pytest.mark.parametrize(
    "genre", ["cave", "island-oasis", "nurikabe", "sudoku", "colors-war", "twin-rooms", "urban-center"]
)
def test_the_board_follows_the_trace_forward_and_back_and_through_a_what_if(visit, genre):
    result = with_a_what_if(genre)
    steps = result.steps
    page = visit(result, "full")
    assert_board_is_after(page, steps, 0)
    page.keyboard.press("ArrowRight")
    assert current(page) == "step-1"
    assert result.steps[0].text in page.inner_text("#step-1")
    assert_board_is_after(page, steps, 1)
    page.click("#back")
    assert_board_is_after(page, steps, 0)
    for number in (len(steps), len(steps) // 2):
        page.fill("#slider", str(number))
        assert_board_is_after(page, steps, number)

    number = refuted(result)[0]
    case = result.steps[number - 1].cases[0]
    page.click(f"#step-{number} > .line > .number")
    assert page.locator("#board .trial").count() == 0
    page.click(f"#step-{number} > details > summary")
    assert page.inner_text("[aria-current] .text") == case.supposition.text
    assert page.locator("#board .trial").count()
    for inner in case.steps:
        page.click("#next")
        assert page.inner_text("[aria-current] .text") == inner.text
    assert page.locator("#board .broken").count()
    page.click("#next")
    assert page.inner_text("[aria-current] .text") == f"So {steps[number - 1].deduction.conclusions[0]}."
    assert page.locator("#board .trial").count() == 0
    assert_board_is_after(page, steps, number)
    for _ in range(len(case.steps) + 2):
        page.keyboard.press("ArrowLeft")
    assert current(page) == f"step-{number}"
    assert_board_is_after(page, steps, number)


def test_it_starts_on_the_rules_and_spoils_nothing(visit, cave):
    page = visit(cave)
    shown = " ".join(page.inner_text("body").split())
    assert " ".join(cave.puzzle.rules[0].split()) in shown
    assert not re.search(r"r\d+c\d+", shown)
    assert cave.path.paragraphs()[0].title not in page.locator("#story").aria_snapshot()
    page.click("#next")
    assert cave.path.summary not in page.inner_text("body")
    page.check("#ahead")
    assert cave.path.summary in page.inner_text("body")
    page.uncheck("#ahead")
    assert cave.path.summary not in page.inner_text("body")


def test_a_fold_is_one_stop_until_it_is_opened_and_a_link_opens_it(visit, cave):
    fold, after, *_ = cave.path.paragraphs("key")
    page = visit(cave, "key", f"#steps-{fold.label}")
    page.keyboard.press("ArrowRight")
    assert current(page) == f"steps-{after.label}"
    assert page.url.endswith(f"#{current(page)}")
    page.goto(page.url.partition("#")[0] + f"#step-{fold.first}")
    page.wait_for_selector(f"#step-{fold.first} > [aria-current]")
    page.keyboard.press("ArrowRight")
    assert current(page) in (f"step-{fold.first + 1}", f"step-{fold.first}.0", f"step-{fold.first}a.0")


def test_on_a_phone_the_board_the_buttons_and_the_step_are_all_in_view(visit, cave):
    page = visit(cave)
    page.set_viewport_size({"width": 360, "height": 640})
    page.click("#next-key")
    assert current(page) == next(f"steps-{paragraph.label}" for paragraph in cave.path.paragraphs() if paragraph.tag)
    for part in ("#board", "#next", "[aria-current] b"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        assert 0 <= box["y"] <= 640 - box["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_page_of_a_large_board_stays_under_a_megabyte():
    assert len(deducer.solve(deducer.load(sample_files()["sudoku-16x16"])).to_html("full").encode()) < 1_000_000


def test_in_print_every_idea_has_its_text_and_picture(visit, cave):
    page = visit(cave)
    page.emulate_media(media="print")
    page.wait_for_selector(".key > .figures svg")
    assert not page.is_visible("#controls")
    ideas = [paragraph for paragraph in cave.path.paragraphs() if paragraph.key]
    assert any(idea.key.cases for idea in ideas)
    for idea in ideas:
        assert idea.text in page.inner_text(f"#steps-{idea.label}")
        figure = page.locator(f"#steps-{idea.label} > .figures figure").first
        assert figure.locator("svg").is_visible()
        if idea.key.cases:
            assert figure.locator("figcaption").inner_text() == f"If {idea.key.cases[0].fact}"


def test_the_name_of_a_box_lights_all_its_cells_and_back_undoes_the_opening_of_a_fold(visit):
    page = visit(deducer.solve(deducer.load(sample_files()["sudoku-easy"])))
    page.click("#next")
    fold = current(page)
    page.locator("[aria-current] .group").first.hover()
    assert page.locator("#lit rect").count() == 9
    page.click(f"#{fold} > details > summary")
    assert current(page) == "step-1"
    page.go_back()
    page.wait_for_selector(f"#{fold} > [aria-current]")


def test_the_name_of_a_cell_lights_it_and_the_text_can_be_selected(visit, cave):
    page = visit(cave, link="#step-1")
    name = page.locator("#step-1 .cell").first
    name.hover()
    row, col = map(int, re.match(r"r(\d+)c(\d+)", name.inner_text()).groups())
    lit = page.locator("#lit rect").first
    assert (lit.get_attribute("x"), lit.get_attribute("y")) == (str(40 * col - 40), str(40 * row - 40))
    box = page.locator("#step-1 .text").bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 8)
    page.mouse.down()
    page.mouse.move(box["x"] + 150, box["y"] + 8)
    page.mouse.up()
    assert len(selected := page.evaluate("getSelection().toString()")) > 5
    assert selected in cave.steps[0].text


def test_back_undoes_a_jump_and_focus_follows_the_step(visit, cave):
    page = visit(cave, "full")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("document.activeElement.parentElement.id") == "step-1"
    page.keyboard.press("End")
    page.go_back()
    page.wait_for_selector("#step-1 > [aria-current]")


def test_the_slider_leaves_no_fold_open_behind_it_and_all_can_be_folded(visit, cave):
    page = visit(cave, "key")
    for number in (*range(1, len(cave.steps), 5), len(cave.steps) + 1):
        page.fill("#slider", str(number))
    assert page.locator(".fold > details[open]").count() == 0
    page.locator(".fold > details > summary").first.click()
    page.keyboard.press("End")
    assert page.locator(".fold > details[open]").count() == 1
    page.click("#fold-all")
    assert page.locator(".row > details[open]").count() == 0


def test_on_a_small_phone_the_board_is_the_largest_thing_and_its_numbers_can_be_read(visit):
    page = visit(deducer.solve(deducer.load(sample_files()["sudoku"])))
    page.set_viewport_size({"width": 375, "height": 553})
    page.click("#next-key")
    assert page.locator("#board").bounding_box()["height"] > 553 / 2
    assert page.locator("#board .axis text").first.bounding_box()["height"] >= 11
    page.keyboard.press("End")
    assert page.locator("#pencils").bounding_box()["y"] < page.locator("#story").bounding_box()["y"] < 553
