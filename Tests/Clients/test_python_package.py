"""The Python client as its users get it: installed by pip, with the examples from its README."""

import os
import re
import sys

import pytest
from session import ROOT

from clients import client_environment, execute

PACKAGE = ROOT / "clients/python"
MISTAKES = """\
from almanac_client import Almanac
almanac = Almanac()
almanac.add_book(isnb="1")
almanac.list_books(sort="colour")
almanac.get_book(1)["book"]["titel"]
almanac.update_book(1, title=None)
"""


@pytest.fixture(params=["wheel", "git"])
def python(request, git_url, tmp_path):
    """A new environment that has the client, and nothing else."""
    python = tmp_path / "venv/bin/python"
    execute(os.environ, sys.executable, "-m", "venv", tmp_path / "venv", check=True)
    source = f"git+{git_url}#subdirectory=clients/python"
    if request.param == "wheel":
        execute(os.environ, python, "-m", "pip", "wheel", PACKAGE, cwd=tmp_path, check=True)
        [source] = tmp_path.glob("*.whl")
        assert source.name.endswith("-py3-none-any.whl")
    execute(os.environ, python, "-m", "pip", "install", source, check=True)
    return python


def test_examples_run_and_are_typed(python, environment, services, tmp_path):
    services.weather.now = None
    pages = [PACKAGE / "README.md", ROOT / "docs/clients.md"]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    examples = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    printed = ""
    for number, example in enumerate(examples):
        script = tmp_path / f"example_{number}.py"
        script.write_text(example, encoding="utf-8")
        finished = execute(client_environment(environment), python, "-X", "dev", script, check=True)
        assert finished.stderr == ""
        printed += finished.stdout
    assert "The Count of Monte Cristo" in printed

    (tmp_path / "mistakes.py").write_text(MISTAKES)
    mypy = [ROOT / ".build/linters/bin/mypy", "--strict", "--python-executable", python]
    report = execute(os.environ, *mypy, *tmp_path.glob("*.py"), cwd=tmp_path).stdout
    faults = re.findall(r"^(\S+): error", report, re.MULTILINE)
    assert faults == [f"mistakes.py:{line}" for line in range(3, 7)], report
