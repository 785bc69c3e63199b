"""The page's main path in Firefox. Playwright cannot drive a stock Firefox, so a script in the page does."""

import json
import os
import shutil
import subprocess

import pytest

import deducer
from deducer.catalog.samples import sample_files

WALK = """<script>
const seen = { rows: [], errors: [] };
onerror = (message) => seen.errors.push(message);
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
byId("next-key").click();
seen.keyStep = current.id;
const name = current.querySelector(".cell");
name.dispatchEvent(new PointerEvent("pointerover", { bubbles: true }));
seen.lit = byId("lit").getBBox().width > 0;
press("Home");
while (current.id !== "end" && seen.rows.length < 999) {
  press("ArrowRight");
  seen.rows.push(current.id);
}
seen.shaded = byId("board").querySelectorAll("rect").length;
seen.boardHeight = byId("board").getBoundingClientRect().height;
dump(`\\nSEEN ${JSON.stringify(seen)}\\n`);
</script></body>"""


def test_a_reader_can_walk_from_the_puzzle_to_its_solution(tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox and not os.environ.get("CI"):
        pytest.skip("there is no firefox on PATH")
    result = deducer.solve(deducer.load(sample_files()["island-oasis"]))
    (page := tmp_path / "page.html").write_text(result.to_html("full").replace("</body>", WALK), encoding="utf-8")
    (tmp_path / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    command = [firefox, "--headless", "--profile", tmp_path, "--screenshot", tmp_path / "page.png", page.as_uri()]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=180, check=True).stdout
    seen = json.loads(printed.partition("SEEN ")[2].splitlines()[0])
    assert seen.pop("boardHeight") > 300
    assert seen == {
        "errors": [],
        "keyStep": f"step-{result.path.key[0]}",
        "lit": True,
        "rows": [*(f"step-{number}" for number in range(1, len(result.steps) + 1)), "end"],
        "shaded": len(result.puzzle.model.board.cells),
    }
