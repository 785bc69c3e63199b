"""Nonogram, Hitori, Smullyanic Dynasty and Nurimisaki, and the words that they brought."""

import re
from itertools import groupby, pairwise, product

import pytest
from support import make, proved

import deducer
from deducer import kit
from deducer.catalog import plugins
from deducer.catalog.samples import sample_files
from deducer.shapes import Label
from deducer.testing import assert_clauses_agree, assert_readable, assert_sound

GENRES = ["nonogram", "hitori", "smullyanic-dynasty", "nurimisaki"]


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    for name, value in (("_added", list(plugins._added)), ("_found", {}), ("_loaded", list(plugins._loaded))):
        monkeypatch.setattr(plugins, name, value)


def built(rules, grid):
    @kit.genre(kit.COUNTS)
    def twist(puzzle):
        model = kit.Model(puzzle[kit.COUNTS].board)
        rules(model)
        return model

    kit.register(twist)
    return make("twist", grid)


def sample(genre):
    return deducer.load(sample_files()[genre])


@pytest.mark.parametrize("genre", GENRES)
def test_a_sample_can_be_read(genre):
    assert assert_readable(deducer.solve(sample(genre)))


@pytest.mark.parametrize(
    ("link", "keys"),
    [
        ("nurimisaki/3/3/3k.h", {"grid": "3 . .\n. . .\n? . ."}),
        ("smullyan/3/3/0g0g1i./", {"grid": "0 . 0\n. 1 .\n. . ?"}),
        ("hitori/3/3/112231123", {"grid": "1 1 2\n2 3 1\n1 2 3"}),
        ("hitori/2/2/-10.@1", {"grid": "36 .\n? 1"}),
        ("nonogram/4/3/112i1g121g1g", {"top": "1,1 2 0 1", "left": "2,1 1 1"}),
    ],
)
def test_links_go_both_ways(link, keys):
    puzzle = deducer.loads(f"https://puzz.link/p?{link}")
    assert puzzle == make(puzzle.genre.name, **keys)
    assert deducer.dumps(puzzle, "puzzlink").strip() == f"https://puzz.link/p?{link}"


def test_empty_places_of_a_nonogram_link_may_span_the_two_sides():
    assert deducer.loads("https://puzz.link/p?nonogram/2/2/1h1") == make("nonogram", top="1 0", left="0 1")


