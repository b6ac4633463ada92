"""People's own tables: what their columns hold, and which of their rows are books."""

import json

import pytest
from exchange import assert_has, counts, exported
from session import BINARY

from clients import execute

UNKNOWN = "Opus;Plume;Hue\nLe Sel;Anne Morel;red\nLa Mer;Luc Petit;blue\n"
NAMED = {"opus": "title", "Plume": "authors", "3": None}


@pytest.mark.parametrize(
    "text",
    [
        "Buchtitel;Autor;Bewertung;Gelesen am\nSalt;Ana Ruiz;4;2021",
        "Nombre del libro,Autor,Calificación,Fecha de fin\nSalt,Ana Ruiz,4,2021",
        "Título,Nombre,Apellidos,Nota,Año de lectura\nSalt,Ana,Ruiz,4,2021",
        "Nombre,Autor,Nota (0-10),Fin\nSalt,Ana Ruiz,8,2021",
        "Titre;Nom auteur;Prénom auteur;Note;Lu en\nSalt;Ruiz;Ana;4;2021",
        "Titre;Nom;Prénom;Note sur 20;Lu le\nSalt;Ruiz;Ana;16;2021",
        "Titolo,Autore,Voto,Data fine\nSalt,Ana Ruiz,4,2021",
        "書名,著者名,評価,読了日\nSalt,Ana Ruiz,★★★★,2021",
        "Name,Author,Score /5,Year Read\nSalt,Ana Ruiz,4,2021",
        "Title,Author,Rating %,Month Read\nSalt,Ana Ruiz,80,2021",
        "| Title | Author | Rating | Read |\n|:--|---|--:|---|\n"
        "| [[Salt]] | [[Ana Ruiz]] | 4 | 2021 |",
    ],
)
def test_everyday_headers(read, text):
    report, [book] = read(text)
    assert_has(
        book, title="Salt", authors=["Ana Ruiz"], rating=4, readings=[(None, "2021")], notes=[]
    )
    assert (report["problems"], report["unusedColumns"]) == ([], [])


def test_cells_of_words_are_no_rating(read):
    _, [book] = read("Titre;Note;Bewertung\nSalt;À relire;Ein stilles, kluges Buch.\n")
    assert_has(book, rating=None, notes=["À relire"], review="Ein stilles, kluges Buch.")


@pytest.mark.parametrize(
    ("marks", "ratings"),
    [
        ([10, 5], [5, 2.5]),
        ([7, 8, 5, 4, 3, 3, 2], [3.5, 4, 2.5, 2, 1.5, 1.5, 1]),
        ([87, 100, 5], [4.35, 5, 0.25]),
        ([16, 12, 5], [4, 3, 1.25]),
        ([4, 45, 5], [4, None, 5]),
        ([4, 3, 7, 5], [4, 3, None, 5]),
    ],
)
def test_a_column_of_marks_is_converted_as_a_whole(read, marks, ratings):
    report, books = read("Title,Rating\n" + "".join(f"Salt {n},{m}\n" for n, m in enumerate(marks)))
    assert [book["rating"] for book in books] == ratings
    assert len(report["problems"]) == 1


def test_a_missing_title_or_author_is_said_first_with_the_way_to_name_it(almanac, read, tmp_path):
    (tmp_path / "a.csv").write_text(UNKNOWN)
    error = almanac.error("importBooks", path=str(tmp_path / "a.csv"))
    assert error["headers"] == ["Opus", "Plume", "Hue"] and "--column" in error["message"]
    report, _ = read("Title,Plume,Pages\nSalt,Ana Ruiz,many\n")
    first = report["problems"][0]
    assert first["row"] == 0 and '"Plume"' in first["message"] and "=authors" in first["message"]
    assert [each["field"] for each in report["columns"]] == ["title", None, "pages"]


def test_named_columns_are_remembered_for_that_file_alone(almanac, read):
    report, books = read(UNKNOWN, columns=NAMED)
    assert [(book["title"], book["authors"], book["extra"]) for book in books] == [
        ("Le Sel", ["Anne Morel"], {}),
        ("La Mer", ["Luc Petit"], {}),
    ]
    assert read(UNKNOWN)[0]["change"] is None
    assert counts(read(UNKNOWN + "Le Pont;Eva Roy;grey\n", "renamed.csv")[0]) == (1, 2, 0)
    _, books = read("Title;Plume;Hue\nAsh;Goose;green\n", "other.csv")
    assert_has(books[-1], authors=[], extra={"Plume": "Goose", "Hue": "green"})


def test_naming_the_author_later_completes_the_same_books(read):
    text = UNKNOWN.replace("Opus", "Title")
    read(text)
    report, books = read(text, columns={"Plume": "author"})
    assert (counts(report), books[0]["authors"]) == ((0, 2, 0), ["Anne Morel"])
    assert read(text, columns={})[0]["problems"][0]["message"].startswith("No column gives")


@pytest.mark.parametrize("header", ["", "Opus\tPlume\tLength\n"])
def test_columns_by_number_with_or_without_a_header(read, header):
    text = header + "Salt, Again\tAna Ruiz\t90\nAsh\tTom Vale\t120\n"
    report, books = read(text, columns={"1": "title", "2": "authors", "3": "pages"})
    assert [(book["title"], book["pages"]) for book in books] == [("Salt, Again", 90), ("Ash", 120)]
    assert report["problems"] == [] and counts(read(text)[0]) == (0, 2, 0)


