"""Every release's database and transcripts, which later versions may add to and never change."""

import json
from pathlib import Path

import pytest
from session import BINARY

from clients import execute

HERE = Path(__file__).parent
FOLDERS = sorted(path.parent for path in HERE.glob("*/Transcripts/*/requests.jsonl"))
# By folder, the requests that now ask for a URL which the recording lacks: a book's edition, a
# search among editions, another catalogue, or a shorter forecast.
UNRECORDED = {
    "1.0.0/Transcripts/book-search": {1, 3, 4, 5},
    "1.0.0/Transcripts/errors": {5},
    "1.0.0/Transcripts/forecast": {3, 5},
    "1.0.0/Transcripts/headline": {1, 2, 5},
    "1.0.0/Transcripts/import-export": {3},
    "1.0.0/Transcripts/library": {2, 4},
}
LACKS_BOOKS = "The books of the unrecorded lookups were not added."
# By folder, why other replies differ, and which. None stands for the notifications.
EXCEPTIONS = {
    "1.0.0/Transcripts/forecast-openweathermap": {"Sun times and daily rain are corrected.": {2}},
    "1.0.0/Transcripts/headline": {LACKS_BOOKS: {3}},
    "1.0.0/Transcripts/import-export": {
        LACKS_BOOKS: {5, 6, 7, 8, 9},
        "It asks for RIS, which 1.0.0 refused.": {12},
    },
    "1.0.0/Transcripts/library": {LACKS_BOOKS: {None, 3, 5, 9, 12, 13, 14, 15, 17}},
    "1.1.0/Transcripts/import-export": {
        "Binding, Owned Copies and Original Publication Year have fields now.": {1, 2, 4, 5, 6},
        "A bibliography gives the year in which a work first came out.": {8, 12},
    },
}


@pytest.mark.parametrize("name", [str(folder.relative_to(HERE)) for folder in FOLDERS])
def test_frozen_transcript(name, environment):
    finished = execute(environment, BINARY, "test", "--json", HERE / name)
    [outcome] = json.loads(finished.stdout)["transcripts"]
    assert outcome["error"] is None
    differences = outcome["differences"]
    # Where another error was expected, only its code and kind are compared.
    unrecorded = {
        each["id"]
        for each in differences
        if "almanac test --live" in json.dumps(each) or each.get("actual") == "network"
    }
    assert unrecorded == UNRECORDED.get(name, set())
    others = {each["id"] for each in differences} - unrecorded
    assert others == set().union(*EXCEPTIONS.get(name, {}).values()), differences


def test_the_current_format_is_frozen(almanac):
    """Fails after a new migration until freeze.py has been run."""
    version = almanac.call("serverInfo")["schemaVersion"]
    dumps = [
        path.read_text(encoding="utf-8") for path in HERE.glob("*/Transcripts/database/almanac.sql")
    ]
    assert any(f"PRAGMA user_version = {version};" in dump for dump in dumps)
