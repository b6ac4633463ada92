"""`make install` and `make dist` in a fresh clone. The one release build takes minutes."""

import hashlib
import json
import os
import re
import shutil
import sys
import sysconfig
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
    # Here pip finds the build done, which spares a second one.
    venv = new_venv(folder / "from source")
    unnamed = {name: value for name, value in os.environ.items() if name != "ALMANAC_BIN"}
    execute(unnamed, venv / "bin/pip", "install", clone, check=True, patience=BUILD_PATIENCE)
    # Nothing that was installed may lean on the folder it was built in.
    moved = clone.rename(folder / "moved")
    [tarball], [deb] = moved.glob("dist/*.tar.gz"), moved.glob("dist/*.deb")
    wheels, [vsix] = sorted(moved.glob("dist/*.whl")), moved.glob("dist/*.vsix")
    yield SimpleNamespace(
        clone=moved, prefix=prefix, tarball=tarball, deb=deb, wheels=wheels, vsix=vsix, venv=venv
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


def new_venv(folder):
    execute(os.environ, sys.executable, "-m", "venv", folder, check=True)
    return folder


def with_wheels(built, venv):
    execute(
        os.environ, new_venv(venv) / "bin/pip", "install", "--no-index", *built.wheels, check=True
    )
    return venv


def test_carries_completions_the_man_page_and_notices(prefix):
    names = {Path(name).name for name in files(prefix / "share")}
    assert {"almanac", "_almanac", "almanac.fish", "almanac.1"} <= names
    notices = (prefix / "share/doc/almanac/NOTICES").read_text()
    assert "Runtime Library Exception" in notices and re.search(
        r"ICU \d+.*Unicode, Inc", notices, re.S
    )


def test_the_installed_manual_has_no_dead_link(built):
    pages = list((built.prefix / "share/doc/almanac").rglob("*.md"))
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    ]
    assert len(links) > 50 and [link for link in links if not link.exists()] == []


def test_the_portable_program_runs_on_glibc_2_34(built, environment, tmp_path):
    tag = f"manylinux_2_34_{os.uname().machine}"
    assert built.wheels[1].name.endswith(f"-py3-none-{tag}.whl")
    audit = [ROOT / ".build/auditwheel/bin/auditwheel", "show", built.wheels[1]]
    verdict = " ".join(execute(os.environ, *audit, check=True).stdout.split())
    assert f'is consistent with the following platform tag: "{tag}"' in verdict

    program = with_wheels(built, tmp_path / "venv") / "bin/almanac"
    with tarfile.open(built.tarball) as tarball, zipfile.ZipFile(built.vsix) as vsix:
        [name] = [name for name in tarball.getnames() if name.endswith("/bin/almanac")]
        copies = {tarball.extractfile(name).read(), vsix.read("extension/server/bin/almanac")}
    assert copies == {program.read_bytes()}

    tools = built.clone / ".build/glibc-2.34"
    [loader] = tools.glob("*/sysroot/lib64/ld-linux*.so.*")
    system = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"))
    old = [loader, "--library-path", f"{loader.parent}:{tools / 'lib'}:{system}"]
    assert f"{loader.parent}/libc.so.6" in execute({}, *old, "--list", program).stdout
    requests = (HEADLINE / "requests.jsonl").read_text(encoding="utf-8")
    command = [*old, program, "--sequential", "--now", "2026-03-14T12:00:00Z"]
    output = execute(environment, *command, stdin=requests, check=True).stdout
    assert ["result" in json.loads(line) for line in output.splitlines()] == [True] * 5


def test_pip_says_what_it_lacks_and_installs_no_package(git_url, tmp_path):
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "git").symlink_to(shutil.which("git"))
    pip = [new_venv(tmp_path / "venv") / "bin/pip", "install", "--no-index", f"git+{git_url}"]
    finished = execute({"PATH": str(tools), "HOME": str(tmp_path)}, *pip, cwd=tmp_path)
    assert "takes Swift 6.2" in finished.stderr and "Traceback" not in finished.stderr
    assert "need-packages" not in make(ROOT, "--dry-run", "release").stdout


@pytest.mark.parametrize("source", ["wheels", "git", "swift"])
def test_pip_serves_python_and_the_command_line(
    built, git_url, source, environment, services, tmp_path
):
    venv = with_wheels(built, tmp_path / "venv") if source == "wheels" else built.venv
    if source == "git":
        venv = new_venv(tmp_path / "venv")
        named = os.environ | {"ALMANAC_BIN": str(built.prefix / "bin/almanac")}
        execute(named, venv / "bin/pip", "install", f"git+{git_url}", cwd=tmp_path, check=True)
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
    assert "libc.so" in libraries and not re.search("swift|Foundation|dispatch", libraries)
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
    assert {"libzip5", "poppler-utils", "git", "qpdf"} <= set(
        re.split("[, |]+", field("Recommends"))
    )
    assert "libxml2-16" in field("Depends") and "pandoc" in field("Suggests")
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
