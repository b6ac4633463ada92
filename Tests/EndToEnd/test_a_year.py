"""A year in one library on two machines, in which each feature meets the others' work."""

import shutil

from book_files import epub
from session import ROOT

GOODREADS = ROOT / "Tests/Fixtures/imports/goodreads.csv"
SHELF = (
    "Title;Author;Rating;Location\nWalden;Thoreau, Henry David;4;Hall\nEmma;Jane Austen;;Attic\n"
)
THESIS = """@book{thoreau54, title = {Walden}, author = {Thoreau, Henry David}, year = {1854}}
@article{ruiz20, title = {Ponds}, author = {Ruiz, Ana}, journal = {Waters}, year = {2020}}
"""
QUOTE = "I went to the woods because I wished to live deliberately."


def test_a_year_on_two_machines(fleet):
    desk, laptop = fleet.machine(), fleet.machine()

    def month(number):
        desk.at(f"2026-{number:02}-10")
        laptop.at(f"2026-{number:02}-20")

    def bring(machine, name, text):
        (machine.folder / name).write_text(text)
        return machine.call("importBooks", path=str(machine.folder / name))

    def texts(machine):
        return sorted(note["text"] for note in machine.call("listNotes")["notes"])

    def join(machine):
        (machine.folder / "books").mkdir(exist_ok=True)
        epub(machine.folder / "books/walden.epub", f"<p>Economy.</p><p>{QUOTE}</p>")
        fleet.join(machine, folders={"books": str(machine.folder / "books")})

    month(1)
    imported = desk.call("importBooks", path=str(GOODREADS))["added"]
    bring(desk, "shelf.csv", SHELF)
    bring(laptop, "thesis.bib", THESIS)
    for machine in (desk, laptop):
        join(machine)
    fleet.settle()
    desk.call("mergeDuplicates")
    assert fleet.settle() == []
    walden = laptop.book("Walden")
    assert (walden["rating"], walden["shelfMark"], walden["published"]) == (4, "Hall", "1854")
    assert "thoreau54" in laptop.call("exportBooks", format="biblatex")["text"]

    month(3)
    file = desk.call("addFile", id=desk.id("Walden"), url=str(desk.folder / "books/walden.epub"))
    place = {"file": file["file"]["uid"], "filePage": 1, "fileOffset": 8}
    desk.call("addNote", bookId=desk.id("Walden"), kind="quote", text=QUOTE, **place)
    desk.call("logReading", id=desk.id("Walden"), percent=10, **place)
    laptop.edit("Walden", rating=5, addTags=["ponds"])
    laptop.call("updateSettings", savedSearches={"Thesis": {"tag": "ponds"}})
    assert fleet.settle() == []
    [mark] = laptop.call("getPage", id=laptop.id("Walden"), page=1, include=["quotes"])["quotes"]
    assert mark["offset"] == laptop.book("Walden")["progress"]["fileOffset"] == 8

    # The old sheet, imported on the machine that never saw it, takes nothing back.
    month(5)
    report = bring(laptop, "shelf.csv", SHELF.replace("Attic", "Cellar"))
    assert (report["added"], laptop.book("Walden")["rating"]) == (0, 5)
    assert desk.call("importBooks", path=str(GOODREADS))["change"] is None
    desk.call("renameAuthor", name="Henry David Thoreau", newName="H. D. Thoreau")
    fleet.settle()
    assert bring(laptop, "thesis.bib", THESIS)["added"] == 0
    assert laptop.book("Walden")["authors"] == ["H. D. Thoreau"]

    month(7)
    desk.add(
        "Emma (annotated)", authors=["Jane Austen"], isbn="9780141439587", notes=[{"text": "Sly."}]
    )
    fleet.settle()
    merged = desk.call("mergeBooks", ids=[desk.id("Emma"), desk.id("Emma (annotated)")])
    laptop.call("addNote", bookId=laptop.id("Emma (annotated)"), text="Badly done.")
    fleet.settle()
    assert laptop.call("listNotes", bookId=laptop.id("Emma"))["total"] == 2
    desk.call("undo", change=merged["change"])
    removal = laptop.call("removeBooks", where={"saved": "Thesis"})
    fleet.settle()
    assert "Walden" not in desk.titles() and "Emma (annotated)" in laptop.titles()
    laptop.call("undo", change=removal["change"])
    fleet.settle()
    assert {QUOTE, "Sly.", "Badly done."} <= set(texts(desk))

    # One machine makes a translation a book of its own, while the other annotates it.
    month(8)
    translation = str(desk.folder / "books/traduction.epub")
    for machine in (desk, laptop):
        epub(machine.folder / "books/traduction.epub", "<p>Je gagnai les bois.</p>")
    file = desk.call("addFile", id=desk.id("Walden"), url=translation)["file"]["uid"]
    fleet.settle()
    split = desk.call("splitBook", id=desk.id("Walden"), files=[file])["book"]
    desk.call("updateBook", id=split["id"], title="La vie dans les bois", tags=[])
    laptop.note("Walden", "Les bois.", file=file, filePage=1)
    fleet.settle()
    assert (desk.texts("La vie dans les bois"), desk.texts("Walden")) == (["Les bois."], [QUOTE])
    assert laptop.call("mergeDuplicates")["change"] is None

    month(9)
    backup = str(fleet.folder / "autumn.db")
    desk.call("backup", path=backup)
    laptop.call("logReading", id=laptop.id("Walden"), finished=True)
    desk.call("addNote", bookId=desk.id("Ponds"), text="After the backup.")
    fleet.settle()
    kept = texts(desk)

    month(11)
    desk.server.dispose()
    shutil.rmtree(desk.data)
    desk.at("2026-11-11").call("restoreBackup", path=backup)
    desk.call("addNote", bookId=desk.id("Ponds"), text="On the new disk.")
    desk.sync(afterRestore="catchUp")
    fleet.settle()
    assert texts(desk) == sorted([*kept, "On the new disk."])
    assert len(desk.titles()) == imported + 5
    [reading] = desk.call("readingStats", year=2026, where={"saved": "Thesis"})["finished"]
    assert (reading["started"], reading["finished"]) == ("2026-03-10", "2026-09-20")
    cited = desk.call("formatReferences", where={"saved": "Thesis"})["text"]
    assert cited.strip() == "Thoreau, H. D. (1854). Walden."
