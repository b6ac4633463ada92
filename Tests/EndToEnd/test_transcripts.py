"""Each folder in Tests/Transcripts holds requests, their recorded HTTP and the expected output."""

import json

import contract
import pytest
from session import BINARY, ROOT

from clients import execute

TRANSCRIPTS = sorted(path.parent for path in ROOT.glob("Tests/Transcripts/*/requests.jsonl"))
DEFAULT_HEADER = {"now": "2026-03-14T12:00:00Z", "keys": []}


def messages(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def record(folder, environment):
    """Runs the requests against the fake services, with the old recording's clock and keys."""
    old = folder / "recording.jsonl"
    header = messages(old)[0] if old.exists() else DEFAULT_HEADER
    keys = dict.fromkeys(header["keys"], "a-key-for-tests")
    command = [BINARY, "test", "--live", "--now", header["now"], folder]
    assert execute(environment | keys, *command, check=True).stdout.startswith("ok"), "rewritten"


@pytest.mark.golden
@pytest.mark.parametrize("folder", TRANSCRIPTS, ids=lambda folder: folder.name)
def test_transcript(folder, environment, services, request):
    if request.config.getoption("--rerecord"):
        record(folder, environment)
        services.requests.clear()

    execute(environment, BINARY, "test", "--exact", folder, check=True)
    assert services.requests == []
    methods = {sent["id"]: sent["method"] for sent in messages(folder / "requests.jsonl")}
    for reply in messages(folder / "replies.jsonl"):
        if "id" in reply:
            contract.check_reply(methods[reply["id"]], reply)