@pytest.mark.parametrize("link", ["hitori/3/3/1122", "hitori/2/2/1-11", "nonogram/4/3/112i", "nonogram/2/2/.111"])
def test_a_bad_link_is_refused(link):
    with pytest.raises(deducer.PuzzleError):
        deducer.loads(f"https://puzz.link/p?{link}")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"top": "1 1"}, "'left' is missing"),
        ({"top": "", "left": "1"}, "one for each line"),
        ({"top": "1,0", "left": "1"}, "lengths of runs"),
    ],
)
def test_a_bad_nonogram_is_refused(keys, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        make("nonogram", **keys)


@pytest.mark.parametrize("lengths", [(2, 1), (1, 1, 1), (3,), (4, 2), (4, 3)])
def test_a_line_has_just_the_fillings_with_its_runs(lengths):
    lines = product((0, 1), repeat=7)
    wanted = sum(tuple(len(list(run)) for shaded, run in groupby(line) if shaded) == lengths for line in lines)
    puzzle = make("nonogram", top=". " * 7, left=",".join(map(str, lengths)))
    assert len(list(deducer.solutions(puzzle))) == wanted


@pytest.mark.parametrize("technique", ["run-overlap", "no-run-there", "part-of-a-run", "few-fillings"])
def test_the_arguments_on_runs_are_sound(technique):
    assert assert_sound(technique, make("nonogram", top=". " * 12, left="1,3,2 2,1,2,1 4,1"), positions=40)


@pytest.mark.parametrize("technique", ["ways-of-a-condition", "condition-clash"])
def test_the_arguments_on_conditions_are_sound(technique):
    puzzles = [make("smullyanic-dynasty", "1 . 2 ./. 1 . ./. . 2 1/0 . . ."), sample("nurimisaki")]
    assert assert_sound(technique, puzzles, positions=8)


def test_a_hitori_sandwich_and_pair_need_no_what_if():
    result = proved(make("hitori", "1 2 1 ./. . . ./3 3 . 3/. . . ."), max_chain=0, search=False)
    known = {(change["var"], change["is"]) for step in result.to_dict()["steps"] for change in step["changes"]}
    assert {("shading r1c2", "unshaded"), ("shading r3c4", "shaded")} <= known


def test_only_a_number_that_lies_is_struck_out():
    puzzle = sample("smullyanic-dynasty")
    final = deducer.solve(puzzle).steps[-1].after
    shaded = puzzle.model.layer(kit.Shading).shaded.known(final)
    labels = [shape for shape in puzzle.model.draw(final) if isinstance(shape, Label)]
    assert {(label.struck, bool(label.cell.bit & shaded)) for label in labels} == {(True, True), (False, False)}


def test_a_lone_unshaded_cell_is_no_dead_end():
    lone = [["shaded"] * 3, ["shaded", "unshaded", "shaded"], ["shaded"] * 3]
    assert lone in [found["shading"] for found in deducer.solutions(make("nurimisaki", ". . ./. . ./. . ."))]


def digits(model):
    return kit.Digits(model, values=[1, 2, 3]).at(model.board.all)


def shaded(model):
    return kit.Shading(model).shaded


def arms(relation):
    def rules(model):
        shade, middle = shaded(model), model.board.cell("r1c3")
        model.give(*shade.at(middle))
        model.add(kit.Compare("c", kit.Run(shade, middle, kit.LEFT), relation, kit.Run(shade, middle, kit.RIGHT)))

    return rules


def one_end(model):
    shade = shaded(model)
    model.add(kit.OneOf("the bar", {"lie left": shade.at("r1c1 r1c2"), "lie right": shade.at("r1c2 r1c3")}))


COUNTED = {
    "two different": (lambda m: m.add(kit.Different("d", digits(m), 2)), ". . .", 18),
    "all different": (lambda m: m.add(kit.Different("d", digits(m), at_least=3)), ". . .", 6),
    "few different": (lambda m: m.add(kit.Different("d", digits(m), at_most=1)), ". . .", 3),
    "not one": (lambda m: m.add(kit.CountIsNot("c", shaded(m).at(m.board.all), 1)), ". . .", 5),
    "equal runs": (arms("=="), ". . . . .", 4 + 1 + 1),
    "unequal runs": (arms("!="), ". . . . .", 10),
    "a shorter run": (arms("<"), ". . . . .", 5),
    "one of": (one_end, ". . .", 3),
}


@pytest.mark.parametrize("word", COUNTED)
def test_a_word_has_the_solutions_that_it_should_and_sound_ways(word):
    rules, grid, count = COUNTED[word]
    puzzle = built(rules, grid)
    assert len(list(deducer.solutions(puzzle))) == count
    assert assert_clauses_agree(puzzle, fillings=20)
    assert assert_sound("few-fillings", puzzle, positions=30)


def test_new_or_repeated_is_sound():
    assert assert_sound("new-or-repeated", built(COUNTED["two different"][0], ". . . ."), positions=40)


def test_a_predicate_and_a_line_say_why():
    def alike(one, other):
        """The two are alike."""
        return one == other

    def rules(model):
        shading = kit.Shading(model)
        model.give(*shading.shaded.at("r1c1"))
        model.add(kit.Predicate("the pair", shading, ["r1c1", "r1c2"], alike))
        rest = shading.at(model.board.all)[1:]
        model.add(kit.Along("the tail", rest, lambda last, it: None if it == last else it, says="no two are alike"))

    first, second, *_ = deducer.solve(built(rules, ". . . .")).steps
    assert "the pair (the two are alike) means that r1c2 is shaded" in first.text
    assert "he tail (no two are alike)" in second.text


def test_a_hidden_layer_is_not_in_the_answer_the_picture_or_the_code():
    def rules(model):
        helper, shading = kit.Digits(model), kit.Shading(model)
        model.hide(helper)
        model.give(helper[model.board.cells[0]].is_(1), *shading.unshaded.at("r1c2"))
        pair = helper[model.board.cells[0]], shading[model.board.cells[0]]
        model.add(kit.Predicate.over("the tie", pair, lambda digit, shade: (digit == 1) == (shade == "shaded")))

    puzzle = built(rules, ". .").with_keys(code=["r1"])
    result = proved(puzzle)
    assert (result.status, result.solution["shading"], result.code) == ("unique", [["shaded", "unshaded"]], "10")
    assert "digits" not in result.solution
    assert not [shape for shape in puzzle.model.draw(result.steps[-1].after) if isinstance(shape, Label)]


def test_routine_work_does_not_speak_of_a_hidden_layer():
    def rules(model):
        shading = kit.Shading(model)
        heat = kit.Shading(model, shaded="hot", unshaded="cold", name="heat")
        model.hide(heat)
        model.give(*shading.shaded.at("r1c1"))
        for cell, other in pairwise(model.board.cells):
            model.add(kit.Count(f"the pipe at {cell}", [*shading.shaded.at(cell), *heat.unshaded.at(cell)], 1))
            model.add(kit.Count(f"the pipe to {other}", [*heat.shaded.at(cell), *shading.shaded.at(other)], 1))
        model.give(*heat.shaded.at(model.board.cells[-1]))

    result = proved(built(rules, ". . . . ."))
    assert any(re.search(r"\b(hot|cold)\b", step.text) for step in result.steps)
    assert not re.search(r"\b(hot|cold)\b", " ".join(paragraph.text for paragraph in result.path.paragraphs()))
