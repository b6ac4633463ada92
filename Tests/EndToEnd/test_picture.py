"""The README's picture, drawn from what the commands really print."""

from html import escape

import pytest
from fake_books import MONTE_CRISTO, SICP
from fake_weather import NOW
from session import ROOT
from terminal import shown

COLUMNS, CELL_WIDTH, CELL_HEIGHT, MARGIN = 80, 9, 19, 18
COLOURS = {
    "default": "#d8dee9", "red": "#f07178", "green": "#a3d977", "brown": "#ffcb6b",
    "blue": "#82aaff", "magenta": "#c792ea", "cyan": "#7fdbca", "white": "#8691a3",
}  # fmt: skip
COMMANDS = [f"add {SICP.isbn} --status to-read", "list --limit 4", "weather --days 3"]


def cell(character, x, y):
    """Fonts disagree on the size of dots and blocks, so those are drawn."""
    code, fill = ord(character.data[0]), COLOURS[character.fg]
    if 0x2800 < code <= 0x28FF:
        places = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
        dots = [place for bit, place in enumerate(places) if code >> bit & 1]
        centres = [(x + 2 + 4.5 * column, y + 2 + 4.75 * row) for column, row in dots]
        return "".join(f'<circle cx="{a}" cy="{b}" r="1.3" fill="{fill}"/>' for a, b in centres)
    if 0x2581 <= code <= 0x2588:
        height = (code - 0x2580) * 2
        return f'<path d="M{x} {y + 16}v-{height}h{CELL_WIDTH}v{height}z" fill="{fill}"/>'
    return None


def row(characters, y):
    shapes, runs = [], {}
    for column, character in enumerate(characters):
        x = MARGIN + column * CELL_WIDTH
        if not character.data.strip():
            continue
        if shape := cell(character, x, y):
            shapes.append(shape)
        else:
            runs.setdefault((character.fg, character.bold), []).append((x, character.data))
    for (colour, bold), letters in runs.items():
        places, text = " ".join(str(x) for x, _ in letters), "".join(data for _, data in letters)
        weight = ' font-weight="bold"' if bold else ""
        style = f'fill="{COLOURS[colour]}"{weight}'
        shapes.append(f'<text x="{places}" y="{y + 14}" {style}>{escape(text)}</text>')
    return "".join(shapes)


@pytest.mark.golden
def test_picture_is_current(environment, command, golden):
    command("add", MONTE_CRISTO.isbn, "--tag", "classics")
    command("import", ROOT / "Tests/Fixtures/imports/goodreads.csv")
    command("city", "add", "London")
    output = b""
    for words in COMMANDS:
        terminal = shown(
            environment | {"LANG": "en_IE.UTF-8"}, "--now", NOW, *words.split(), columns=COLUMNS
        )
        output += (
            f"\x1b[32m$\x1b[0;1m almanac {words}\x1b[0m\r\n".encode() + terminal.output + b"\r\n"
        )
    # The emulator has no faint text, so that gets a colour which the commands do not use.
    screen = terminal.screen
    screen.reset()
    terminal.feed(output.replace(b"\x1b[0;2m", b"\x1b[0;37m"))
    count = screen.cursor.y - 1
    rows = [
        row([screen.buffer[y][x] for x in range(COLUMNS)], MARGIN + y * CELL_HEIGHT)
        for y in range(count)
    ]
    width, height = 2 * MARGIN + COLUMNS * CELL_WIDTH, 2 * MARGIN + count * CELL_HEIGHT
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="15"'
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">'
        '<rect width="100%" height="100%" rx="8" fill="#1b1f27"/>'
    )
    golden(
        ROOT / "docs/images/command-line.svg", "\n".join([head, *filter(None, rows), "</svg>\n"])
    )
