"""Small ways to lose something, each of which is refused or made harmless."""

import json

import pytest
from exchange import assert_has, exported, imported
from fake_books import MONTE_CRISTO, PDF, SICP
from session import Session, run

BACKWARDS = {"started": "2024-05-02", "finished": "2024-04"}


@pytest.mark.parametrize(("is_running", "name"), [(True, ""), (True, "-wal"), (False, "")])
def test_nothing_replaces_another_library(almanac, start, environment, tmp_path, is_running, name):
    other = start("--data-dir", tmp_path / "other")
    other.call("addBook", title="Emma")
    if not is_running:
        other.close()
    path = tmp_path / f"other/almanac.db{name}"
    before = path.read_bytes()
    assert (
        almanac.error("exportBooks", format="csv", path=str(path), overwrite=True)["code"] == 1004
    )
    assert run(environment, b"", "--record", path).returncode == 2
    assert path.read_bytes() == before


def test_a_wrong_clock_does_not_empty_the_cache(start):
    start().call("lookupISBN", isbn=SICP.isbn)
    start("--now", "2099-01-01").call("lookupISBN", isbn=MONTE_CRISTO.isbn)
    assert not start("--offline").call("lookupISBN", isbn=SICP.isbn)["stale"]


@pytest.mark.parametrize("link", ["~/Dune: a.pdf", "Dune: a.pdf", "./Dune: a.pdf"])
def test_a_link_is_made_absolute(environment, tmp_path, link):
    (tmp_path / "Dune: a.pdf").write_bytes(PDF)
    server = Session([], environment, cwd=tmp_path)
    try:
        added = server.call("addBook", title="Dune", fileUrl=link)["book"]
        updated = server.call("updateBook", id=1, coverUrl=link)["book"]
        assert added["fileUrl"] == updated["coverUrl"] == str(tmp_path / "Dune: a.pdf")
        assert server.call("getFile", id=1)["bytes"] == len(PDF)
    finally:
        server.dispose()


def test_a_new_reading_cannot_finish_before_it_starts(almanac):
    almanac.call("addBook", title="A", readings=[{"started": "2024-05-02", "finished": "2024"}])
    assert almanac.error("addBook", title="B", readings=[BACKWARDS])["param"] == "readings"
    assert almanac.error("updateBook", id=1, readings=[BACKWARDS])["param"] == "readings"


def test_a_stored_backwards_reading_stays(almanac, tmp_path):
    books = [{"title": "A", "citationKey": "a", "readings": [BACKWARDS], "fileUrl": "a.pdf"}]
    (tmp_path / "old.json").write_text(json.dumps({"version": 1, "books": books}))
    imported(almanac, tmp_path / "old.json")
    book = almanac.call("getBook", id=1)["book"]
    almanac.call("updateBook", **book | {"rating": 1})
    almanac.call("addBook", **almanac.call("removeBook", id=1)["book"])
    assert_has(
        exported(almanac)[0], readings=[tuple(BACKWARDS.values())], fileUrl="a.pdf", rating=1
    )
