"""Edits to Almanac's own export, in a spreadsheet or on another machine."""

import itertools
import json

import pytest
from exchange import assert_has, counts, exported, imported, table, table_text

ASH = {
    "title": "007", "subtitle": "A Life", "isbn": "9780140449266", "publisher": "Elm", "rating": 3,
    "published": "1965-08", "review": "Dull, Stanisław.", "tags": ["a", "b"],
    "notes": [{"text": "Draft"}],
}  # fmt: skip
each_format = pytest.mark.parametrize("format", ["json", "csv"])


class Machine:
    """A library whose every request comes a day after the last one anywhere."""

    def __init__(self, start, folder, days):
        self.start, self.folder, self.days = start, folder, days

    def call(self, method, /, **params):
        day = next(self.days)
        server = self.start(
            "--data-dir", self.folder, "--now", f"2026-{day // 28 + 1:02}-{day % 28 + 1:02}"
        )
        result = server.call(method, **params)
        server.close()
        return result

    def export(self, format="json"):
        path = self.folder.with_name(f"export-{next(self.days)}.{format}")
        self.call("exportBooks", format=format, path=str(path))
        return path

    def book(self):
        """Without an export, which the library would remember."""
        return self.call("getBook", id=1)["book"] | self.call("listNotes", bookId=1)


@pytest.fixture
def machines(start, tmp_path):
    days = itertools.count()
    laptop, desktop = (Machine(start, tmp_path / name, days) for name in ("laptop", "desktop"))
    laptop.call("addBook", **ASH)
    return laptop, desktop


def edited(path, **cells):
    header, row = table(path.read_text(encoding="utf-8-sig"))
    copy = path.with_name("edited.csv")
    copy.write_text(
        table_text([header, (dict(zip(header, row, strict=True)) | cells).values()]), "utf-8"
    )
    return copy


def conflicts(report):
    return {each["field"]: (each["kept"], each["offered"]) for each in report["conflicts"]}


def test_a_spreadsheets_edits_arrive_unless_the_library_changed_that_field(machines):
    laptop, _ = machines
    path = laptop.export("csv")
    laptop.call("updateBook", id=1, pages=90, rating=4, review="Mine.")
    cells = {
        "publisher": "Oak",
        "rating": "5",
        "review": "Theirs.",
        "tags": "b; c",
        "subtitle": "",
        "published": "",
    }

    report = imported(laptop, edited(path, **cells))

    assert conflicts(report) == {"rating": (4, 5), "review": ("Mine.", "Theirs.")}
    assert_has(
        laptop.book(), publisher="Oak", pages=90, rating=4, review="Mine.", tags=["b", "c"],
        subtitle="A Life", published="1965-08", notes=["Draft", "Theirs."],
    )  # fmt: skip
    assert imported(laptop, edited(path, **cells | {"publisher": "Fir"}))["conflicts"] == []
    assert imported(laptop, path)["change"] is None
    imported(laptop, edited(path, **cells), preferFile=True)
    assert_has(
        laptop.book(),
        publisher="Oak",
        rating=5,
        review="Theirs.",
        notes=["Draft", "Theirs.", "Mine."],
    )


def test_what_a_spreadsheet_has_mangled_is_a_conflict(machines):
    laptop, _ = machines
    before = laptop.book()
    cells = {
        "title": "7", "isbn": "9.78014E+12", "published": "1965-08-01",
        "review": "Dull, Stanis?aw.", "notes": '[{"kind":"note","text":"Dra',
    }  # fmt: skip
    report = imported(laptop, edited(laptop.export("csv"), **cells))
    assert set(conflicts(report)) == set(cells)
    assert laptop.book() == before


def test_a_null_clears_and_an_absent_key_does_not(machines):
    laptop, _ = machines
    path = laptop.export()
    document = json.loads(path.read_text())
    [book] = document["books"]
    del book["publisher"], book["subtitle"], book["tags"]
    book["rating"], book["notes"][0]["text"] = None, "Final"
    path.write_text(json.dumps(document, indent=2))
    imported(laptop, path)
    assert_has(
        laptop.book(),
        rating=None,
        publisher="Elm",
        subtitle="A Life",
        tags=["a", "b"],
        notes=["Final"],
    )


def test_with_no_history_an_export_only_adds(machines):
    laptop, _ = machines
    path = laptop.export("csv")
    laptop.call("purgeHistory")
    report = imported(laptop, edited(path, publisher="Oak", pages="90", tags="c"))
    assert conflicts(report) == {"publisher": ("Elm", "Oak")}
    assert_has(laptop.book(), pages=90, tags=["a", "b", "c"])


