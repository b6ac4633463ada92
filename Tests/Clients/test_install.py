"""`make install` and `make dist` in a fresh clone. The one release build takes minutes."""

import hashlib
import json
import os
import re
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

import code_server
import pytest
from session import ROOT

from clients import execute

HEADLINE = ROOT / "Tests/Transcripts/headline"
BUILD_PATIENCE = 1800
FROM_PYTHON = """
from almanac_client import Almanac
with Almanac() as almanac:
    print(almanac.lookup_isbn("0140449264")["book"]["title"])
    print(almanac.add_book(isbn="0140449264")["created"])
    print(almanac.list_books()["total"])
    print(almanac.add_city("Madrid")["city"]["name"])
    print(len(almanac.forecast()["hours"]))
"""
FROM_THE_SHELL = {
    "call lookupISBN isbn=9788437604947": "Cien años",
    "add 9788437604947": "added",
    "list": "Monte Cristo",
    "city add London": "United Kingdom",
    "weather london": "now\t",
}


def make(folder, *arguments, **variables):
    outer = ("MAKEFLAGS", "MAKELEVEL", "PREFIX", "DESTDIR")
    environment = {name: value for name, value in os.environ.items() if name not in outer}
    command = ["make", "-C", folder, *arguments]
    return execute(environment | variables, *command, check=True, patience=BUILD_PATIENCE)


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def built(git_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    clone, prefix = folder / "clone", folder / "my programs"
    execute(os.environ, "git", "clone", git_url, clone, check=True)
    make(clone, "install", f"PREFIX={prefix}")
    make(clone, "dist")
    # Nothing that was installed may lean on the folder it was built in.
    moved = clone.rename(folder / "moved")
    [tarball], [deb] = moved.glob("dist/*.tar.gz"), moved.glob("dist/*.deb")
    wheels, [vsix] = sorted(moved.glob("dist/*.whl")), moved.glob("dist/*.vsix")
    yield SimpleNamespace(
        clone=moved, prefix=prefix, tarball=tarball, deb=deb, wheels=wheels, vsix=vsix
    )
    shutil.rmtree(folder)


@pytest.fixture(params=["make install", "tarball", "deb", "wheel"])
def prefix(request, built, tmp_path):
    unpacked = tmp_path / "unpacked"
    if request.param == "tarball":
        unpacked.mkdir()
        execute(os.environ, "tar", "-xzf", built.tarball, "-C", unpacked, check=True)
        return unpacked / built.tarball.name.removesuffix(".tar.gz")
    if request.param == "deb":
        execute(os.environ, "dpkg-deb", "--extract", built.deb, unpacked, check=True)
        return unpacked / "usr"
    if request.param == "wheel":
        return with_wheels(built, unpacked)
    return built.prefix


def with_wheels(built, venv):
    execute(os.environ, sys.executable, "-m", "venv", venv, check=True)
    execute(os.environ, venv / "bin/pip", "install", "--no-index", *built.wheels, check=True)
    return venv


def test_carries_completions_the_man_page_and_notices(prefix):
    names = {Path(name).name for name in files(prefix / "share")}
    assert {"almanac", "_almanac", "almanac.fish", "almanac.1"} <= names
    notices = (prefix / "share/doc/almanac/NOTICES").read_text()
    assert "Runtime Library Exception" in notices and re.search(
        r"ICU \d+.*Unicode, Inc", notices, re.S
    )


def test_wheels_serve_python_and_the_command_line(built, environment, services, tmp_path):
    venv = with_wheels(built, tmp_path / "venv")
    assert built.wheels[1].name.endswith(f"-py3-none-linux_{os.uname().machine}.whl")
    services.weather.now = None
    # Neither Swift nor the environment is on the PATH.
    printed = execute(
        environment | {"PATH": str(tmp_path)},
        venv / "bin/python",
        "-c",
        FROM_PYTHON,
        cwd=tmp_path,
        check=True,
    )
    assert printed.stdout.splitlines() == ["The Count of Monte Cristo", "True", "1", "Madrid", "24"]
    for words, expected in FROM_THE_SHELL.items():
        finished = execute(
            environment | {"PATH": str(venv / "bin")},
            "almanac",
            *words.split(),
            cwd=tmp_path,
            check=True,
        )
        assert expected in finished.stdout


def test_pipx_puts_it_on_the_path(built, tmp_path):
    home = {"PIPX_HOME": str(tmp_path / "pipx"), "PIPX_BIN_DIR": str(tmp_path / "bin")}
    execute(os.environ | home, "pipx", "install", built.wheels[1], check=True)
    assert execute({}, tmp_path / "bin/almanac", "--version").stdout.startswith("almanac 2.")


def test_vsix_runs_its_own_server(built, tmp_path):
    with zipfile.ZipFile(built.vsix) as archive:
        assert b'TargetPlatform="linux-' in archive.read("extension.vsixmanifest")
    [extension] = code_server.install(built.vsix, tmp_path).glob("*almanac*")
    assert (extension / "server/share/doc/almanac/NOTICES").exists()
    node = ROOT / ".build/code-server/bin/node"
    found = execute(
        {}, node, ROOT / "Tests/Clients/programs/find_server.cjs", extension, check=True
    )
    assert found.stdout.strip() == str(extension / "server/bin/almanac")
    assert execute({}, found.stdout.strip(), "--version").stdout.startswith("almanac 2.")


def test_runs_the_headline_methods_with_no_toolchain(prefix, environment, tmp_path):
    requests = (HEADLINE / "requests.jsonl").read_text(encoding="utf-8")
    command = ["almanac", "--sequential", "--now", "2026-03-14T12:00:00Z"]
    bare = environment | {"PATH": str(prefix / "bin")}
    output = execute(bare, *command, stdin=requests, cwd=tmp_path, check=True).stdout
    replies = [json.loads(text) for text in output.splitlines()]
    assert [list(reply) for reply in replies] == [["jsonrpc", "id", "result"]] * 5

    libraries = execute(os.environ, "ldd", prefix / "bin/almanac", check=True).stdout
    assert "libsqlite3" in libraries and not re.search("swift|Foundation|dispatch", libraries)
    assert not re.search("libcurl|libcrypto|libxml2|libzip", libraries), (
        "these are loaded on first use"
    )
    sections = execute(os.environ, "readelf", "--sections", prefix / "bin/almanac").stdout
    assert ".text" in sections and ".symtab" not in sections

    # Dates in other languages and zones come from data inside the binary.
    usual = environment | {"PATH": f"{prefix / 'bin'}:/usr/bin:/bin"}
    command = ["almanac", "call", "--now", "2026-03-14T12:00:00Z", "forecast", "city=Madrid"]
    output = execute(usual, *command, "language=es", "dateFormat=EEEE HH:mm", check=True).stdout
    assert json.loads(output)["current"]["timeText"] == "sábado 13:00"


def test_deb_declares_what_it_needs(built):
    def field(name):
        return execute(os.environ, "dpkg-deb", "--field", built.deb, name).stdout.strip()

    version = execute({}, built.prefix / "bin/almanac", "--version").stdout.split()[1]
    assert (field("Package"), field("Version")) == ("almanac", version)
    needed = {entry.split()[0].removesuffix("t64") for entry in field("Depends").split(",")}
    assert {"libc6", "libsqlite3-0", "ca-certificates", "tzdata"} <= needed
    assert {"libcurl4", "libssl3", "libxml2"} <= needed
    assert {"libzip4", "poppler-utils"} <= set(field("Recommends").strip().split(", "))
    execute(os.environ, "apt-get", "install", "--simulate", built.deb, check=True)


def test_dist_is_repeatable_and_belongs_to_root(built):
    packages = [built.tarball, built.deb, built.vsix, *built.wheels]
    before = [hashlib.sha256(path.read_bytes()).hexdigest() for path in packages]
    make(built.clone, "dist")
    assert [hashlib.sha256(path.read_bytes()).hexdigest() for path in packages] == before
    with tarfile.open(built.tarball) as archive:
        assert {(entry.uid, entry.mode) for entry in archive} == {(0, 0o755), (0, 0o644)}


def test_destdir_needs_no_swift_once_built(built, tmp_path):
    (tmp_path / "swift").symlink_to(shutil.which("false"))
    stage, path = tmp_path / "stage", f"{tmp_path}:{os.environ['PATH']}"
    make(built.clone, "install", f"DESTDIR={stage}", PATH=path)
    assert files(stage / "usr/local") == files(built.prefix)
    make(built.clone, "uninstall", f"DESTDIR={stage}")
    assert files(stage) == []


def test_uninstall_from_home_leaves_the_library(built, tmp_path):
    """With this prefix, share/almanac is where the books are."""
    home = {"HOME": str(tmp_path)}
    bin = tmp_path / ".local/bin"
    make(built.clone, "install", "PREFIX=~/.local", **home)
    shell = home | {"PATH": f"{bin}:/usr/bin:/bin"}
    execute(shell, "almanac", "call", "--offline", "addBook", "title=Emma", check=True)
    library = files(tmp_path / ".local/share/almanac")
    make(built.clone, "install", "PREFIX=~/.local", **home)
    make(built.clone, "uninstall", "PREFIX=~/.local", **home)
    assert "almanac.db" in library
    assert files(tmp_path / ".local") == [str(Path("share/almanac", name)) for name in library]
