"""The examples in the OpenRPC document show what the program really answers."""

import json
import re
from pathlib import Path

import contract
import pytest
from book_files import pdf
from machines import bare_repository
from session import ROOT, Session

RESULTS = ROOT / "Sources/App/API/ExampleResults.json"
FLAGS = ["--now", "2026-03-14T12:00:00Z"]
# Everything that an example adds is there for the examples after it, and removals come last.
FIRST = ["lookupISBN", "lookupDOI", "searchBooks", "addBook", "addNote", "addCity"]
LAST = ["loadCatalog", "findDuplicates", "markDistinct", "mergeBooks", "renameTag", "renameAuthor"]
LAST += ["mergeDuplicates", "splitBook", "addFile", "removeFile"]
LAST += [
    "listSeries",
    "renameSeries",
    "updateSettings",
    "removeNote",
    "removeBook",
    "listRemovedBooks",
]
LAST += [
    "restoreBook",
    "updateCity",
    "removeCity",
    "undo",
    "listChanges",
    "purgeHistory",
    "restoreBackup",
    "listBackups",
    "setUpSync",
    "sync",
    "syncStatus",
    "dismissSyncConflicts",
    "eraseSyncHistory",
    "stopSync",
    "shutdown",
]
UID = re.compile(r"(?<=-[0-9a-f]{4}-7[0-9a-f]{3}-[0-9a-f]{4}-)[0-9a-f]{12}")


@pytest.mark.golden
def test_example_results_are_current(environment, services, tmp_path, golden):
    pages = ["The Count of Monte Cristo", "Marseilles: The Arrival"]
    pdf(tmp_path / "monte-cristo.pdf", *pages, outline=[(pages[1], 2)])
    (tmp_path / "goodreads_library_export.csv").write_text("Title,Author\nEmma,Jane Austen\n")
    services.routes["/catalog.json"] = [
        {"title": "Pro Git", "authors": "Scott Chacon", "pdf_url": ""}
    ]
    server = Session(FLAGS, environment, cwd=tmp_path)
    results = {}
    try:
        # What a daily copy holds depends on when it is made.
        server.call("updateSettings", automaticBackups=False)
        for method in (
            FIRST + [name for name in contract.methods() if name not in FIRST + LAST] + LAST
        ):
            params = contract.example(method)
            if method == "loadCatalog":
                params["url"] = services.url + "/catalog.json"
            if method == "getFile":
                uid = "019cec37-b600-7000-8002-000000000000"
                server.call(
                    "updateBook",
                    id=1,
                    files=[{"uid": uid, "url": str(tmp_path / "monte-cristo.pdf")}],
                )
            if method == "findDuplicates":
                twin = {"title": "A Wizard of Earthsea", "authors": ["Ursula K. Le Guin"]}
                server.call("addBook", **twin, series="Earthsea Cycle", seriesIndex=1)
                server.call("addBook", **twin, rating=5)
            if method in ("splitBook", "removeFile"):
                uid = params.get("file") or params["files"][0]
                file = {"uid": uid, "url": "https://example.org/monte-cristo.epub"}
                server.call("updateBook", id=1, files=[file])
            if method == "setUpSync":
                bare_repository(tmp_path / params["remote"])
            if method == "sync":
                server.call("updateBook", id=1, rating=3)
            if method == "completeBooks":
                server.call("updateBook", id=1, language=None)
            if method == "readingStats":
                server.call("logReading", id=1, finished=True)
            results[method] = server.call(method, **params)
    finally:
        server.dispose()

    # The document cannot hold itself, and a database's size depends on SQLite's version.
    results["rpc.discover"] = {key: results["rpc.discover"][key] for key in ("openrpc", "info")}
    for copy in [results["backup"], *results["listBackups"]["backups"]]:
        copy["bytes"] = 200_000
    for settings in (results["getSettings"], results["updateSettings"]):
        settings["settings"]["automaticBackups"] = True
    results["getSettings"]["chosen"].remove("automaticBackups")
    # An image is named after the time of its file.
    image = Path(results["getPage"]["path"])
    results["getPage"]["path"] = str(image.with_stem("5f0c2b9e" * 8))
    lines = (
        f"{json.dumps(name)}: {json.dumps(results[name], ensure_ascii=False)}"
        for name in sorted(results)
    )
    # The end of a uid is random.
    text = UID.sub("5f0c2b9e41d7", ",\n".join(lines).replace(str(tmp_path), "/home/me"))
    golden(RESULTS, "{\n" + text + "\n}\n")
