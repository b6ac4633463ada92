"""Where the real services differ from what their documents would suggest."""

import json
import ssl
import subprocess

import pytest
from fake_books import Edition, numbered_isbn
from fake_catalogues import PATHS
from mcp_session import NEWEST, MCPSession
from standin import Reply, StandIn


@pytest.mark.parametrize("title", ["'Salem's Lot", "Rock 'n' Roll", "Salt , Sand"])
def test_a_word_that_starts_with_an_apostrophe_or_a_comma(almanac, services, title):
    services.books.add(Edition(numbered_isbn(1), title, ("Ana Ruiz",)))
    [result] = almanac.call("searchBooks", title=title, source="openLibrary")["results"]
    assert result["book"]["title"] == title


@pytest.mark.parametrize(
    ("markdown", "prose"),
    [
        ("A *sly* **tale**. ([source][1])\r\n\r\n  [1]: https://a.example/b", "A sly tale."),
        ("By [Ana](https://a.example/A_(b)). ([Source](https://a.example))", "By Ana."),
        (
            "One.\n\nTwo.\n\n----------\n**Also contained in:**\n\n - [Tales](https://a.example/1)\n"
            " - [More][2]\n\n[2]: https://a.example/2",
            "One.\n\nTwo.",
        ),
        (
            "2 * 3 * 4, snake_case_name [sic] and M*A*S*H",
            "2 * 3 * 4, snake_case_name [sic] and M*A*S*H",
        ),
    ],
)
def test_open_librarys_descriptions_are_markdown(almanac, services, markdown, prose):
    services.books.add(Edition(numbered_isbn(1), "Salt", ("Ana Ruiz",), description=markdown))
    assert almanac.call("lookupISBN", isbn=numbered_isbn(1))["book"]["description"] == prose


@pytest.mark.parametrize(
    ("creators", "credits", "authors", "translators"),
    [
        ([], "山川花子 著", ["山川花子"], []),
        ([], "山川花子, 森一 [ほか]著,石田健 訳", ["山川花子", "森一"], ["石田健"]),
        (["山川, 花子"], "山川, 花子,山川花子, 森一 著", ["山川花子", "森一"], []),
        (["Ruiz, Ana"], "Ruiz, Ana,アナ・ルイス 著,石田健 訳", ["Ana Ruiz"], ["石田健"]),
    ],
)
def test_ndl_people_with_no_heading(almanac, services, creators, credits, authors, translators):
    headings = "".join(f"<dc:creator>{name}</dc:creator>" for name in creators)
    services.routes[PATHS["ndl"]] = Reply(
        f'<rss xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><item><author>{credits}</author>'
        f"<category>図書</category><dc:title>塩</dc:title>{headings}</item></channel></rss>"
    )
    [result] = almanac.call("searchBooks", query="塩", source="ndl")["results"]
    assert result["book"]["authors"] == authors
    assert result["book"]["contributors"] == [
        {"name": n, "role": "translator"} for n in translators
    ]
    assert services.requests[0].query["mediatype"] == "books"


def test_a_companys_own_authority(start, services, environment, tmp_path):
    key, folder = tmp_path / "key.pem", tmp_path / "authorities"
    folder.mkdir()
    certificate = folder / "own.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=own -addext subjectAltName=IP:127.0.0.1"
    for arguments in ([*request.split(), "-keyout", key, "-out", certificate], ["rehash", folder]):
        subprocess.run(["openssl", *arguments], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    params = {"city": "1,2", "source": "openMeteo", "refresh": True}
    trusted = {"SSL_CERT_FILE": certificate, "CURL_CA_BUNDLE": certificate, "SSL_CERT_DIR": folder}
    with StandIn(tls=context) as secure:
        secure.routes.update(services.routes)
        mirror = {"ALMANAC_OPENMETEO_URL": secure.url}
        assert start(**mirror).error("forecast", **params)["code"] == 2001
        for name, path in trusted.items():
            assert not start(**mirror, **{name: str(path)}).call("forecast", **params)["stale"], (
                name
            )


def test_no_list_of_a_tool_has_items_of_several_types(environment):
    def unions(schema):
        if isinstance(schema, dict):
            items = schema.get("items", {})
            if "anyOf" in items or isinstance(items.get("type"), list):
                yield items
            schema = list(schema.values())
        if isinstance(schema, list):
            for part in schema:
                yield from unions(part)

    mcp = MCPSession(NEWEST, environment, [])
    try:
        assert list(unions([tool["inputSchema"] for tool in mcp.tools().values()])) == []
    finally:
        mcp.dispose()


def test_doctor_suggests_a_contact(command):
    def advice(**variables):
        checks = json.loads(command("doctor", "--json", "--offline", **variables).stdout)["checks"]
        return next(check["advice"] for check in checks if check["name"] == "Contact")

    assert "ALMANAC_CONTACT" in advice(ALMANAC_CONTACT="")
    assert advice(ALMANAC_CONTACT="reader@almanac.invalid") is None
