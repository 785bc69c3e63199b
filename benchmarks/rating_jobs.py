"""Time `deducer rate` on a file of one sudoku a line, with one job and with more. It needs idle cores, and Unix.

The corpus is repeated as often as `--count` needs. Nothing is remembered from one puzzle to the next.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from corpus import parser, puzzle_of, unique_cases


def timed(file: Path, jobs: int) -> tuple[float, str]:
    """The seconds that a batch takes, and a digest of its output."""
    start = time.monotonic()
    command = [sys.executable, "-m", "deducer", "rate", str(file), "--json", "--jobs", str(jobs)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        digest = hashlib.file_digest(process.stdout, "sha256").hexdigest()  # type: ignore[arg-type]
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.monotonic() - start
    if status:
        sys.exit("some puzzle was not rated")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cpu = usage.ru_utime + usage.ru_stime
    print(f"--jobs {jobs}: {seconds:.1f} s, {cpu:.1f} s of CPU, largest process {megabytes:.0f} MB", flush=True)
    return seconds, digest


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--count", type=int, default=2000)
    arguments.add_argument("--jobs", type=int, default=2)
    args = arguments.parse_args()
    cases = [case for corpus in args.corpora for case in unique_cases(corpus, args)]
    lines = ["".join(puzzle_of(case).to_dict()["grid"].split()) + "\n" for case in cases]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sudokus.txt")
        file.write_text("".join(islice(cycle(lines), args.count)), encoding="utf-8")
        (alone, expected), (together, found) = timed(file, 1), timed(file, args.jobs)
    print(f"{alone / together:.2f} times as fast, and the output {'is the same' if found == expected else 'DIFFERS'}")
    sys.exit(found != expected)


if __name__ == "__main__":
    main()
