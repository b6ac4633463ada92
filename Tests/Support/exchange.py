"""What the import and export tests share."""

import csv
import io
import json

from session import ROOT

FIXTURES = ROOT / "Tests/Fixtures/imports"
NOW = "2026-03-14T12:00:00Z"


def exported(almanac):
    """Every book with its notes, in the order saved."""
    return json.loads(almanac.call("exportBooks", format="json")["text"])["books"]


def imported(almanac, path, **params):
    report = almanac.call("importBooks", path=str(path), **params)
    assert report["rows"] == report["added"] + report["existing"] + report["skipped"]
    return report


def counts(report):
    return report["added"], report["existing"], report["skipped"]


def problems(report):
    return [(problem["row"], problem["skipped"]) for problem in report["problems"]]


def assert_has(book, **fields):
    """Notes are given as their texts, and readings as pairs."""
    short = book | {
        "notes": [note["text"] for note in book["notes"]],
        "readings": [(each["started"], each["finished"]) for each in book["readings"]],
    }
    found = {name: short[name] for name in fields}
    assert found == fields, found


def table(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def table_text(rows, **options):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | options).writerows(rows)
    return text.getvalue()


def links(book):
    return [file["url"] for file in book["files"]]
