"""The Python client's generated layer and the method reference follow the schema."""

import re

import pytest
import python_client
import reference
from session import ROOT, line, pipe, request


@pytest.fixture
def document(environment):
    """The same as Schemas/openrpc.json, which the run that rewrites it may not have done yet."""
    [reply] = pipe(environment, line(request("rpc.discover")))
    return reply["result"]


@pytest.mark.golden
def test_python_layer_is_current(document, golden):
    for name, text in python_client.modules(document).items():
        golden(ROOT / "clients/python/src/almanac_client" / name, text)


@pytest.mark.golden
def test_method_reference_is_current(document, golden):
    golden(ROOT / "docs/methods.md", reference.page(document))


@pytest.mark.golden
@pytest.mark.parametrize("name", ["python/src/almanac_client/__init__.py", "vscode/package.json"])
def test_clients_have_the_servers_version(document, golden, name):
    path, version = ROOT / "clients" / name, document["info"]["version"]
    text, count = re.subn(
        r'(__version__ = |"version": )"[^"]*"', rf'\1"{version}"', path.read_text()
    )
    assert count == 1
    golden(path, text)


def test_each_link_in_the_reference_has_one_heading(document):
    page = reference.page(document)
    headings = re.findall(r"^#+ (.*)", page, re.MULTILINE)
    anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    links = set(re.findall(r"\]\(#(.*?)\)", page))
    assert len(links) > len(document["methods"])
    assert [link for link in links if anchors.count(link) != 1] == []
