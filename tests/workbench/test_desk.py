"""The desk: its edits of a file, its guards, and its page in headless Chromium."""

import json
import re
import signal
import subprocess
import sys
import threading
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from calling import call

import deducer
from deducer.basics.clock import Job
from deducer.desk import draft_file
from deducer.desk.draft_file import DraftFile, NewerSave, with_edits

CAVE = '''# my cave
genre = "cave"  # not an oasis
grid = """
.  .  .  .  3
2  .  .  .  .
.  .  .  .  2
.  .  .  .  .
3  .  .  .  .
"""
'''
UNIQUE = CAVE.replace(".  .  .  .  .\n", ".  .  7  .  .\n")
SUDOKU = 'genre = "sudoku"\ngrid = """\n1 . | . .\n. . | . .\n----+----\n. . | . .\n. . | . .\n"""\n'
CAGE = {"cells": "r4c1 r4c2", "sum": 3}
ONE_CAGE = 'Cages = [\n  {cells="r1c1 r1c2", sum=3},  # first\n]\n'
CAGE_TABLE = '\n[[cages]]  # first\ncells = "r1c1 r1c2"\nsum = 3\n'


@pytest.mark.parametrize(
    ("text", "edits", "wanted"),
    [
        (CAVE, [("r4c3", 7)], UNIQUE),
        (UNIQUE, [("r4c3", None)], CAVE),
        (CAVE, [("r2c1", 10)], CAVE.replace("2  .  .  .  .", "10 .  .  .  .")),
        (CAVE.replace("\n", "\r\n"), [("r4c3", 7)], UNIQUE.replace("\n", "\r\n")),
        (SUDOKU, [("r1c3", 2)], SUDOKU.replace("1 . | .", "1 . | 2")),
        (SUDOKU + 'top = "1 . . ."  # mine\n', [("top c1", None)], SUDOKU + 'top = ". . . ."  # mine\n'),
        (SUDOKU + ONE_CAGE, [("cages", CAGE)], SUDOKU + ONE_CAGE[:-2] + '  { cells = "r4c1 r4c2", sum = 3 },\n]\n'),
    ],
)
def test_an_edit_changes_only_its_own_clue(text, edits, wanted):
    assert with_edits(text, edits) == wanted


@pytest.mark.parametrize(
    "edits", [[("cages", CAGE)], [("cage r1c1", CAGE)], [("odd", "r2c2")], [("left r1", 1), ("r4c4", 2)]]
)
@pytest.mark.parametrize("ending", [ONE_CAGE, CAGE_TABLE, CAGE_TABLE + "[position]  # last\nmarks = []"])
def test_any_layout_takes_an_edit_and_keeps_its_comments(ending, edits):
    edited = with_edits(f"# top\n{SUDOKU}{ending}", edits)
    assert deducer.loads(edited) == deducer.loads(SUDOKU + ending).with_clues(edits)
    assert set(re.findall("# .*", "# top\n" + ending)) <= set(re.findall("# .*", edited))


