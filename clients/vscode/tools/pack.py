"""Packs the extension into a .vsix file, by itself or with the server for this platform.

A .vsix is a zip with two small XML files beside the extension. Writing them here spares npm.
"""

import argparse
import json
import mimetypes
import platform
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

EXTENSION = Path(__file__).resolve().parents[1]
CONTENTS = ["package.json", "README.md", "src/**/*.js", "media/**/*"]
SERVER_CONTENTS = ["bin/almanac", "share/doc/almanac/NOTICES", "share/man/**/*", "share/*sh*/**/*"]
PLATFORMS = {"x86_64": "linux-x64", "aarch64": "linux-arm64"}
ASSETS = {
    "Microsoft.VisualStudio.Code.Manifest": "package.json",
    "Microsoft.VisualStudio.Services.Content.Details": "README.md",
}


def manifest(has_server: bool) -> Element:
    package = json.loads((EXTENSION / "package.json").read_bytes())
    namespace = "http://schemas.microsoft.com/developer/vsx-schema/2011"
    root = Element("PackageManifest", Version="2.0.0", xmlns=namespace)
    metadata = SubElement(root, "Metadata")
    identity = {key: package[key.lower()] for key in ["Version", "Publisher"]}
    if has_server:
        identity["TargetPlatform"] = PLATFORMS[platform.machine()]
    SubElement(metadata, "Identity", identity, Id=package["name"], Language="en-US")
    SubElement(metadata, "DisplayName").text = package["displayName"]
    SubElement(metadata, "Description").text = package["description"]
    engine = {"Id": "Microsoft.VisualStudio.Code.Engine", "Value": package["engines"]["vscode"]}
    SubElement(SubElement(metadata, "Properties"), "Property", engine)
    installation = SubElement(root, "Installation")
    SubElement(installation, "InstallationTarget", Id="Microsoft.VisualStudio.Code")
    SubElement(root, "Dependencies")
    assets = SubElement(root, "Assets")
    for kind, name in ASSETS.items():
        SubElement(assets, "Asset", Type=kind, Path=f"extension/{name}", Addressable="true")
    return root


def content_types(names: list[str]) -> Element:
    root = Element("Types", xmlns="http://schemas.openxmlformats.org/package/2006/content-types")
    known = mimetypes.MimeTypes().types_map[True] | {".vsixmanifest": "text/xml"}
    for suffix in sorted({Path(name).suffix for name in names} - {""}):
        SubElement(root, "Default", Extension=suffix, ContentType=known.get(suffix, "text/plain"))
    return root


def xml(root: Element) -> bytes:
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def read(folder: Path, patterns: list[str], into: str) -> dict[str, bytes]:
    paths = [path for pattern in patterns for path in sorted(folder.glob(pattern))]
    return {
        f"{into}/{each.relative_to(folder)}": each.read_bytes() for each in paths if each.is_file()
    }


def pack(destination: Path, server: Path | None) -> None:
    files = read(EXTENSION, CONTENTS, into="extension")
    if server:
        files |= read(server, SERVER_CONTENTS, into="extension/server")
    files["extension.vsixmanifest"] = xml(manifest(has_server=server is not None))
    files["[Content_Types].xml"] = xml(content_types(list(files)))
    destination.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(destination, "w") as archive:
        for name, data in files.items():
            # With no date of its own, the same sources give the same bytes.
            entry = ZipInfo(name)
            entry.external_attr = (0o100755 if "/server/bin/" in name else 0o100644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("destination", type=Path)
    parser.add_argument("--with-server", type=Path, metavar="PREFIX", help="where it is installed")
    arguments = parser.parse_args()
    pack(arguments.destination, arguments.with_server)
