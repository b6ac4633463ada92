"""Random parameters for every method, and service replies with parts spoilt at random."""

import json
import shutil

import awkward
import contract
import pytest
from effort import scaled
from fake_books import PDF, png
from fake_weather import NOW
from generated_params import Generator
from probes import capped, check_database, make_format_1, replies_in, saved_books, write_books_csv
from session import ROOT, Session, line, run

RECORDINGS = [
    path
    for path in sorted(ROOT.glob("Tests/Transcripts/*/recording.jsonl"))
    if '"status":200,"body"' in path.read_text()
]


@pytest.mark.parametrize(
    ("network", "library"), [("offline", "new"), ("offline", "migrated"), ("online", "new")]
)
def test_every_method_answers_within_its_contract(
    start, environment, services, data_dir, tmp_path, rng, network, library
):
    if library == "migrated":
        make_format_1(data_dir)
    services.routes |= {"/cover": png(120, 180), "/file": PDF, "/catalog": [{"title": "A"}]}
    generator = Generator(rng, tmp_path, services.url)
    methods = [method for name, method in contract.methods().items() if name != "shutdown"]
    schemas = {
        (method["name"], param["name"]): contract.validator(param["schema"])
        for method in methods
        for param in method["params"]
    }
    # Offline there are no rate limits to wait for, and what was fetched here is still served.
    almanac = start("--now", NOW)
    almanac.call("importBooks", path=write_books_csv(tmp_path / "books.csv", 8))
    almanac.call("addCity", name="London")
    almanac.call("forecast")
    almanac.close()
    flags = ["--now", NOW] + (["--offline"] if network == "offline" else [])
    almanac = capped(Session(flags, environment, cwd=tmp_path))
    try:
        for _ in range(scaled(20, 1500) if network == "offline" else scaled(3, 100)):
            sent = []
            for method in rng.sample(methods, len(methods)):
                make = generator.well_typed if rng.random() < 0.7 else generator.ill_typed
                params = make(method)
                sent.append((almanac.send(method["name"], **params), method["name"], params))
            for id, name, params in sent:
                reply = almanac.reply(id)
                for key, value in params.items() if "result" in reply else []:
                    # Null stands for absent, and [] for the empty object that Lua cannot write.
                    is_lenient = "null" in json.dumps(value) or "[]" in json.dumps(value)
                    assert is_lenient or schemas[name, key].is_valid(value), (name, key, value)

        # Whatever got in must come out, and go back in.
        books = saved_books(almanac)
        almanac.call("exportBooks", format="json", path=str(tmp_path / "all.json"))
        assert almanac.close() == 0
    finally:
        almanac.dispose()
    check_database(data_dir / "almanac.db")
    fresh = start("--offline", "--data-dir", tmp_path / "fresh")
    fresh.call("importBooks", path=str(tmp_path / "all.json"))
    assert saved_books(fresh) == books


def spoilt(exchange, rng):
    try:
        body = json.loads(exchange.get("body", ""))
    except ValueError:
        return exchange
    for _ in range(rng.choice([0, 1, 3, 10])):
        if body:
            awkward.spoil(body, rng)
    return exchange | {"body": json.dumps(body)}


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda path: path.parent.name)
def test_spoilt_service_replies(environment, data_dir, tmp_path, rng, recording):
    """Replayed, so that no rate limit applies and no URL in them is ever fetched."""
    folder = shutil.copytree(recording.parent, tmp_path / "Transcripts/spoilt")
    shutil.copytree(ROOT / "Tests/Fixtures", tmp_path / "Fixtures")
    requests = (folder / "requests.jsonl").read_bytes()
    methods = {sent["id"]: sent["method"] for sent in map(json.loads, requests.splitlines())}
    exchanges = [json.loads(text) for text in recording.read_bytes().splitlines()]
    for _ in range(scaled(2, 150)):
        (folder / "spoilt.jsonl").write_bytes(b"".join(line(spoilt(e, rng)) for e in exchanges))
        finished = run(environment, requests, "--replay", "spoilt.jsonl", cwd=folder)
        assert (finished.returncode, finished.stderr) == (0, b"")
        replies = replies_in(finished.stdout)
        for id, method in methods.items():
            contract.check_reply(method, replies[id])
        shutil.rmtree(data_dir)
