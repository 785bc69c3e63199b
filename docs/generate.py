"""Regenerate the technique reference and every picture of the manual: `python docs/generate.py`.

The screenshot needs Chromium on PATH and playwright. Without Chromium the old one is kept.
"""

import shutil
from pathlib import Path

import deducer
from deducer import registry
from deducer.files import write_whole
from deducer.render.picture import position
from deducer.render.reference import reference
from deducer.render.svg import svg
from deducer.samples import sample_files

DOCS = Path(__file__).parent
SCREENSHOT_OF = "island-oasis"


def samples_of(genre: str) -> list[deducer.Puzzle]:
    puzzles = (deducer.load(path) for name, path in sample_files().items() if name.startswith(genre))
    return [puzzle for puzzle in puzzles if puzzle.genre.name == genre]


def puzzle_pictures() -> dict[Path, str]:
    """For each genre, a sample without add-ons, and beside it its solution. Also the sample with the most add-ons."""
    chosen = {}
    for genre in registry.genres():
        if samples := samples_of(genre):
            chosen[genre] = min(samples, key=lambda puzzle: (len(puzzle.addons), abs(puzzle.model.board.rows - 8)))
    chosen["variants"] = max(samples_of("sudoku"), key=lambda puzzle: len(puzzle.addons))
    pictures = {}
    for name, puzzle in chosen.items():
        solution = deducer.solve(puzzle, timeout=None).solutions[0]
        start = position(puzzle.model.start)
        pictures[Path("images", f"{name}.svg")] = svg([start, position(solution).since(start)], puzzle.title)
    return pictures


def screenshot(chromium: str) -> None:
    """The page at the broken rule that ends a what-if of a few steps, or else at the break-in."""
    from playwright.sync_api import sync_playwright

    results = [deducer.solve(puzzle, timeout=None) for puzzle in samples_of(SCREENSHOT_OF)]
    what_ifs = [
        (abs(len(step.chain) - 3), index, f"step-{number}.{len(step.chain)}")
        for index, result in enumerate(results)
        for number, step in enumerate(result.steps, 1)
        if len(step.cases) == 1
    ]
    _, index, row = min(what_ifs, default=(0, 0, f"step-{results[0].path.key[0]}"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1200, "height": 760})
        page.set_content(results[index].to_html())
        page.evaluate("row => go(document.getElementById(row))", row)
        page.screenshot(path=DOCS / "images" / "walkthrough.png")


def main() -> None:
    files = {DOCS / path: text for path, text in (reference() | puzzle_pictures()).items()}
    (DOCS / "images" / "techniques").mkdir(parents=True, exist_ok=True)
    write_whole(files)
    for old in set((DOCS / "images" / "techniques").iterdir()) - set(files):
        old.unlink()
    if chromium := shutil.which("chromium"):
        screenshot(chromium)
    print(f"Wrote {len(files)} files" + (" and the screenshot." if chromium else ". No Chromium, so no screenshot."))


if __name__ == "__main__":
    main()
