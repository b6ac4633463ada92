"""Each test gets a new VS Code with the packed extension, the real binary and the fake services."""

import contextlib
import os
import shlex
import shutil

import code_server
import pytest
from fake_weather import NOW
from playwright.sync_api import expect, sync_playwright
from session import BINARY, PATIENCE, ROOT
from workbench import Workbench

LOOPBACK_ONLY = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

# Milliseconds. A shorter wait, in seconds, helps while writing a test.
WAIT = 1000 * float(os.environ.get("ALMANAC_PATIENCE", PATIENCE))
expect.set_options(timeout=WAIT)


class Program:
    """An `almanac` for the editor's PATH that notes each process id and becomes the binary."""

    def __init__(self, folder):
        folder.mkdir()
        self.path = folder / "almanac"
        self._log = folder / "processes"
        self._log.touch()
        log, binary = shlex.quote(str(self._log)), shlex.quote(BINARY)
        self.path.write_text(f'#!/bin/sh\necho $$ >>{log}\nexec {binary} --now {NOW} "$@"\n')
        self.path.chmod(0o755)

    @property
    def process_ids(self):
        return [int(line) for line in self._log.read_text().split()]


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*LOOPBACK_ONLY, "--disable-gpu"]
        )


@pytest.fixture(scope="session")
def extensions(tmp_path_factory):
    return code_server.install(ROOT / "dist/almanac.vsix", tmp_path_factory.mktemp("installed"))


@pytest.fixture
def almanac(start):
    """A second server on the editor's data, by the same clock."""
    return start("--now", NOW)


@pytest.fixture
def program(tmp_path):
    return Program(tmp_path / "bin")


@pytest.fixture
def workspace(tmp_path):
    folder = tmp_path / "writing"
    folder.mkdir()
    return folder


@pytest.fixture
def open_editor(browser, extensions, environment, program, workspace, tmp_path):
    """Opens the window: open_editor({"some.setting": 1}, views=False, SOME_VARIABLE="1")."""
    with contextlib.ExitStack() as stack:

        def open_editor(settings=None, views=True, **variables):
            path = f"{program.path.parent}:{os.environ['PATH']}"
            variables = environment | {"PATH": path} | variables
            address = stack.enter_context(
                code_server.serve(tmp_path, extensions, variables, settings or {})
            )
            context = browser.new_context(
                viewport={"width": 1200, "height": 800},
                # Compressing the editor's scripts for each new window is wasted on loopback.
                extra_http_headers={"Accept-Encoding": "identity"},
            )
            stack.callback(context.close)
            context.set_default_timeout(WAIT)
            window = context.new_page()
            # For whoever has to explain a failure.
            stack.callback(window.screenshot, path=tmp_path / "last.png")
            window.goto(f"{address}/?folder={workspace}")
            editor = Workbench(window)
            editor.wait_until_ready()
            if views:
                editor.show_views()
            return editor

        yield open_editor
