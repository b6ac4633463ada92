"""Three libraries, with random requests, syncs and kills, end equal and lose no text."""

import itertools
import json
import random

import pytest
from effort import SEED, scaled
from git_shim import GitShim, sync_or_die
from probes import check_database

ISBNS = ["9780441172719", "9780141439587", "9780140449112", "9780306406157"]
TITLES = ["Ash", "Elm", "Oak", "Yew", "Fir"]
TAGS = ["sf", "SF", "old", "new", "lent"]
CITIES = {"Oslo": 59.9, "Lima": -12.0, "Kyiv": 50.4}


class Writer:
    """Random requests, and an account of the texts that must survive them."""

    def __init__(self, rng):
        self.rng, self.numbers = rng, itertools.count()
        self.typed = set()

    def text(self):
        return f"<text {next(self.numbers)}>"

    def seen(self, machine):
        """The texts that this machine's user can see."""
        everything = json.dumps([machine.books(), machine.notes()])
        return {text for text in self.typed if text in everything}

    def act(self, machine):
        method, params = self.choose(machine, machine.books(), machine.notes())
        before = self.seen(machine)
        reply = machine.server.reply(machine.server.send(method, **params))
        assert "result" in reply or reply["error"]["code"] in (1002, 1004, -32602), reply
        if "result" in reply:
            print(machine.folder.name, method, params)
            self.typed |= {word for word in json.dumps(params).split('"') if word[:5] == "<text"}
        # Whoever has seen a text may remove or replace it.
        self.typed -= before - self.seen(machine)

    def choose(self, machine, books, notes):
        rng, pick = self.rng, self.rng.choice
        books = sorted(books, key=lambda book: book["id"]) or [{"id": 1, "editions": []}]
        book, other = pick(books), pick(books)
        id, note, city = book["id"], pick(notes or [{"id": 1}])["id"], pick(list(CITIES))
        removed = machine.call("listRemovedBooks")["books"]
        fields = pick([
            {"rating": pick([None, 1, 5])}, {"tags": rng.sample(TAGS, 2)}, {"title": pick(TITLES)},
            {"isbn": pick([None, *ISBNS])}, {"citationKey": pick("abc")}, {"review": self.text()},
            {"series": pick(["S", "T"]), "seriesIndex": pick([1, 2])}, {"review": self.text()},
            {"extra": {pick("kl"): pick("12")}}, {"status": pick(["read", "toRead"])},
            {"fileUrl": f"https://books.example/{pick('xy')}.pdf"},
        ])  # fmt: skip
        rows = [f"{n + 1},{TITLES[n]},Bo Moss,{pick('345')},{pick(TAGS)},read" for n in range(4)]
        header = "Book Id,Title,Author,My Rating,Bookshelves,Exclusive Shelf"
        (machine.folder / "books.csv").write_text("\n".join([header, *rng.sample(rows, 3)]))
        new = {"title": pick(TITLES), "authors": ["Bo Moss"], "notes": [{"text": self.text()}]}
        edition = pick(book["editions"] or [{"uid": None}])["uid"]
        choices = [
            (4, "addBook", new | fields | {"allowDuplicate": pick([True, False])}),
            (8, "updateBook", {"id": id} | fields),
            (4, "addNote", {"bookId": id, "text": self.text()}),
            (3, "updateNote", {"id": note, pick(["text", "comment"]): self.text()}),
            (1, "removeNote", {"id": note}),
            (2, "removeBook", {"id": id}),
            (1, "restoreBook", {"id": pick(removed or [book])["id"]}),
            (3, "mergeBooks", {"ids": [id, other["id"]]}),
            (1, "splitBook", {"id": id, "edition": edition}),
            (1, "markDistinct", {"ids": [id, other["id"]]}),
            (1, "logReading", {"id": id, "page": rng.randrange(1, 99)}),
            (1, "renameTag", {"name": pick(TAGS), "newName": pick(TAGS)}),
            (2, "importBooks", {"path": str(machine.folder / "books.csv")}),
            (3, "undo", {}),
            (1, "purgeHistory", {}),
            (1, "addCity", {"name": city, "latitude": CITIES[city], "longitude": 1}),
            (1, "updateCity", {"city": city, "label": pick(["Home", "Work"]), "position": 1}),
            (1, "removeCity", {"city": city}),
            (1, "updateSettings", {"readingGoals": {pick(["2025", "2026"]): pick([5, 9])}}),
        ]
        return rng.choices(choices, [weight for weight, _, _ in choices])[0][1:]


@pytest.mark.parametrize("seed", range(scaled(4, 100)))
def test_three_libraries_end_equal_with_no_text_lost(fleet, seed):
    rng = random.Random(f"{SEED} {seed}")
    machines = [fleet.machine() for _ in range(3)]
    shims = {machine: GitShim(machine) for machine in machines}
    writer = Writer(rng)
    for machine in rng.choices(machines, k=6):
        writer.act(machine)
    fleet.join(*machines)
    for machine in rng.choices(machines, k=120):
        if rng.random() < 0.75:
            writer.act(machine)
            continue
        if rng.random() < 0.25:
            shims[machine].arm(rng.choice(["before", "after"]), "push", "kill")
        reply = sync_or_die(machine)
        shims[machine].disarm()
        print(machine.folder.name, "sync", "ended" if reply else "killed")
        assert reply is None or reply.get("result", {}).get("problems") == [], reply
    fleet.settle()
    assert writer.typed - writer.seen(machines[0]) == set()
    newcomer = fleet.machine()
    fleet.join(newcomer)
    assert newcomer.state() == machines[0].state()
    for machine in machines:
        check_database(machine.data / "almanac.db")
