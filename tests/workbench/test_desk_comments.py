"""An edit at the desk keeps each comment with its clue."""

import pytest

from deducer.desk.draft_file import DraftFile, with_edits

TOP = 'genre = "sudoku"\ngrid = """\n1 . . .\n. . . .\n. . . .\n. . . .\n"""\n'
TABLE = '# above {0}\n[[cages]]  # beside {0}\n# within {0}\ncells = "r{0}c1 r{0}c2"\nsum = 5  # sum {0}\n'
ITEM = '  # above {0}\n  {{ cells = "r{0}c1 r{0}c2", sum = 5 }},  # beside {0}\n'
END = "# so far\n[position]\nmarks = []\n"
LAYOUTS = {
    "tables": lambda rows: TOP + "".join("\n" + TABLE.format(row) for row in rows),
    "tight tables": lambda rows: TOP + "".join(map(TABLE.format, rows)) + END,
    "under a heading": lambda rows: f"{TOP}\n# Cages\n\n" + "".join(TABLE.format(row) + "\n" for row in rows) + END,
    "array": lambda rows: f"{TOP}# all\ncages = [  # these\n{''.join(map(ITEM.format, rows))}  # more to come\n]\n",
}
NEW = {"cells": "r4c1 r4c2", "sum": 3}


@pytest.mark.parametrize("removed", [[1], [2], [3], [1, 3], [1, 2, 3]], ids=str)
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_clue_takes_only_its_own_comments_with_it_and_undo_brings_them_back(layout, removed, tmp_path):
    file = DraftFile(tmp_path / "draft.toml")
    file.path.write_text(layout([1, 2, 3]))
    file.edit(file.read().version, [(f"cage r{row}c1", None) for row in removed])
    assert file.path.read_text() == layout([row for row in (1, 2, 3) if row not in removed])
    file.undo()
    assert file.path.read_text() == layout([1, 2, 3])


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        (TABLE.format(1) + END, ("cages", NEW), f'{TABLE.format(1)}\n[[cages]]\ncells = "r4c1 r4c2"\nsum = 3\n{END}'),
        (TABLE.format(1), ("odd", "r2c2"), f'odd = [\n  "r2c2",\n]\n{TABLE.format(1)}'),
        (TABLE.format(4), ("cage r4c1", NEW), TABLE.format(4).replace("5", "3")),
        (TABLE.format(4), ("cage r4c1", {"cells": "r4c1 r4c2"}), TABLE.format(4).replace("sum = 5  ", "")),
        (
            f'[[cages]]\ncells = "r4c1 r4c2"\n{TABLE.format(1)}',
            ("cage r4c1", NEW),
            f'[[cages]]\ncells = "r4c1 r4c2"\nsum = 3\n{TABLE.format(1)}',
        ),
        ('odd = ["r1c1", "r2c2"]  # both', ("odd r1c1", None), 'odd = ["r2c2"]  # both'),
        ('odd = ["r1c1", "r2c2"]  # both', ("odd r2c2", None), 'odd = ["r1c1"]  # both'),
        ('odd = ["r1c1"]  # one', ("odd r1c1", None), "odd = []  # one"),
        ('odd = ["r1c1"]  # one', ("odd", "r2c2"), 'odd = ["r1c1", "r2c2"]  # one'),
        ('odd = ["r1c1",  # a\n  "r2c2"]', ("odd r1c1", None), 'odd = [\n  "r2c2"]'),
        ('odd = ["r1c1",  # a\n  # b\n  "r2c2"]', ("odd r2c2", None), 'odd = ["r1c1",  # a\n]'),
        ('odd = [\n  "r1c1"  # a, b\n]', ("odd", "r2c2"), 'odd = [\n  "r1c1",  # a, b\n  "r2c2",\n]'),
        ('odd = [\n  "r1c1", "r2c2",  # both\n]', ("odd r2c2", None), 'odd = [\n  "r1c1",  # both\n]'),
        (f'rules = """\n# 1"""\n{TABLE.format(1)}', ("cage r1c1", None), 'rules = """\n# 1"""\n'),
    ],
    ids=range(14),
)
def test_no_comment_moves_to_another_clue(before, edit, after):
    assert with_edits(TOP + before, [edit]) == TOP + after