@pytest.mark.parametrize(
    "columns",
    [{"Opus": "colour"}, {"Opus": 3}, {"Opus": "title", "Pen": "authors"}, {"9": "title"}],
)
def test_a_wrong_column_or_field_is_refused(almanac, tmp_path, columns):
    (tmp_path / "a.csv").write_text(UNKNOWN)
    assert (
        almanac.error("importBooks", path=str(tmp_path / "a.csv"), columns=columns)["param"]
        == "columns"
    )


def test_the_command_line_names_columns(almanac, environment, tmp_path):
    (tmp_path / "a.csv").write_text(UNKNOWN)
    options = ["--column", "Opus=title", "--column", "2=authors", "--column", "Hue="]
    finished = execute(environment, BINARY, "import", "--json", tmp_path / "a.csv", *options)
    assert json.loads(finished.stdout)["added"] == 2
    assert_has(exported(almanac)[0], authors=["Anne Morel"], extra={})


def test_rules_totals_and_headings_are_no_books(read):
    rows = [
        "2023,,", "Salt,Ana Ruiz,90", "1984,,", "Sum,Tom Vale,110",
        "Total Recall,,200", "-----,--,--",
        "Total 2023,3 books,400", "March 2024,,", "Ash,Bo Moss,10", "Non-fiction,,", "To read:,,",
        "Elm,Bo Moss,20", "Oak,Bo Moss,30", ",FALSE,0", "Average pages,,76.5",
    ]  # fmt: skip
    _, books = read("Title,Author,Pages\n" + "\n".join(rows))
    assert [book["title"] for book in books] == [
        "Salt",
        "1984",
        "Sum",
        "Total Recall",
        "Ash",
        "Elm",
        "Oak",
    ]


def test_any_words_are_a_heading_where_each_follows_a_gap(read):
    _, books = read("Title,Author\nFrom Ana,\nSalt,Bo Moss\n\nOn holiday,\nAsh,Bo Moss\n")
    assert [book["title"] for book in books] == ["Salt", "Ash"]


@pytest.mark.parametrize(
    "year", ["-1750", "1750 BC", "c. 1750 B.C.E.", "−1750", "1750 v. Chr.", "前1750年"]
)
def test_a_year_bc_keeps_its_sign(read, year):
    _, [book] = read(f"Title,Year\nLaws,{year}\n")
    assert_has(book, published=None, firstPublished=-1750)


def test_repeated_problems_are_listed_together(read):
    report, _ = read("Title,Pages\n" + "".join(f"Salt {n},lots {n}x\n" for n in range(200)))
    assert [(each["row"], each["count"]) for each in report["problems"]][4:] == [(5, 1), (6, 195)]
    assert report["problems"][-1]["rows"] == list(range(6, 201))


@pytest.mark.parametrize(
    ("cell", "authors"),
    [
        ("Janet Stone, PhD, RD", ["Janet Stone, PhD, RD"]),
        ("Janet Stone, R.D., Tom Vale, MD", ["Janet Stone, R.D.", "Tom Vale, MD"]),
        ("Stone, RD", ["RD Stone"]),
        ("Vale, Tom H. 1897-1966. (Tom Henry)", ["Tom H. Vale"]),
        ("Vale, Tom H. (Tom Henry), 1897-1966", ["Tom H. Vale"]),
        ("Vale et al.", ["Vale"]),
        ("Vale, Tom; et al.", ["Tom Vale"]),
        ("al., Tom Vale et", ["Tom Vale"]),
        (
            "[Tom Vale](https://example.org/a_b), [Ana Ruiz](people/ana.md)",
            ["Tom Vale", "Ana Ruiz"],
        ),
        ("Tom Vale (https://example.org/Tom-Vale-1a2b?pvs=21)", ["Tom Vale"]),
        ("Tom Vale <tom@example.org>", ["Tom Vale"]),
        ("Tom Vale https://example.org/tom", ["Tom Vale"]),
    ],
)
def test_names(read, cell, authors):
    assert read(f"Title\tAuthor\nSalt\t{cell}\n")[1][0]["authors"] == authors


def test_a_name_in_another_order_is_the_same_person(almanac, read):
    for title, author in [("Salt", "Haruki Mori"), ("Ash", "Ana Vargas Luna")]:
        almanac.call("addBook", title=title, authors=[author])
    assert counts(read("Title,Author\nSalt,Mori Haruki\nAsh,Vargas Luna Ana\n")[0]) == (0, 2, 0)
    almanac.call("addBook", title="Salt", authors=["Mori Haruki"])
    assert almanac.call("findDuplicates")["total"] == 1


def test_letters_after_a_name_do_not_sort_it(almanac):
    for author in ["Janet Abel, PhD, RD", "Zoe Baker et al.", "Ann Cole"]:
        almanac.call("addBook", title=author, authors=[author])
    assert [book["id"] for book in almanac.call("listBooks", sort="author")["books"]] == [1, 2, 3]
