"""The language server finds a project's own bibliography, and keeps the one that it names."""

import re

import pytest
from lsp_session import Editor

BIB = "@article{paper1, title = {P}}"


@pytest.fixture
def project(environment, almanac, tmp_path):
    editors = []
    for title in ("Ash", "Elm", "Oak"):
        almanac.call("addBook", title=title, citationKey=title.lower(), fileUrl="/home/me/a.pdf")

    def project(files, name, **params):
        for path, text in files.items():
            (tmp_path / "p" / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "p" / path).write_text(text)
        editors.append(Editor(environment, tmp_path / "p"))
        editors[-1].initialize(initializationOptions={"keepBibliography": True}, **params)
        return editors[-1].open(files[name], name)

    yield project
    for editor in editors:
        editor.dispose()


@pytest.mark.parametrize(
    "files",
    [
        {"m.tex": r"\documentclass{a}\cite{paper1,nope}\input post",
         "post.tex": r"\bibliography{m}"},
        {"m.tex": r"\cite{paper1,nope}\addbibresource{\jobname.bib}"},
        {"a/b/c.tex": "% !TEX root = ../../m.tex\n\\cite{paper1,nope}",
         "m.tex": r"\bibliography{m}"},
        {"a/b/c.tex": r"\bibentry{paper1}\bibentry{nope}", "a/part.tex": r"\input{a/b/c}",
         "m.tex": r"\documentclass{a}\include{a/part}\input{end}",
         "end.tex": r"\nobibliography{m}"},
        {"m.tex": r"\begin{filecontents}{x.bib}@book{own,}\end{filecontents}"
                  r"\foreignblockcquote{german}[3]{own}{T}"
                  r"\begin{displaycquote}{nope}\end{displaycquote}"},
        {"02-two.Rmd": "[@paper1; @nope]", "index.Rmd": "---\nbibliography: [m.bib]\n---\n"},
    ],
)  # fmt: skip
def test_only_an_unknown_key_is_flagged(project, files):
    assert project(files | {"m.bib": BIB}, next(iter(files))).flagged() == ["nope"]


def keys(path):
    return re.findall(r"^@book\{(\w+)", path.read_text(), re.MULTILINE)


def test_the_named_file_is_kept_for_all_chapters_and_follows_the_library(project, almanac):
    main = r"\documentclass{a}\include{ch/one}\include{ch/two}\bibliography{IEEEabrv,lit/refs,own}"
    files = {"m.tex": main, "ch/one.tex": r"\cite{ash,paper1}", "ch/two.tex": r"\cite{elm}"}
    editor = project(files | {"own.bib": BIB, "lit/notes.txt": ""}, "ch/one.tex")
    editor.save()
    kept = editor.folder / "lit/refs.bib"
    assert keys(kept) == ["ash", "elm"] and "/home/me" not in kept.read_text()
    assert sorted(path.name for path in editor.folder.rglob("*.bib")) == ["own.bib", "refs.bib"]

    editor.type(r"\cite{oak,late}").flagged(["late"])
    almanac.call("updateBook", id=2, title="Élan")
    almanac.call("addBook", title="Late", citationKey="late")
    editor.flagged([])
    editor.call("shutdown")
    assert keys(kept) == ["ash", "elm"] and r"{\'E}lan" in kept.read_text()


def test_two_documents_that_name_one_file_share_it(project):
    head = "---\nbibliography: refs.bib\n---\n"
    editor = project(
        {"paper.md": head + "[@ash]", "talk.md": head + "[@elm]", "other.md": "[@oak]"}, "paper.md"
    )
    editor.save()
    assert keys(editor.folder / "refs.bib") == ["ash", "elm"]


def test_an_editor_is_asked_only_what_it_said_it_can_do(project):
    editor = project({"a.md": "‸9788437604947 [@ahs]"}, "a.md", capabilities={})
    [command] = editor.actions()
    editor.call("workspace/executeCommand", **command)
    assert editor.received("workspace/applyEdit") == []
    assert "takes no edits" in editor.received("window/showMessage")[0]["params"]["message"]
    [published, *_] = editor.wait_for(lambda: editor.received("textDocument/publishDiagnostics"))
    assert "version" not in published["params"]
