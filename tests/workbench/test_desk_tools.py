"""The desk's tools, with no page: any puzzle can be made with them, and a draft that is refused is kept."""

import pytest
from calling import call

import deducer
from deducer import kit
from deducer.basics.board import cell_at
from deducer.catalog import registry
from deducer.desk import answers
from deducer.desk.actions import done
from deducer.desk.draft import Draft
from deducer.desk.draft_file import DraftFile, NewerSave, Save
from deducer.desk.editor import editor
from deducer.fields.base import cell_names

GENRES = sorted(registry.genre_folders())
SAMPLES = [path for name in GENRES for path in sorted(registry.genre_folders()[name].glob("*.toml"))]


def new(genre, size="4"):
    return done("", {"genre": genre, "size": size})


def put(text, tool, place, typed="", instead_of=""):
    return done(text, {"put": tool, "place": place, "text": typed, "instead_of": instead_of})


def look(text):
    return answers.first_look(Save(text.encode())).part


def things(draft):
    """A room is its cells, whatever its label."""
    return sorted((tool.name, sorted(thing.place), thing.text) for _, tool, thing in draft.things())


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_every_sample_can_be_made_from_nothing(path):
    wanted = Draft.read(path.read_text(encoding="utf-8"))
    draft = Draft.new(wanted.genre, f"{wanted.board.rows}x{wanted.board.cols}")
    for _, tool, thing in wanted.things():
        if (tool.name, sorted(thing.place), thing.text) not in (things(draft) if tool.takes == "paint" else ()):
            draft = draft.put(tool.name, thing.place[:1] if tool.takes == "outside" else thing.place, thing.text)
    text = draft.text()
    for setting in editor(wanted)["settings"]:
        if "key" in setting and setting["value"]:
            typed = "true" if setting["value"] is True else setting["value"]
            text = done(text, {"set": setting["key"], "text": typed})
    assert things(Draft.read(text)) == things(wanted)
    made, sample = deducer.loads(text), deducer.load(path)
    assert (made.title, made.rules, len(made.clues)) == (sample.title, sample.rules, len(sample.clues))
    assert {rule.where for rule in made.model.rules} == {rule.where for rule in sample.model.rules}


@pytest.mark.parametrize("genre", GENRES)
def test_an_empty_draft_is_drawn_and_each_tool_has_a_sign(genre):
    shown = look(new(genre, "6"))
    assert shown["size"] == [6, 6] and shown["board"] and shown["tools"]
    assert [tool["name"] for tool in shown["tools"] if not tool["sign"]] == []
    assert not any("_" in tool["name"] for tool in shown["tools"])


@pytest.mark.parametrize(
    ("tool", "place", "typed", "written"),
    [
        ("arrow", "r1c1 r1c2 r2c3", "", 'circle = "r1c1", line = "r1c2 r2c3"'),
        ("arrow", "r1c1 r1c2 r2c3", "2", 'circle = "r1c1 r1c2", line = "r2c3"'),
        ("sandwich sum", "r0c3", "5", 'line = "c3", sum = 5'),
        ("quadruple", "r2c2 r1c1 r1c2 r2c1", "21", 'cells = "r1c1 r1c2 r2c1 r2c2", digits = [1, 2]'),
        ("X or V", "r1c2 r1c1", "v", 'cells = "r1c1 r1c2", sum = 5'),
        ("white dot", "r1c1 r1c2", "2", 'cells = "r1c1 r1c2", difference = 2'),
        ("inequality", "r1c1 r1c2", "<", '"r1c2 r1c1"'),
        ("little killer", "r0c1", "6", 'from = "r0c1", direction = "down-right", sum = 6'),
        ("clone", "r1c1 r1c2 r3c3 r3c4", "", 'cells = "r1c1 r1c2", copy = "r3c3 r3c4"'),
        ("equal sums", "r1c1 r1c2 r3c3", "", '["r1c1 r1c2", "r3c3"]'),
        ("cage", "r1c2 r1c1", "", '{ cells = "r1c1 r1c2" }'),
        ("no repeat on the rising diagonal", "", "", '"rising"'),
    ],
)
def test_a_variant_is_written_and_can_be_put_again_as_it_is_shown(tool, place, typed, written):
    text = put(new("sudoku"), tool, place, typed)
    assert written in text and deducer.loads(text)
    [(_, _, thing)] = Draft.read(text).things()
    assert put(text, tool, place if thing.place[1:] and "r0" in place else cell_names(thing.place), thing.text) == text
    assert deducer.loads(done(text, {"remove": tool, "name": thing.name})) == deducer.loads(new("sudoku"))


def test_the_order_of_its_cells_makes_no_second_clue():
    mine = new("sudoku") + 'cages = [\n  { cells = "r2c1 r1c1 r1c2", sum = 6 },  # mine\n]\n'
    text = put(mine, "cage", "r1c2 r1c1 r2c1", "7")
    assert text == mine.replace("r2c1 r1c1 r1c2", "r1c1 r1c2 r2c1").replace("6", "7")
    text = put(put(text, "renban", "r3c1 r3c2 r3c3"), "renban", "r3c3 r3c2 r3c1")
    assert list(deducer.loads(text).clues) == ["cage r1c1", "renban r3c3"]


def test_an_edit_finds_its_line_where_a_key_reads_in_another_order():
    dots = new("spiral-galaxies") + 'dots = [\n  "r4c4",  # last\n  "r1c1",  # first\n]\n'
    assert done(dots, {"remove": "dot", "name": "dot r1c1"}) == dots.replace('  "r1c1",  # first\n', "")
    regions = new("sudoku") + 'regions = """\nA A B B\nA A B B\nC C D D\nC C D D\n"""  # mine\n'
    grown = put(regions, "region", "r1c2 r1c3", "grow")
    assert "# mine" in grown and [len(it.thing.place) for it in Draft.read(grown).things()] == [5, 3, 4, 4]


