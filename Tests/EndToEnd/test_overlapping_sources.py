"""Several programs' exports of one reader's books become one library, and stay one."""

import pytest
from exchange import exported, imported
from overlapping_sources import Sources, works_in

WORKS = 400


@pytest.fixture(params=range(3))
def paths(request, tmp_path):
    return Sources(request.param, WORKS).write(tmp_path)


def assert_one_book_for_each_work(almanac):
    books = exported(almanac)
    assert [book["title"] for book in books if len(works_in(book)) != 1] == []
    assert len(books) == WORKS


def test_matching_by_work_gives_the_true_count(almanac, paths):
    for path in paths:
        assert imported(almanac, path, match="work")["problems"] == []
    assert_one_book_for_each_work(almanac)
    assert almanac.call("findDuplicates") == {"groups": [], "total": 0}


def test_a_clean_up_lasts(almanac, paths):
    reports = [imported(almanac, path) for path in paths]
    assert all(len(works_in(book)) == 1 for book in exported(almanac))
    groups = almanac.call("findDuplicates", limit=1000)["groups"]
    assert 0 < len(groups) <= sum(report["possibleDuplicates"] for report in reports)
    for group in groups:
        assert group["kind"] == "sameWork"
        almanac.call("mergeBooks", ids=[book["id"] for book in reversed(group["books"])])
    assert_one_book_for_each_work(almanac)

    almanac.call("renameTag", name="sci-fi", newName="Science fiction")
    for place, book in enumerate(almanac.call("listBooks", limit=60)["books"]):
        if place % 3 == 0:
            almanac.call("removeBook", id=book["id"])
        elif place % 3 == 1:
            almanac.call("updateBook", id=book["id"], title=f"T{place}", isbn=None, rating=None)
        else:
            almanac.call(
                "renameAuthor", name=book["authors"][0], newName=book["authors"][0] + "son"
            )
    for note in almanac.call("listNotes", limit=20)["notes"]:
        almanac.call("removeNote", id=note["id"])
    before = exported(almanac)

    for path in paths:
        report = imported(almanac, path, skipRemoved=True)
        assert (report["added"], report["updated"], report["change"]) == (0, 0, None)
    assert exported(almanac) == before

    # A later export, in which every row has changed.
    for path in paths:
        header, *rows = path.read_text(encoding="utf-8").splitlines()
        path.write_text("\n".join([header + ",Room"] + [row + ",attic" for row in rows]), "utf-8")
        assert imported(almanac, path, skipRemoved=True)["added"] == 0
    for old, new in zip(before, exported(almanac), strict=True):
        assert new["extra"].pop("Room") == "attic"
        # A calibre record that has become another edition is known to be an e-book.
        for edition in old["editions"] + new["editions"]:
            edition["format"] = edition["format"] or "ebook"
        assert new | {"updatedAt": 0, "revision": 0} == old | {"updatedAt": 0, "revision": 0}
