"""SIGKILL at random moments. Timing decides where a kill lands, and never whether a test passes."""

import copy
import shutil
import time
from pathlib import Path

import pytest
from effort import scaled
from fake_books import PDF, png
from probes import check_database, saved_books, write_books_csv
from standin import Reply


class Model:
    """What the library must hold: by id, a book's title, review and notes."""

    def __init__(self):
        self.books = {}
        self.last_id = 0

    def make_edit(self, rng):
        """Applies a random edit here, and returns the request that makes it in the server."""
        text = f"{rng.getrandbits(64):x} " + "words " * rng.choice([1, 1, 40, 3000]) + "end"
        id = rng.choice(list(self.books)) if self.books else None
        method = rng.choice(["addBook", "addBook", "addNote", "updateBook", "removeBook"])
        if method == "addBook" or id is None:
            self.last_id += 1
            title, notes = text[:16].strip(), [text, "second"]
            self.books[self.last_id] = {"title": title, "review": None, "notes": notes}
            fields = {"authors": [f"Author {rng.randrange(5)}"], "tags": [f"t{rng.randrange(5)}"]}
            return "addBook", fields | {"title": title, "notes": [{"text": n} for n in notes]}
        if method == "addNote":
            self.books[id]["notes"].append(text)
            return method, {"bookId": id, "text": text}
        if method == "updateBook":
            self.books[id]["review"] = text
            return method, {"id": id, "review": text, "favorite": True, "tags": []}
        del self.books[id]
        return method, {"id": id}


def contents(almanac):
    return [
        {"title": b["title"], "review": b["review"], "notes": [n["text"] for n in b["notes"]]}
        for b in saved_books(almanac)
    ]


def kill_within(almanac, seconds, rng):
    time.sleep(rng.uniform(0, seconds))
    almanac.dispose()


def timed(work):
    began = time.monotonic()
    work()
    return time.monotonic() - began


def test_writes_survive_up_to_some_point_after_the_last_answered(start, data_dir, rng):
    model, almanac = Model(), start()
    for _ in range(scaled(4, 200)):
        states, ids = [copy.deepcopy(model)], []
        for _ in range(16):
            method, params = model.make_edit(rng)
            states.append(copy.deepcopy(model))
            ids.append(almanac.send(method, **params))
        almanac.result(rng.choice(ids[:8]))
        kill_within(almanac, 0.003, rng)
        answered = [position for position, id in enumerate(ids, 1) if almanac.is_answered(id)]
        for position in answered:
            almanac.result(ids[position - 1])

        almanac = start()
        found = contents(almanac)
        possible = [s for s in states[max(answered) :] if list(s.books.values()) == found]
        assert possible, "the library is in no state that the requests passed through"
        # Adding a book and removing it leaves the same contents, but uses up an id.
        probe = almanac.call("addBook", title="Probe")["book"]["id"]
        almanac.call("removeBook", id=probe)
        model = next(state for state in possible if state.last_id == probe - 1)
        model.last_id = probe
        check_database(data_dir / "almanac.db")


def test_import_is_all_or_nothing(start, data_dir, tmp_path, rng):
    # At full length it outgrows SQLite's cache, so uncommitted pages reach the log.
    count = scaled(300, 20_000)
    path = write_books_csv(tmp_path / "books.csv", count)
    whole = start("--data-dir", tmp_path / "timed")
    duration = timed(lambda: whole.call("importBooks", path=path))
    for _ in range(scaled(2, 30)):
        almanac = start()
        almanac.call("addBook", title="Emma")
        importing = almanac.send("importBooks", path=path)
        kill_within(almanac, duration * 1.2, rng)

        later = start()
        totals = later.call("listBooks")["total"], later.call("listNotes")["total"]
        assert totals == (count + 1, count) or (
            totals == (1, 0) and not almanac.is_answered(importing)
        )
        later.close()
        check_database(data_dir / "almanac.db")
        shutil.rmtree(data_dir)


@pytest.mark.parametrize(
    ("method", "field", "head"),
    [("getFile", "fileUrl", PDF), ("getCover", "coverUrl", png(120, 180))],
    ids=["file", "cover"],
)
def test_no_partial_download_is_served(start, services, rng, method, field, head):
    pieces = [head] + [rng.randbytes(50_000) for _ in range(4)]
    body = b"".join(pieces)

    def pausing_at(gate, position):
        def stream():
            yield from pieces[:position]
            gate.pause()
            yield from pieces[position:]

        return Reply(stream(), headers={"Content-Length": len(body)})

    for number in range(scaled(2, 20)):
        gate, path, almanac = services.gate(), f"/download/{number}", start()
        services.routes[path] = body
        services.first(path, pausing_at(gate, rng.randint(1, len(pieces))))
        id = almanac.call("addBook", title=path, **{field: services.url + path})["book"]["id"]
        fetching = almanac.send(method, id=id)
        gate.wait()
        kill_within(almanac, 0.01, rng)
        gate.open()

        offline = start("--offline")
        kept = offline.reply(offline.send(method, id=id))
        if "result" in kept:
            assert Path(kept["result"]["path"]).read_bytes() == body
        else:
            assert kept["error"]["code"] == 2001 and not almanac.is_answered(fetching)
        online = start()
        assert Path(online.call(method, id=id)["path"]).read_bytes() == body
        assert (offline.close(), online.close()) == (0, 0)


@pytest.mark.parametrize("method", ["exportBooks", "backup"])
def test_overwritten_file_is_the_old_one_or_the_whole_new_one(start, tmp_path, rng, method):
    target = tmp_path / "target"
    params = {"path": str(target), "overwrite": True}
    params |= {"format": "json"} if method == "exportBooks" else {}
    first = start()
    first.call(method, **params)
    old = target.read_bytes()
    first.call("importBooks", path=write_books_csv(tmp_path / "books.csv", scaled(100, 5000)))
    duration = timed(lambda: first.call(method, **params))
    whole = target.read_bytes()
    for _ in range(scaled(2, 15)):
        target.write_bytes(old)
        almanac = start()
        almanac.call("serverInfo")
        writing = almanac.send(method, **params)
        kill_within(almanac, duration * 1.2, rng)
        assert target.read_bytes() in ([whole] if almanac.is_answered(writing) else [whole, old])


def test_first_start_can_be_cut_short(start, data_dir, rng):
    for _ in range(scaled(3, 50)):
        almanac = start()
        while not (data_dir / "almanac.db").exists():
            assert almanac.process.poll() is None
        kill_within(almanac, 0.015, rng)

        later = start()
        assert later.call("addBook", title="Emma")["book"]["id"] == 1
        later.close()
        check_database(data_dir / "almanac.db")
        shutil.rmtree(data_dir)
