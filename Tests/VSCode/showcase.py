"""A library to look at: made-up covers, long titles, empty fields and a year of reading."""

import colorsys
import datetime
import html
import textwrap

from book_files import epub, pdf
from fake_books import EARTHSEA, cover_path
from session import PATIENCE

YEAR = datetime.date.today().year
LONG_TITLE = (
    "The Life and Strange Surprizing Adventures of Robinson Crusoe, of York, Mariner: "
    "Who Lived Eight and Twenty Years, All Alone in an Un-inhabited Island"
)
MANUAL = "Keeping a Home Library"
CHAPTERS = ["Why keep books", "Shelving", "Lending", "Light and damp", "Repairs", "Letting go"]
ADVICE = [
    "A shelf is a promise to find a book again. Any order will keep that promise, so long as the "
    "person who made it can still remember it on a dark evening ten years later.",
    "Put the heavy books low and the often-read ones at the height of your hand. Leave a fifth of "
    "each shelf empty, because a full shelf turns every new arrival into an afternoon of carrying.",
    "Books stand best upright and gently held. One that leans will take the slope into its spine, "
    "and one that is wedged will lose its headband to the first impatient finger.",
    "Keep the case a little away from an outside wall, and out of the afternoon sun. Red spines "
    "fade first, and will tell you within a summer whether you have chosen well.",
]

# Title, author, year, pages, tag, and for those read this year the month and the stars.
BOOKS = [
    ("Anna Karenina", "Leo Tolstoy", 1878, 864, "classics", 1, 5),
    ("Beloved", "Toni Morrison", 1987, 324, "book club", 2, 4.5),
    ("Bleak House", "Charles Dickens", 1853, 1017, "classics", None, None),
    ("Cien años de soledad", "Gabriel García Márquez", 1967, 550, "book club", 3, 5),
    ("Dracula", "Bram Stoker", 1897, 418, "gothic", 10, 3),
    ("Emma", "Jane Austen", 1815, 474, "classics", 3, 4),
    ("Frankenstein", "Mary Shelley", 1818, 280, "gothic", 10, 4),
    ("Invisible Cities", "Italo Calvino", 1972, 165, "book club", 5, 4.5),
    ("Jane Eyre", "Charlotte Brontë", 1847, 532, "gothic", 6, 4),
    ("Kokoro", "Natsume Sōseki", 1914, 248, "classics", None, None),
    ("Middlemarch", "George Eliot", 1872, 880, "classics", 7, 5),
    ("Persuasion", "Jane Austen", 1817, 249, "classics", 7, 4.5),
    ("The Dispossessed", "Ursula K. Le Guin", 1974, 387, "book club", 8, 5),
    ("The Farthest Shore", "Ursula K. Le Guin", 1972, 223, "fantasy", None, None),
    ("The Tombs of Atuan", "Ursula K. Le Guin", 1971, 180, "fantasy", 7, 4),
    ("Things Fall Apart", "Chinua Achebe", 1958, 209, "book club", 11, 3.5),
]
SHAPES = [
    '<circle cx="90" cy="172" r="36" fill="{light}"/>'
    '<path d="M0 184q22-14 45 0t45 0t45 0t45 0v90H0" fill="{middle}"/>',
    '<path d="M0 230l55-90 35 50 30-70 60 110v40H0" fill="{middle}"/>'
    '<circle cx="42" cy="128" r="11" fill="{light}"/>',
    '<path d="M55 225v-70a35 35 0 0 1 70 0v70" fill="{middle}"/>'
    '<path d="M78 225v-48a12 12 0 0 1 24 0v48" fill="{light}"/>',
    '<path d="M90 118l50 52-50 52-50-52" fill="{middle}"/>'
    '<circle cx="90" cy="170" r="16" fill="{light}"/>',
]


