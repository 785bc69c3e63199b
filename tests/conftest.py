import os
import shutil
import socket

import pytest

from deducer.catalog import plugins


@pytest.fixture(autouse=True, scope="session")
def no_real_site():
    """HTTPS goes to a port of ours that refuses it. That holds in the processes that a test starts, too."""
    with socket.socket() as closed, pytest.MonkeyPatch.context() as patch:
        closed.bind(("127.0.0.1", 0))
        patch.setenv("https_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        yield


@pytest.fixture
def own_registry(monkeypatch):
    """What a test registers or loads is gone after it."""
    monkeypatch.setattr(plugins, "_added", list(plugins._added))
    monkeypatch.setattr(plugins, "_found", {})
    monkeypatch.setattr(plugins, "_loaded", list(plugins._loaded))


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not os.environ.get("CI"):
        pytest.importorskip("playwright")
        if not chromium:
            pytest.skip("there is no chromium on PATH")
    assert chromium, "CI must have chromium on PATH"
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
