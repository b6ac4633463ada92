"""A bibliography that goes in and comes out prints the same, and still compiles."""

import subprocess

import pytest
from exchange import FIXTURES, imported

OURS = [FIXTURES.parent / "citing" / name for name in ("thesis.bib", "thesis.json")]
THEIRS = [
    "biblatex-examples.bib",
    "jabref-complex.bib",
    "mendeley-book.bib",
    "zotero-books-cut.csl.json",
]
STYLES = "/usr/share/citation-style-language/styles"


def run(*command, cwd=None):
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    assert finished.returncode == 0, finished.stdout[-3000:] + finished.stderr
    return finished.stdout


def printed(path, style):
    """Sorted, and without numbers, which follow the order of the file."""
    reader = "csljson" if path.suffix == ".json" else "biblatex"
    text = run(
        "pandoc",
        "-f",
        reader,
        "-C",
        f"--csl={STYLES}/{style}.csl",
        "-t",
        "plain",
        "--wrap=none",
        path,
    )
    return sorted(
        line.split("] ", 1)[-1] if line[0] == "[" else line for line in text.splitlines() if line
    )


def through(almanac, source, format, folder):
    assert imported(almanac, source)["skipped"] == 0
    path = folder / ("out.json" if format == "csl-json" else "out.bib")
    almanac.call("exportBooks", format=format, path=str(path), sort="added")
    return path


def own_formats(source):
    return ["csl-json"] if source.suffix == ".json" else ["bibtex", "biblatex"]


def assert_prints_the_same(almanac, source, formats, folder):
    for format in formats:
        (folder / format).mkdir()
        path = through(almanac, source, format, folder / format)
        for style in ("apa", "ieee"):
            assert printed(path, style) == printed(source, style), (format, style)


def compile_with(style, folder):
    if style == "biber":
        head, foot = r"\usepackage{biblatex}\addbibresource{out.bib}", r"\printbibliography"
    else:
        head, foot = "", rf"\bibliographystyle{{{style}}}\bibliography{{out}}"
    body = rf"\documentclass{{article}}{head}\begin{{document}}\nocite{{*}}{foot}\end{{document}}"
    (folder / "paper.tex").write_text(body)
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
    for command in (latex, ["biber" if style == "biber" else "bibtex", "paper"], latex):
        run(*command, cwd=folder)
    return run("pdftotext", "paper.pdf", "-", cwd=folder)


def test_a_bib_prints_the_same(almanac, tmp_path):
    assert_prints_the_same(almanac, OURS[0], ["bibtex", "biblatex"], tmp_path)


def test_csl_prints_the_same_in_every_format(almanac, tmp_path):
    assert_prints_the_same(almanac, OURS[1], ["csl-json", "bibtex", "biblatex"], tmp_path)


@pytest.mark.parametrize("style", ["plain", "alpha", "abbrv", "biber"])
@pytest.mark.parametrize("source", OURS, ids=lambda path: path.name)
def test_it_compiles(almanac, source, style, tmp_path):
    through(almanac, source, "biblatex" if style == "biber" else "bibtex", tmp_path)
    text = compile_with(style, tmp_path)
    assert "et al" in text and "Orlov" in text


@pytest.mark.parametrize("name", THEIRS)
def test_real_bibliographies_print_the_same(almanac, corpus, name, tmp_path):
    source = corpus / "samples/citations" / name
    assert_prints_the_same(almanac, source, own_formats(source), tmp_path)


@pytest.mark.parametrize("style", ["alpha", "biber"])
@pytest.mark.parametrize("name", [*THEIRS, "zotero.ris"])
def test_real_bibliographies_compile(almanac, corpus, name, style, tmp_path):
    source = corpus / "samples/citations" / name
    through(almanac, source, "biblatex" if style == "biber" else "bibtex", tmp_path)
    assert compile_with(style, tmp_path).strip()
