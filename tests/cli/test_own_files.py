"""No command replaces a file that it did not write, unless it is named or forced."""

import pytest
from calling import call

import deducer
from deducer.publishing import post

ONE, OTHER = "https://puzz.link/p?sudoku/4/4/12o3g31g", "sudoku-4x4"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", post.FILES)
def test_publish_keeps_a_file_of_the_setter(name, tmp_path):
    (tmp_path / name).write_text("mine")
    done = call("publish", ONE, "--out", tmp_path)
    assert done.returncode == 2 and name in done.stderr and "--force" in done.stderr
    assert contents(tmp_path) == {name: b"mine"}
    assert call("publish", ONE, "--out", tmp_path, "--force").returncode == 0
    assert contents(tmp_path)[name] != b"mine"


def test_a_post_replaces_an_earlier_one_unless_that_was_edited(tmp_path, monkeypatch):
    call("publish", OTHER, "--out", tmp_path)
    code = deducer.publish(deducer.loads(ONE), tmp_path).code
    assert (tmp_path / "code.txt").read_text() == f"{code}\n"
    (tmp_path / "rules.txt").write_text("Better rules")
    before = contents(tmp_path)
    monkeypatch.setattr(post, "_sheet", lambda *_: pytest.fail("it began to solve"))
    with pytest.raises(deducer.PuzzleError, match=r"rules\.txt is edited by hand.*--force"):
        deducer.publish(deducer.loads(ONE), tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("puzzle", "exit_code"), [(ONE, 0), (OTHER, 2)])
def test_with_no_record_only_identical_files_are_replaced(puzzle, exit_code, tmp_path):
    call("publish", ONE, "--out", tmp_path)
    (tmp_path / ".post.deducer").unlink()
    before = contents(tmp_path)
    assert call("publish", puzzle, "--out", tmp_path).returncode == exit_code
    assert before.items() <= contents(tmp_path).items()


@pytest.mark.parametrize("record", [b"\xff", b"[1]", b"notes"])
def test_a_damaged_record_is_named(record, tmp_path):
    (tmp_path / ".post.deducer").write_bytes(record)
    assert ".post.deducer is damaged" in call("publish", ONE, "--out", tmp_path).stderr
    assert call("publish", ONE, "--out", tmp_path, "--force").returncode == 0


@pytest.mark.parametrize("picture", ["notes-puzzle.svg", "notes-end.svg"])
def test_markdown_replaces_the_named_page_and_only_its_own_pictures(picture, tmp_path):
    page = tmp_path / "notes.md"
    page.write_text("old")
    (tmp_path / picture).write_text("mine")
    assert picture in call("solve", ONE, "--markdown", page, "--html", tmp_path / "notes.html").stderr
    assert contents(tmp_path) == {"notes.md": b"old", picture: b"mine"}
    assert call("solve", ONE, "--markdown", page, "--force").returncode == 0
    assert [call("solve", puzzle, "--markdown", page).returncode for puzzle in (OTHER, ONE)] == [0, 0]
    (tmp_path / picture).write_text("touched up")
    assert "edited by hand" in call("solve", ONE, "--markdown", page).stderr


def test_generate_keeps_a_file_that_appears_while_it_works(tmp_path, monkeypatch):
    path = tmp_path / "sudoku-4-1.toml"
    monkeypatch.setattr("deducer.cli.commands.generate.dumps", lambda _: path.write_text("mine") and "ours")
    assert "there already" in call("generate", "sudoku", "--size", 4, "--seed", 1, "--out", tmp_path).stderr
    assert contents(tmp_path) == {path.name: b"mine"}