def drawn_cover(sheet, number, title, author):
    def colour(turn, lightness):
        channels = colorsys.hls_to_rgb((0.53 + 0.382 * number + turn) % 1, lightness, 0.55)
        return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)

    lines = "".join(
        f'<text x="90" y="{52 + 26 * row}">{html.escape(line)}</text>'
        for row, line in enumerate(textwrap.wrap(title, 13))
    )
    shapes = SHAPES[number % len(SHAPES)].format(middle=colour(0, 0.34), light=colour(0.55, 0.65))
    sheet.set_content(
        f"""<body style="margin: 0"><svg viewBox="0 0 180 270" text-anchor="middle" fill="#f6e7c1"
          font-family="serif" font-size="21"><rect width="180" height="270"
          fill="{colour(0, 0.19)}"/>{shapes}{lines}
          <text x="90" y="252" font-size="12">{author}</text></svg>""",
        timeout=PATIENCE * 1000,
    )
    return sheet.screenshot(timeout=PATIENCE * 1000)


def written_manual(path):
    text = "\n \n".join(textwrap.fill(paragraph, 62) for paragraph in ADVICE)
    pages = [f"{chapter.upper()}\n \n{text}" for chapter in CHAPTERS for _ in range(4)]
    outline = [(chapter, 4 * index + 1) for index, chapter in enumerate(CHAPTERS)]
    return str(pdf(path, *pages, outline=outline, size=(350, 500)))


def typeset_manual(path):
    rules = "<ul><li>Heavy books <em>low</em></li><li>Favourites at hand</li></ul>"
    first, *rest = (f"<p>{paragraph}</p>" for paragraph in ADVICE)
    return str(epub(path, *(f"<h1>{name}</h1>{first}{rules}{''.join(rest)}" for name in CHAPTERS)))


def furnish(almanac, services, browser, folder):
    with browser.new_page(viewport={"width": 360, "height": 540}) as sheet:
        cover = drawn_cover(sheet, 0, EARTHSEA.title, EARTHSEA.authors[0])
        services.routes[cover_path(EARTHSEA)] = cover
        almanac.call("addBook", isbn=EARTHSEA.isbn, favorite=True)
        for number, (title, author, year, pages, tag, month, stars) in enumerate(BOOKS, 1):
            book = {"published": str(year), "pages": pages, "tags": [tag], "status": "toRead"}
            if month:
                readings = [{"finished": f"{YEAR}-{month:02}-12"}]
                book |= {"status": "read", "rating": stars, "readings": readings}
            if number % 5 != 3:
                services.routes[f"/{number}.png"] = drawn_cover(sheet, number, title, author)
                book["coverUrl"] = f"{services.url}/{number}.png"
            almanac.call("addBook", title=title, authors=[author], favorite=stars == 5, **book)
    for index, id in enumerate([1, 16, 15], 1):
        almanac.call("updateBook", id=id, series="Earthsea", seriesIndex=index)
    almanac.call("updateBook", id=1, tags=["fantasy", "book club"], rating=4.5)
    almanac.call("logReading", id=1, page=118, date=f"{YEAR}-03-02")
    almanac.call(
        "addNote", bookId=1, page=51, text="Names as **power**: compare with the *ending*."
    )
    almanac.call("addNote", bookId=1, kind="bookmark", page=118, text="Read to here for Thursday")
    almanac.call("addBook", title=LONG_TITLE, authors=["Daniel Defoe"])
    almanac.call("addBook", title="Beowulf", readings=[{"finished": str(YEAR - 1)}])
    copy = {"authors": ["George Eliot"], "publisher": "Blackwood", "pages": 904}
    almanac.call("addBook", title="Middlemarch: A Study of Provincial Life", **copy)
    file = written_manual(folder / "manual.pdf")
    manual = almanac.call("addBook", title=MANUAL, fileUrl=file)["book"]["id"]
    almanac.call("logReading", id=manual, filePage=5, percent=21)
    almanac.call("addNote", bookId=manual, kind="bookmark", filePage=5)
    quote = {"text": "Leave a fifth of each shelf empty", "comment": "Too late for the hall."}
    almanac.call("addNote", bookId=manual, kind="quote", **quote)
    almanac.call("addFile", id=manual, url=typeset_manual(folder / "manual.epub"))
    almanac.call("updateSettings", readingGoal=20)
    for name in ["Paris", "Detroit", "Bogotá", "Tokyo"]:
        almanac.call("addCity", name=name)