def test_a_link_is_not_edited():
    with pytest.raises(deducer.PuzzleError, match="deducer convert"):
        with_edits("https://puzz.link/p?cave/5/5/j32n2h7h3j", [("r1c1", 2)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_edits_are_undone_byte_for_byte(tmp_path, encoding):
    file, first = DraftFile(tmp_path / "draft.toml"), f"# \u00e9t\u00e9\n{CAVE}".encode(encoding)
    file.path.write_bytes(first)
    file.edit(file.read().version, [("r4c3", 7)])
    assert file.path.read_bytes() == f"# \u00e9t\u00e9\n{UNIQUE}".encode(encoding)
    file.edit(file.read().version, [("r1c1", 2)])
    file.undo()
    file.undo()
    assert file.path.read_bytes() == first and list(tmp_path.iterdir()) == [file.path]


def test_a_newer_save_is_never_overwritten(tmp_path, monkeypatch):
    file = DraftFile(tmp_path / "draft.toml")
    file.path.write_text(CAVE)
    file.edit(seen := file.read().version, [("r4c3", 7)])
    file.path.write_text(newer := UNIQUE + "# newer\n")
    for attempt in (file.undo, lambda: file.edit(seen, [("r1c1", 2)])):
        with pytest.raises(NewerSave):
            attempt()
    assert file.path.read_text() == newer
    monkeypatch.setattr(draft_file, "with_edits", lambda text, edits: file.path.write_text("# meanwhile") and CAVE)
    with pytest.raises(NewerSave):
        file.edit(file.read().version, [])
    assert file.path.read_text() == "# meanwhile" and list(tmp_path.iterdir()) == [file.path]


def test_work_that_is_called_off_stops():
    job, started, reports = Job(), threading.Event(), []
    empty = deducer.loads("." * 81)

    def count():
        reports.append(deducer.check(empty, limit=10**9, timeout=None, progress=lambda *_: started.set()))

    thread = threading.Thread(target=job.run, args=[count], daemon=True)
    thread.start()
    started.wait()
    job.call_off()
    thread.join(60)
    assert not reports[0].finished


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """The file, and the address that the command prints for it."""
    file = tmp_path_factory.mktemp("desk") / "draft.toml"
    file.write_text(CAVE)
    command = [sys.executable, "-m", "deducer", "desk", file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield file, process.stdout.readline().split()[-1]
        finally:
            process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == ""


def ask(address, path, *, token=True, body=None, **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=60)
    query = parts.query if token is True else token
    connection.request("GET" if body is None else "POST", f"{path}?{query}", body, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_only_its_own_page_is_answered(desk):
    file, address = desk
    assert urlsplit(address).hostname == "127.0.0.1" and ask(address, "/")[0] == 200
    before = file.read_text()
    edit = json.dumps({"version": DraftFile(file).read().version, "edits": [["r1c1", 2]]})
    strangers = [{"token": ""}, {"token": "token=%C3%A9"}, {"Host": "desk.example"}, {"Origin": "http://desk.example"}]
    for stranger in strangers:
        for path, body in [
            ("/", None),
            ("/events", None),
            ("/steps", None),
            ("/edit", edit),
            ("/undo", ""),
            ("/redo", ""),
        ]:
            assert ask(address, path, body=body, **stranger)[0] == 403
    assert ask(address, "/draft.toml")[0] == 404
    for bad in ["{", "[]", edit.replace('"r1c1", ', ""), edit.replace("r1c1", "r9c9")]:
        assert ask(address, "/edit", body=bad)[0] == 400
    assert file.read_text() == before


def test_a_setter_edits_takes_a_suggestion_and_undoes_it(desk, browser):
    from playwright.sync_api import expect

    (file, address), page, faults = desk, browser.new_page(), []
    expect.set_options(timeout=60_000)
    page.on("pageerror", faults.append)
    page.goto(address)
    verdict = page.locator("#verdict")
    expect(verdict).to_have_text(re.compile("There are .* solutions"))
    expect(page.locator("#solutions > svg")).to_have_count(2)

    page.click('[data-place="r4c3"]')
    page.get_by_role("button", name=re.compile("Put 7 at r4c3.*unique, hardest")).click()
    expect(verdict).to_have_text("The solution is unique.")
    assert file.read_text() == UNIQUE
    expect(page.locator("#rating")).to_contain_text("Rated")
    page.click("#path summary")
    expect(page.frame_locator("#steps").locator("h1")).to_have_text("Cave")

    page.click("#undo")
    expect(verdict).to_have_class("multiple")
    assert file.read_text() == CAVE

    saved = file.with_name("draft.new")  # as an editor saves, by moving a new file over the old
    saved.write_text('title = "<img src=x>"\n' + CAVE.replace(".  .  .  .  3", "9  .  .  .  3"))
    saved.replace(file)
    expect(verdict).to_contain_text("clues clash: r1c1")
    expect(page.locator("#title")).to_have_text("<img src=x>")

    file.write_text(CAVE[:-9])
    expect(page.locator("#error")).to_contain_text("not valid TOML")
    expect(page.locator("#drawing")).to_contain_text("9")
    file.write_text(CAVE)
    expect(page.locator("#error")).to_be_hidden()
    page.close()
    assert faults == []


def test_a_file_that_is_not_there_is_refused(tmp_path):
    done = call("desk", tmp_path / "none.toml")
    assert done.returncode == 2 and "No such file" in done.stderr
