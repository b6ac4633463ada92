"""Overlapping files in random order, with edits, merges and undos between."""

import datetime
import itertools
import json

import pytest
from effort import scaled
from exchange import table_text
from probes import check_database, saved_books

TITLES = ["Ash", "Birch", "Cedar", "Elm", "Fir"]


class Writer:
    """Makes texts of which none is part of another, and files of them."""

    def __init__(self, rng):
        self.rng, self.numbers = rng, itertools.count()

    def text(self):
        return f"<{next(self.numbers)}>"

    def file(self):
        """Its content, and the texts in it. No record has an id, so none may remove a text."""
        titles = self.rng.sample(TITLES, self.rng.randint(1, 4))
        cells = [[self.text() if self.rng.random() < 0.7 else "" for _ in "ab"] for _ in titles]
        if self.rng.random() < 0.3:
            header = ["Highlight", "Book Title", "Book Author", "Note"]
            rows = [["The tide.", t, "Bo Moss", a] for t, (a, _) in zip(titles, cells, strict=True)]
        else:
            header = ["Title", "Author", "Review", "Notes", "Rating"]
            rows = [
                [t, "Bo Moss", *two, self.rng.randint(1, 5)]
                for t, two in zip(titles, cells, strict=True)
            ]
        return table_text([header, *rows]), {
            cell for row in rows for cell in row if str(cell).startswith("<")
        }


@pytest.mark.parametrize("round", range(scaled(6, 100)))
def test_every_text_stays_until_the_user_changes_it(round, almanac, rng, data_dir, tmp_path):
    writer, written = Writer(rng), set()
    files = [writer.file() for _ in range(6)]
    changed_by_user = set()

    def load():
        content, texts = rng.choice(files)
        path = tmp_path / rng.choice(["a.csv", "b.csv"])
        path.write_text(content)
        return almanac.call("importBooks", path=str(path)), texts - changed_by_user, set()

    def review(book):
        text = writer.text()
        return almanac.call("updateBook", id=book["id"], review=text), {text}, {book["review"]}

    def add_again(book):
        text = writer.text()
        return (
            almanac.call("addBook", title=book["title"], authors=book["authors"], review=text),
            {text},
            set(),
        )

    def remark(_):
        notes = almanac.call("listNotes", kind="quote")["notes"]
        if not notes:
            return load()
        note, text = rng.choice(notes), writer.text()
        return almanac.call("updateNote", id=note["id"], comment=text), {text}, {note["comment"]}

    def merge(book):
        others = [other["id"] for other in books if other != book]
        if not others:
            return load()
        return almanac.call("mergeBooks", ids=[book["id"], rng.choice(others)]), set(), set()

    for _ in range(40):
        books = almanac.call("listBooks")["books"]
        step = rng.choice([None] * 5 + [review, add_again, remark, merge]) if books else None
        result, added, replaced = step(rng.choice(books)) if step else load()
        if result["change"] and rng.random() < 0.25:
            assert almanac.call("undo")["conflicts"] == []
        else:
            written = (written | added) - replaced
            changed_by_user |= replaced
        library = json.dumps(saved_books(almanac))
        assert [text for text in written if text not in library] == []
    almanac.close()
    check_database(data_dir / "almanac.db")


@pytest.mark.parametrize("round", range(scaled(3, 60)))
def test_two_machines_that_trade_exports_lose_no_text(round, start, rng, tmp_path):
    """Only someone who has seen a text may write over it. Some exports are never imported."""
    writer, moments = Writer(rng), itertools.count()
    step = rng.choice([0, 1, 3600])

    def call(side, method, /, **params):
        now = datetime.datetime(2026, 1, 1) + datetime.timedelta(seconds=next(moments) * step)
        server = start("--data-dir", tmp_path / str(side), "--now", now.isoformat() + "Z")
        result = server.call(method, **params)
        server.close()
        return result

    def export(side):
        format = rng.choice(["json", "csv"])
        path = str(tmp_path / f"{next(moments)}.{format}")
        return call(side, "exportBooks", format=format, path=path)["path"]

    def texts(side):
        notes = call(side, "listNotes")["notes"]
        return [call(side, "getBook", id=1)["book"]["review"], *(note["text"] for note in notes)]

    call(0, "addBook", title="Ash", review=writer.text(), notes=[{"text": writer.text()}])
    paths = [[export(0)], []]
    call(1, "importBooks", path=paths[0][0])
    written_over = set()
    for _ in range(25):
        side, action = (
            rng.randrange(2),
            rng.choice(["review", "note", "export", "import", "import"]),
        )
        before = texts(side)
        if action == "review":
            call(side, "updateBook", id=1, review=writer.text())
            written_over.add(before[0])
        elif action == "note":
            call(side, "updateNote", id=1, text=writer.text())
            written_over.add(before[1])
        elif action == "export":
            paths[side].append(export(side))
        elif paths[1 - side]:
            call(side, "importBooks", path=rng.choice(paths[1 - side][-2:]))
            assert set(before) - written_over <= set(texts(side))