@each_format
def test_edits_travel_back_and_forth(format, machines):
    here, there = machines
    for turn in range(1, 6):
        report = imported(there, here.export(format))
        assert report["conflicts"] == []
        here, there = there, here
        here.call("updateBook", id=1, pages=turn, review=f"View {turn}.", tags=[f"t{turn}"])
        here.call("updateNote", id=1, text=f"Note {turn}")
    imported(there, here.export(format))
    book = there.book()
    assert_has(book, pages=5, review="View 5.", tags=["t5"])
    assert book["notes"][0]["text"] == "Note 5"


def test_a_text_survives_a_machine_that_skipped_an_export(machines):
    laptop, desktop = machines
    imported(desktop, laptop.export())
    laptop.call("updateNote", id=1, text="Laptop")
    laptop.export()
    desktop.call("updateNote", id=1, text="Desktop")
    imported(laptop, desktop.export())
    assert {note["text"] for note in laptop.book()["notes"]} == {"Laptop", "Desktop"}


@each_format
def test_what_both_machines_changed_stays_on_each_however_often_they_exchange(format, machines):
    laptop, desktop = machines
    imported(desktop, laptop.export(format))
    for machine, name in [(laptop, "Laptop"), (desktop, "Desktop")]:
        machine.call("updateBook", id=1, publisher=name, addTags=[name])
        machine.call("updateNote", id=1, text=name)
    for _ in range(2):
        paths = laptop.export(format), desktop.export(format)
        imported(desktop, paths[0]), imported(laptop, paths[1])
    for machine, name, other in [(laptop, "Laptop", "Desktop"), (desktop, "Desktop", "Laptop")]:
        book = machine.book()
        assert_has(book, publisher=name, tags=["a", "b", name, other])
        assert book["notes"][0]["text"] == name and other in [
            note["text"] for note in book["notes"]
        ]


@each_format
@pytest.mark.parametrize("order", [(1, 0), (1, 0, 1), (0, 1, 0)])
def test_an_older_export_rolls_nothing_back(format, order, machines):
    laptop, desktop = machines
    january = laptop.export(format)
    laptop.call("updateBook", id=1, review="Long.", tags=["b"])
    laptop.call("updateNote", id=1, text="Finished")
    paths = january, laptop.export(format)
    for place in order:
        imported(desktop, paths[place])
    assert_has(desktop.book(), review="Long.", tags=["b"], notes=["Finished"])


@each_format
def test_a_removed_book_comes_back_as_itself_but_not_from_the_command_line(
    format, almanac, command, tmp_path
):
    almanac.call("addBook", **ASH)
    almanac.call("exportBooks", format=format, path=str(tmp_path / "export"))
    almanac.call("addNote", bookId=1, text="Since")
    before = exported(almanac)
    almanac.call("removeBook", id=1)
    assert ["removed", "1"] in command("import", tmp_path / "export").rows
    assert counts(imported(almanac, tmp_path / "export")) == (1, 0, 0)
    assert exported(almanac) == before and almanac.call("getBook", id=1)


@each_format
def test_import_undo_and_import_again(format, machines):
    laptop, desktop = machines
    for text in ("One", "Two"):
        laptop.call("addNote", bookId=1, text=text)
        path = laptop.export(format)
        imported(desktop, path)
        first = desktop.book()
        desktop.call("undo")
        imported(desktop, path)
        assert desktop.book() == first


def test_a_note_that_two_machines_edit_within_one_second_keeps_both_texts(start, tmp_path):
    servers = [start("--data-dir", tmp_path / name, "--now", "2026-01-01") for name in "ab"]
    paths = [tmp_path / "a.json", tmp_path / "b.json"]

    def export(side):
        servers[side].call("exportBooks", format="json", path=str(paths[side]), overwrite=True)

    servers[0].call("addBook", **ASH)
    export(0)
    imported(servers[1], paths[0])
    for side in (0, 1):
        servers[side].call("updateNote", id=1, text=f"Side {side}")
        export(side)
    for side in (0, 1):
        imported(servers[side], paths[1 - side])
        assert_has(exported(servers[side])[0], notes=[f"Side {side}", f"Side {1 - side}"])


def test_an_edit_that_both_machines_made_is_no_proof_that_one_saw_the_others_text(machines):
    laptop, desktop = machines
    imported(desktop, laptop.export())
    laptop.call("updateBook", id=1, status="read", review="Laptop.")
    laptop.export()
    desktop.call("updateBook", id=1, status="read")
    desktop.call("updateBook", id=1, review="Desktop.")
    imported(laptop, desktop.export())
    book = laptop.book()
    assert {book["review"], book["notes"][1]["text"]} == {"Laptop.", "Desktop."}
