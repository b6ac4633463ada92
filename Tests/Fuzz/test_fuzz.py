"""Runs each libFuzzer target for ALMANAC_FUZZ_SECONDS. Tests/Fuzz/build makes the binary."""

import os
import re
import subprocess

import pytest
from effort import SEED
from seeds import SEEDS
from session import ROOT

BUILD = ROOT / ".build/fuzz"
SECONDS = int(os.environ.get("ALMANAC_FUZZ_SECONDS") or 60)
# Foundation's caches would be reported as leaks, and Swift's own crash reporter can outlive a
# finding and hold the pipe open.
SANITIZER_SETTINGS = {"ASAN_OPTIONS": "detect_leaks=0", "SWIFT_BACKTRACE": "enable=no"}

# A run counts only if coverage was recorded in these files.
PARSERS = {
    "framing": ["Framing"],
    "json": ["JSONReader", "JSONWriter"],
    "request": ["Request", "Parameters", "Schema+Basics", "MCPDialect", "HostRoots"],
    "isbn": ["ISBN", "WrittenISBN"],
    "dates": ["Instant", "PartialDate", "WrittenDate"],
    "text": ["String+Text", "Folding", "Words", "PersonName", "HTML", "Respelling"],
    "markup": ["JATS", "String+Markdown", "RichText", "WrittenLink", "SpreadsheetDamage"],
    "markdown-page": ["MarkdownPage", "PageProperties", "PageLine"],
    "csv": ["CSVReader", "CSVWriter", "TextFile"],
    "workbook": ["CompoundFile", "XLSExtras", "NumberFormat"],
    "import": [
        "CSVTable",
        "XLSX",
        "ODS",
        "JSONSplitter",
        "Column",
        "ISBNList",
        "BibTeXReader",
        "TeXDecoder",
        "RISRecords",
        "CSLItem",
        "Kindle",
        "LuaReader",
        "KOReader",
        "Readwise",
        "Kobo",
        "EncodingDetector",
    ],
    "import-hints": ["ColumnMap", "Transcoder", "Sheets"],
    "import-memory": ["ImportedFile", "FileOutline", "ColumnMap"],
    "sheets": ["XLSX", "ODS", "XMLStream", "MergedCells", "NumberFormat", "Sheets"],
    "bibliography": ["SourceEntry", "TeXMacros", "BibTeXFields", "RISWriter", "CSLWriter"],
    "citation-style": ["CitationStyle"],
    "document": ["PandocSyntax", "LaTeXSyntax", "TypstSyntax", "OrgSyntax", "BookNumber"],
    "book-file": [
        "EPUBPackage",
        "Metadata",
        "HTML+Page",
        "PrintedISBN",
        "PassageWords",
        "SafeHTML",
        "QuoteMark",
        "PDFObjects",
        "PDF+Annotations",
        "PDF+Words",
        "PageGeometry",
        "PageLabels",
        "DOIClaims",
    ],
    "book-replies": [
        "OpenLibrary",
        "GoogleBooks",
        "MARC21",
        "UNIMARC",
        "NDL",
        "Crossref",
        "JATS",
        "FileType",
    ],
    "weather-replies": [
        "OpenMeteoAnswer",
        "OpenWeatherMapAnswer",
        "PlaceRanking",
        "Forecast",
        "Alert",
        "NationalWeatherService",
        "EnvironmentCanada",
        "Outline",
        "BrightSky",
        "MetAlerts",
        "Air",
        "Minutes",
    ],
    "command-line": ["Arguments", "Shell", "ValueType", "StatusLine", "Text+Layout"],
    "forecast-page": ["WeatherPage", "HourChart", "Chart"],
    "sync-records": ["Version", "SharedLink", "AuxiliarySet", "Receiver+Cities", "Sender"],
    "sync-names": ["Manifest", "RecordName", "SharedLink", "Remote"],
    "saved-searches": ["SavedSearches", "Library+Filter"],
    "data-folder": ["FolderState", "Counters", "ExportLog", "FileHeader", "CommitChain"],
    "transcript": ["Message", "Comparison"],
}


def test_every_target_has_seeds_and_parsers():
    table = (ROOT / "Tests/Fuzz/Fuzzer.swift").read_text(encoding="utf-8")
    assert set(re.findall(r'"([\w-]+)": fuzz', table)) == set(SEEDS) == set(PARSERS)


@pytest.mark.parametrize("target", SEEDS)
def test_fuzz(target, tmp_path):
    # Kept between runs, so each goes on where the last stopped.
    corpus = BUILD / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[target]()):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = {
        "max_total_time": SECONDS,
        "seed": SEED,
        "max_len": 16384 if target in ("import", "import-hints", "workbook") else 4096,
        "timeout": 30,
        "print_funcs": 0,
        "print_coverage": 1,
        "artifact_prefix": BUILD / f"{target}-",
    }
    finished = subprocess.run(
        [BUILD / "almanac-fuzz", *(f"-{name}={value}" for name, value in options.items()), corpus],
        env=os.environ | SANITIZER_SETTINGS | {"ALMANAC_FUZZ_TARGET": target},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        errors="replace",
    )
    log = [text for text in finished.stderr.splitlines() if "COVERED_" not in text]
    assert finished.returncode == 0, "\n".join(log[-60:])
    covered = set(re.findall(r"^COVERED_FUNC: .*/([\w+]+)\.swift:", finished.stderr, re.MULTILINE))
    assert set(PARSERS[target]) <= covered
    [(runs, edges)] = re.findall(r"^#(\d+)\s+DONE\s+cov: (\d+)", finished.stderr, re.MULTILINE)
    print(f"\n{target}: {int(runs):,} inputs in {SECONDS} s reached {int(edges):,} edges")
