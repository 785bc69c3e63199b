"""Time the desk from a change to its verdict, on the unique puzzles of a corpus.

    python benchmarks/desk.py CORPUS.jsonl... [--match 6x6] [--every 2]

A save writes a draft made from a puzzle. An edit is the page's own: it removes a clue from the whole puzzle, and then
puts it back. Each comes while the desk is still at work on the last. Times are by the clock, so it needs an idle core.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from corpus import draft_of, parser, puzzle_of, unique_cases

import deducer


class Page:
    """Asks what the desk's page asks."""

    def __init__(self, address: str, file: Path) -> None:
        self.address, self.file, self.opener = address, file, build_opener(ProxyHandler({}))
        events = self.opener.open(address.replace("/?", "/events?"))
        self.views = (json.loads(line.removeprefix(b"data:")) for line in events if line.strip())
        self.view = next(view for view in self.views if "verdict" in view)

    def save(self, puzzle: deducer.Puzzle, title: str) -> float:
        text, start = deducer.dumps(puzzle.with_keys(title=title)), time.perf_counter()
        self.file.write_text(text, encoding="utf-8")
        return self._verdict("title", title) - start

    def edit(self, **action: str) -> float:
        body, start = json.dumps({"version": self.view["version"], **action}), time.perf_counter()
        stamp = json.load(self.opener.open(self.address.replace("/?", "/edit?"), body.encode()))
        return self._verdict("serial", stamp["serial"]) - start

    def _verdict(self, key: str, value: object) -> float:
        self.view = next(
            view for view in self.views if view.get(key) == value and ("verdict" in view or "late" in view)
        )
        return time.perf_counter()


def main() -> None:
    args = parser(__doc__).parse_args()
    cases = [case for corpus in args.corpora for case in unique_cases(corpus, args)]
    saves, edits = [], []
    with TemporaryDirectory() as folder:
        file = Path(folder, "draft.toml")
        file.write_text(deducer.dumps(draft_of(cases[-1])), encoding="utf-8")
        with subprocess.Popen([sys.executable, "-m", "deducer", "desk", file], stdout=subprocess.PIPE) as desk:
            try:
                page = Page(desk.stdout.readline().split()[-1].decode(), file)
                for number, case in enumerate(cases):
                    saves.append(page.save(draft_of(case), f"Draft {number}"))
                    page.save(puzzle_of(case), f"Puzzle {number}")
                    painted = {tool["name"] for tool in page.view["tools"] if tool["takes"] == "paint"}
                    for clue in [thing for thing in page.view["things"] if thing["tool"] not in painted][:1]:
                        is_outside = any(
                            it["name"] == clue["tool"] and it["takes"] == "outside" for it in page.view["tools"]
                        )
                        place = " ".join(clue["cells"][:1] if is_outside else clue["cells"])
                        edits.append(page.edit(remove=clue["tool"], name=clue["name"]))
                        edits.append(page.edit(put=clue["tool"], place=place, text=clue["text"], instead_of=""))
            finally:
                desk.terminate()
    for name, seconds in (("saves", saves), ("edits", edits)):
        if seconds:
            median, late = statistics.median(seconds), sum(second > 1 for second in seconds)
            print(f"{name} {len(seconds)}  median {median:.2f} s  worst {max(seconds):.2f} s  over 1 s: {late}")


if __name__ == "__main__":
    main()
