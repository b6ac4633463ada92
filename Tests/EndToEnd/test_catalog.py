"""A catalogue is downloaded once, and a refresh keeps what the user has done."""

import json
from pathlib import Path

import pytest
from exchange import assert_has, counts, exported, imported, problems
from fake_books import PDF
from standin import Reply

PATH = "/catalog.json"


def entry(title="Pro Git", **members):
    return {"title": title, "authors": "Scott Chacon, Ben Straub", "tags": "git"} | members


@pytest.fixture
def url(services):
    services.routes[PATH] = [entry()]
    return services.url + PATH


def test_once_loaded_it_needs_no_network_and_changes_nothing(start, services, url, data_dir):
    almanac = start()
    assert counts(almanac.call("loadCatalog", url=url)) == (1, 0, 0)
    almanac.call("removeBook", id=1)

    again = start("--offline").call("loadCatalog", url=url)

    assert (again["format"], again["rows"], exported(almanac)) == ("hackerbooks", 0, [])
    assert len(services.requests) == 1
    assert list((data_dir / "cache/catalogs").iterdir()) == []


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (Reply("", 404), 1005),
        (Reply("", 403), 2002),
        ("<!doctype html><title>For sale</title>", 1005),
        ('[{"title": "Pro Git"}, {"ti', 1005),
        ("Title\nEmma\n", 1005),
        ([], 1005),
        ([{"error": "gone"}], 1005),
    ],
)
def test_a_failed_attempt_is_tried_again(answer, code, almanac, services, url):
    services.first(PATH, answer)
    error = almanac.error("loadCatalog", url=url)
    assert (error["code"], exported(almanac)) == (code, [])
    assert "partial" not in json.dumps(error)
    assert counts(almanac.call("loadCatalog", url=url)) == (1, 0, 0)


def test_a_refresh_follows_links_and_keeps_the_users_work(almanac, services, url):
    services.routes["/old.pdf"] = PDF
    old, new = services.url + "/old.pdf", services.url + "/new.pdf"
    services.routes[PATH] = [entry(pdf_url=old), entry("Own copy", pdf_url=services.url)]
    almanac.call("loadCatalog", url=url)
    almanac.call("updateBook", id=1, title="Git, the book", favorite=True, addTags=["work"])
    almanac.call("updateBook", id=2, fileUrl="/books/mine.pdf")
    almanac.call("addNote", bookId=1, text="Chapter 7.")
    download = Path(almanac.call("getFile", id=1)["path"])
    services.routes[PATH] = [entry("New"), entry("Own copy", pdf_url=new), entry(pdf_url=new)]

    assert counts(almanac.call("loadCatalog", url=url, refresh=True)) == (1, 2, 0)

    git, own, _ = exported(almanac)
    assert_has(
        git, title="Git, the book", favorite=True, tags=["git", "work"], notes=["Chapter 7."],
        fileUrl=new,
    )  # fmt: skip
    assert (own["fileUrl"], download.exists()) == ("/books/mine.pdf", False)


@pytest.mark.parametrize("way", ["download", "file"])
def test_it_cannot_point_at_a_local_file(way, almanac, services, url, tmp_path):
    mine = str(tmp_path / "mine.pdf")
    entries = [entry(pdf_url=f"file://{mine}", image_url=mine, fileUrl=mine)]
    services.routes[PATH] = entries
    (tmp_path / "catalog.json").write_text(json.dumps(entries))
    if way == "file":
        report = imported(almanac, tmp_path / "catalog.json")
    else:
        report = almanac.call("loadCatalog", url=url)
    assert problems(report) == [(1, False), (1, False)]
    assert_has(exported(almanac)[0], fileUrl=None, coverUrl=None)


def test_its_address_must_be_on_the_web(almanac, tmp_path):
    assert almanac.error("loadCatalog", url=f"file://{tmp_path}/catalog.json")["code"] == 2005


def test_cancelling_the_download_frees_the_library(almanac, services, url):
    gate = services.gate(PATH)
    loading = almanac.send("loadCatalog", url=url)
    listing = almanac.send("listBooks")
    gate.wait()
    almanac.cancel(loading)
    assert (almanac.failure(loading)["kind"], almanac.result(listing)["total"]) == ("cancelled", 0)
