"""Writes small PDFs and EPUBs, and names the real ones in Debian's documentation packages."""

import zipfile
from itertools import zip_longest
from pathlib import Path

HISTORY = Path("/usr/share/doc/debian-history/docs")
REFERENCE = Path("/usr/share/developers-reference")
LIVE_MANUAL = Path("/usr/share/doc/live-manual/epub")

LOCKED = f"/Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}>"
ADOBE_DRM = "/Filter /EBX_HANDLER /V 4"
SECTION = "<html><head><title>Part</title></head><body>{}</body></html>"
CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf"/></rootfiles></container>"""


def pdf(
    path,
    *pages,
    outline=(),
    xmp=None,
    encryption=None,
    size=(612, 792),
    keys=(),
    labels=None,
    **info,
):
    """Each page is its lines of text. `outline` has a title and a page for each chapter.

    `keys` has more of each page's dictionary, and `labels` is the array of /PageLabels.
    """
    objects = [
        "",
        "",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]

    def add(text):
        objects.append(text)
        return f"{len(objects)} 0 R"

    def stream(data, keys=""):
        return add(f"<< {keys} /Length {len(data)} >>\nstream\n{data}\nendstream")

    def string(text):
        return f"<FEFF{text.encode('utf-16-be').hex()}>"

    kids = []
    for page, more in zip_longest(pages, keys, fillvalue=""):
        lines = " ".join(f"<{line.encode('cp1252').hex()}> '" for line in page.splitlines())
        contents = stream(f"BT /F 10 Tf 12 TL 30 {size[1] - 30} Td {lines} ET")
        kids.append(add(f"<< /Type /Page /Parent 2 0 R /Contents {contents} {more} >>"))
    catalog = "/Type /Catalog /Pages 2 0 R"
    if labels:
        catalog += f" /PageLabels << /Nums [{labels}] >>"
    if xmp:
        catalog += f" /Metadata {stream(xmp, '/Type /Metadata /Subtype /XML')}"
    if outline:
        first = len(objects) + 1
        for index, (title, page) in enumerate(outline, 1):
            following = f"/Next {first + index} 0 R" if index < len(outline) else ""
            last = add(f"<< /Title {string(title)} /Dest [{kids[page - 1]} /Fit] {following} >>")
        catalog += f" /Outlines {add(f'<< /First {first} 0 R /Last {last} >>')}"
    objects[0] = f"<< {catalog} >>"
    objects[1] = (
        f"<< /Type /Pages /Count {len(kids)} /Kids [{' '.join(kids)}] "
        f"/MediaBox [0 0 {size[0]} {size[1]}] /Resources << /Font << /F 3 0 R >> >> >>"
    )
    fields = " ".join(f"/{key} {string(value)}" for key, value in info.items())
    trailer = f"/Root 1 0 R /Info {add(f'<< {fields} >>')} /ID [<01> <01>]"
    if encryption:
        trailer += f" /Encrypt {add(f'<< {encryption} >>')}"
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    count = len(objects) + 1
    ending = f"startxref\n{len(text)}\n%%EOF\n"
    text += f"xref\n0 {count}\n{table}trailer\n<< /Size {count} {trailer} >>\n{ending}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode("ascii"))
    return path


def highlight(*lines, remark=None, subtype="Highlight", more=""):
    """Each line is its number from 0, and where the marker starts and ends."""
    corners = []
    for number, left, right in lines:
        bottom = 748 - 12 * number
        corners += [left, bottom + 10, right, bottom + 10, left, bottom, right, bottom]
    contents = f"/Contents <FEFF{remark.encode('utf-16-be').hex()}>" if remark else ""
    quads = " ".join(map(str, corners))
    return f"<< /Subtype /{subtype} /Rect [0 0 9 9] /QuadPoints [{quads}] {contents} {more} >>"


def annotations(*each):
    """For `keys`."""
    return f"/Annots [{' '.join(each)}]"


def epub(path, *sections, title=None, author=None, metadata="", items="", doctype="", entries=None):
    """Each section is the HTML of its body. `entries` add files, or replace them."""
    names = {"title": title, "creator": author}
    metadata += "".join(f"<dc:{name}>{text}</dc:{name}>" for name, text in names.items() if text)
    numbers = range(1, len(sections) + 1)
    items += "".join(f'<item id="s{n}" href="text/part%20{n}.xhtml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="s{n}"/>' for n in numbers)
    package = f"""{doctype}<package xmlns="http://www.idpf.org/2007/opf">
        <metadata xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:opf="http://www.idpf.org/2007/opf">
        {metadata}</metadata><manifest>{items}</manifest><spine>{spine}</spine></package>"""
    files = {
        f"book/text/part {number}.xhtml": SECTION.format(body)
        for number, body in enumerate(sections, 1)
    }
    files |= {"META-INF/container.xml": CONTAINER, "book/package.opf": package} | (entries or {})
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def encrypted_with(algorithm):
    """For `entries`."""
    method = f'<EncryptedData><EncryptionMethod Algorithm="{algorithm}"/></EncryptedData>'
    return {"META-INF/encryption.xml": f"<encryption>{method}</encryption>"}


def jpeg_size(path):
    data, offset = Path(path).read_bytes(), 2
    while data[offset + 1] not in (0xC0, 0xC2):
        offset += 2 + int.from_bytes(data[offset + 2 : offset + 4], "big")
    height, width = (int.from_bytes(data[offset + at : offset + at + 2], "big") for at in (5, 7))
    return width, height


def passages(almanac, query, **params):
    """The title and page of each hit in the files."""
    found = almanac.call("searchLibrary", query=query, scope=["files"], **params)
    return [(hit["book"]["title"], hit["page"]) for hit in found["hits"]]