@pytest.mark.parametrize(
    ("genre", "edit", "why", "drawn"),
    [
        ("sudoku", ("digit", "r1c1", "7"), "found 7", ">7<"),
        ("twin-rooms", ("outside clue", "r0c2", "8"), "a digit from 1 to 4", ">8<"),
        ("colors-war", ("battle", "r2c5", "R B 3"), "'R' is not on the board", "R B"),
        ("sudoku", ("thermometer", "r1c1 r1c2 r1c3 r1c4 r2c4", ""), "only 4 digits", "broken"),
    ],
)
def test_what_the_genre_refuses_is_kept_drawn_and_explained(genre, edit, why, drawn):
    text = put(new(genre), *edit)
    shown = look(text)
    assert shown["status"] == "unfinished" and why in shown["why"] and drawn in shown["board"]
    assert drawn not in look(new(genre))["board"]
    [thing] = shown["things"]
    assert "status" not in look(done(text, {"remove": thing["tool"], "name": thing["name"]}))


def test_a_grid_that_the_desk_laid_out_keeps_its_columns_in_line():
    assert put(new("cave", "2"), "clue", "r1c1", "10").endswith('"""\n10 .\n.  .\n"""\n')


def test_text_that_is_no_clue_is_refused():
    for genre, tool, place, typed in [("cave", "clue", "r1c1", "x"), ("colors-war", "battle", "r0c1", "R 3")]:
        with pytest.raises(deducer.PuzzleError, match=r"expected a number|winner, loser and margin"):
            put(new(genre), tool, place, typed)


def test_remove_leaves_no_question_mark():
    sample = (registry.genre_folders()["twin-rooms"] / "twin-rooms-small.toml").read_text()
    draft = Draft.read(sample)
    free = next(col for col in range(1, 5) if not any(it.thing.name == f"top c{col}" for it in draft.things()))
    wrong = draft.put("outside clue", (cell_at(0, free),), "2")
    fixes = next(part["fixes"] for part in answers.findings(wrong.puzzle(), None) if "fixes" in part)
    [removal] = [fix["action"] for fix in fixes if fix["text"] == f"Remove top c{free}"]
    assert deducer.loads(done(wrong.text(), removal)) == deducer.loads(sample)


def test_the_board_is_resized_but_no_clue_is_cut_off():
    text = put(put(new("heyawake"), "clue", "r4c4", "1"), "room", "r4c3 r4c4", "new")
    assert deducer.loads(done(text, {"size": "5x6"})).model.board.cols == 6
    with pytest.raises(deducer.PuzzleError, match="r4c4 would be off the board"):
        done(text, {"size": "3"})


def test_a_plug_in_has_tools_with_no_word_about_them():
    marks = kit.Items("marks", lambda name: kit.cell_list(name)[0], str, name="mark {}".format)
    snakes = kit.Items("snakes", kit.cell_list, kit.cell_names, name=lambda cells: f"snake {cells[0]}")

    @kit.genre(kit.NUMBERS, marks, snakes, kit.Items("notes", dict, dict))
    def mine(puzzle):
        model = kit.Model(puzzle[kit.NUMBERS].board)
        kit.Shading(model)
        return model

    draft = Draft.new(mine, "3x5")
    assert [(tool.name, tool.takes) for _, tool in draft.tools] == [
        ("clue", "cell"),
        ("mark", "cell"),
        ("snake", "path"),
    ]
    assert draft.put("snake", (cell_at(1, 2), cell_at(1, 1)), "").written()["snakes"] == ["r1c2 r1c1"]


def test_suggestions_are_in_a_setters_words():
    puzzle = deducer.loads(new("sudoku"))
    texts = [
        answers.options_at(puzzle, place, [key], None)["options"][0]["text"]
        for place, key in [("r0c3", "sandwiches"), ("r1c1 r1c2", "white_dots"), ("r1c1 r1c2", "cages")]
    ]
    assert texts == ["Sandwich sum 0 at c3", "White dot at r1c1 r1c2", "Cage 3 at r1c1 r1c2"]


def test_a_redo_never_overwrites_a_newer_save(tmp_path):
    file = DraftFile(tmp_path / "draft.toml")
    file.path.write_text(new("cave"))
    file.edit(file.read().version, [("r1c1", 2)])
    edited = file.read()
    file.undo()
    file.redo()
    assert file.read() == edited
    file.undo()
    file.path.write_text("# newer")
    with pytest.raises(NewerSave):
        file.redo()
    assert file.path.read_text() == "# newer"


def test_a_new_draft_never_replaces_a_file(tmp_path):
    file, cave = DraftFile(tmp_path / "new.toml"), registry.genre_named("cave")
    file.create(Draft.new(cave, "3x4"))
    file.create(Draft.new(cave, "9"))
    refused = call("desk", file.path, "--genre", "akari")
    assert refused.returncode == 2 and "is there already" in refused.stderr
    assert file.path.read_text() == new("cave", "3x4")
    with pytest.raises(deducer.PuzzleError, match="no longer empty"):
        done("# mine", {"genre": "cave", "size": "4"})
    assert call("desk", tmp_path / "big.toml", "--genre", "twin-rooms", "--size", "40").returncode == 2
    assert list(tmp_path.iterdir()) == [file.path]
