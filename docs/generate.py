"""Regenerate the technique reference, the shelf of genres and every picture of the manual: `python docs/generate.py`.

The screenshot needs Chromium on PATH and playwright. Without Chromium the old one is kept.
"""

import re
import shutil
import textwrap
from pathlib import Path

import deducer
from deducer.basics.output_files import write_whole
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.render.picture import position
from deducer.render.reference import reference
from deducer.render.svg import svg

DOCS = Path(__file__).parent
IMAGES = DOCS / "images"
SCREENSHOT_OF = "island-oasis"
MOST_LETTERS = 750
"""Of a what-if that fits the screenshot."""
WIDTH = 120
SHELF_OPENING = """# More genres

Each is at most 40 lines of [the kit](../new-genre.md), and has the techniques of its rules. puzz.link links are read
and written. Each has a generated sample of its own name, and the files below are samples too.

A solution has `shading` or `digits`, with null at a wall; `lines` for a loop; `regions`; or `bridges`. A room's number
may stand in any of its cells. `#` is a wall, `2>` a number with its arrow, and `?` a clue with no count. In a Kakuro,
`16/7` is 16 down and 7 across. A Nonogram's `3,1` is two runs, and a dot of Spiral Galaxies is the cells under it."""


def pictured_samples() -> dict[str, Path]:
    """The sample that is named after each genre, and any other to whose picture a page links: `images/SAMPLE.svg`."""
    pages = "".join(page.read_text(encoding="utf-8") for page in [*DOCS.rglob("*.md"), DOCS.parent / "README.md"])
    wanted = {*registry.genres(), *re.findall(r"images/([\w-]+)\.svg", pages)}
    return {name: file for name, file in sample_files().items() if name in wanted}


def puzzle_and_solution(file: Path) -> str:
    puzzle = deducer.load(file)
    start, solution = position(puzzle.model.start), position(deducer.solve(puzzle, timeout=None).solutions[0])
    return svg([start, solution.since(start)], puzzle.title)


def shelf() -> str:
    """A section for each genre that has no page of its own, made from its definition and its smallest sample."""
    sections, samples = [SHELF_OPENING], sample_files()
    for name, genre in registry.genres().items():
        if not (DOCS / "genres" / f"{name}.md").exists():
            sample = deducer.load(samples.get(f"{name}-small", samples[name])).with_keys(title=None, source=None)
            rules = textwrap.fill(" ".join(genre.rules.split()), WIDTH)
            picture = f"![A generated {genre.title}](../images/{name}.svg)"
            sections += [f"## {genre.title}", genre.credit, picture, rules, f"```toml\n{deducer.dumps(sample)}```"]
    return "\n\n".join(sections) + "\n"


def screenshot(chromium: str) -> None:
    """The page at the broken rule that ends the longest what-if that fits, or else at the break-in."""
    from playwright.sync_api import sync_playwright

    files = (file for name, file in sample_files().items() if name.startswith(SCREENSHOT_OF))
    results = [deducer.solve(deducer.load(file), timeout=None) for file in files]
    what_ifs = [
        (len(step.chain), -letters, index, f"step-{number}.{len(step.chain)}")
        for index, result in enumerate(results)
        for number, step in enumerate(result.steps, 1)
        if len(step.cases) == 1 and (letters := sum(len(s.text) for s in (step, *step.chain))) < MOST_LETTERS
    ]
    *_, index, row = max(what_ifs, default=(0, 0, 0, f"step-{results[0].path.key[0]}"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1200, "height": 760})
        page.set_content(results[index].to_html())
        page.add_style_tag(content="body { font-family: Helvetica, Arial, sans-serif }")  # alike on every machine
        page.evaluate("row => go(document.getElementById(row))", row)
        page.screenshot(path=IMAGES / "walkthrough.png")


def main() -> None:
    files = {DOCS / path: text for path, text in reference().items()}
    files |= {IMAGES / f"{name}.svg": puzzle_and_solution(file) for name, file in pictured_samples().items()}
    files[DOCS / "genres" / "shelf.md"] = shelf()
    (IMAGES / "techniques").mkdir(parents=True, exist_ok=True)
    write_whole(files)
    for old in set(IMAGES.rglob("*.svg")) - set(files):
        old.unlink()
    if chromium := shutil.which("chromium"):
        screenshot(chromium)
    print(f"Wrote {len(files)} files" + (" and the screenshot." if chromium else ". No Chromium, so no screenshot."))
    if bare := [name for name in registry.techniques() if IMAGES / "techniques" / f"{name}.svg" not in files]:
        print(f"No worked example, or one that no longer holds: {', '.join(bare)}")
    if bare := [name for name in registry.genres() if name not in sample_files()]:
        print(f"No sample of the genre's own name: {', '.join(bare)}")


if __name__ == "__main__":
    main()
