"""Every release's database and transcripts, which later versions may add to and never change."""

import json
from pathlib import Path

import pytest
from session import BINARY

from clients import execute

HERE = Path(__file__).parent
FOLDERS = sorted(path.parent for path in HERE.glob("*/Transcripts/*/requests.jsonl"))
# By folder, the requests whose replies may differ, and why.
EXCEPTIONS = {"1.0.0/Transcripts/import-export": {12: "It asks for RIS, which 1.0.0 refused."}}


@pytest.mark.parametrize("name", [str(folder.relative_to(HERE)) for folder in FOLDERS])
def test_frozen_transcript(name, environment):
    finished = execute(environment, BINARY, "test", "--json", HERE / name)
    [outcome] = json.loads(finished.stdout)["transcripts"]
    assert outcome["error"] is None
    differences = outcome["differences"]
    assert [each["id"] for each in differences] == list(EXCEPTIONS.get(name, {})), differences
    assert all("result" in each["actual"] for each in differences)


def test_the_current_format_is_frozen(almanac):
    """Fails after a new migration until freeze.py has been run."""
    version = almanac.call("serverInfo")["schemaVersion"]
    dumps = [
        path.read_text(encoding="utf-8") for path in HERE.glob("*/Transcripts/database/almanac.sql")
    ]
    assert any(f"PRAGMA user_version = {version};" in dump for dump in dumps)
