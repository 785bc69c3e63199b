"""Every example in the README and the manual is run, and every link leads somewhere.

A page runs in a folder of its own that holds docs/examples. Its blocks run in order:

- `python` is executed, as a doctest if it has `>>>`;
- in `console`, each `$` line is run by the shell and must print what follows it, where `...` stands for anything;
- `toml` with a `genre` must load, and is saved if its first line names a file, as `# draft.toml` does.

`sh` blocks hold installs and long benchmarks, and `text` blocks are not examples.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import deducer
from deducer.catalog import registry

ROOT = Path(__file__).parents[2]
PAGES = {str(page.relative_to(ROOT)): page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
RUN = ("python", "console", "toml")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def run_python(code, names):
    if ">>>" not in code:
        exec(code, names)
        return
    test = doctest.DocTestParser().get_doctest(code, names, "the page", None, 0)
    assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
    names.update(test.globs)


def run_console(session):
    for command, wanted in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        report = f"$ {command}\n{done.stdout}"
        assert "Traceback" not in done.stdout, report
        if wanted.strip():
            # A leading word, since the matcher would let `...` swallow no space at the start.
            assert doctest.OutputChecker().check_output(f"> {wanted}", f"> {done.stdout}", FLAGS), report
        else:
            assert done.returncode == 0, report


def run_toml(text):
    if name := re.match(r"# ([\w-]+\.toml)\n", text):
        Path(name[1]).write_text(text, encoding="utf-8")
    if genre := re.search(r'^genre = "(.*)"', text, re.MULTILINE):
        if genre[1] not in registry.genres():
            deducer.load_plugins([Path(f"{genre[1].replace('-', '_')}.py")])
        deducer.loads(text)


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if any(k in RUN for k, _ in blocks(page))])
def test_the_examples_run(name, tmp_path):
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUTF8": "1"}
    # In a process of its own, since a page may load plug-ins.
    command = [sys.executable, __file__, name]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", PAGES)
def test_every_block_says_what_it_is(name):
    assert {kind for kind, _ in blocks(PAGES[name])} <= {*RUN, "sh", "text", "json"}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    prose = BLOCK.sub("", PAGES[name].read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose)
    assert [link for link in links if not (PAGES[name].parent / link).exists()] == []


if __name__ == "__main__":
    page_names = {"__name__": "page"}
    for kind, body in blocks(PAGES[sys.argv[1]]):
        if kind == "python":
            run_python(body, page_names)
        elif kind == "console":
            run_console(body)
        elif kind == "toml":
            run_toml(body)
