"""Packs the extension into the .vsix file named on the command line.

A .vsix is a zip with two small XML files beside the extension. Writing them here spares npm.
"""

import json
import mimetypes
import sys
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

EXTENSION = Path(__file__).resolve().parents[1]
CONTENTS = ["package.json", "README.md", "src/**/*.js", "media/*"]
ASSETS = {
    "Microsoft.VisualStudio.Code.Manifest": "package.json",
    "Microsoft.VisualStudio.Services.Content.Details": "README.md",
}


def manifest() -> Element:
    package = json.loads((EXTENSION / "package.json").read_bytes())
    namespace = "http://schemas.microsoft.com/developer/vsx-schema/2011"
    root = Element("PackageManifest", Version="2.0.0", xmlns=namespace)
    metadata = SubElement(root, "Metadata")
    identity = {key: package[key.lower()] for key in ["Version", "Publisher"]}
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
    for suffix in sorted({Path(name).suffix for name in names}):
        SubElement(root, "Default", Extension=suffix, ContentType=known.get(suffix, "text/plain"))
    return root


def xml(root: Element) -> bytes:
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def pack(destination: Path) -> None:
    files = {
        f"extension/{path.relative_to(EXTENSION)}": path.read_bytes()
        for pattern in CONTENTS
        for path in sorted(EXTENSION.glob(pattern))
    }
    files["extension.vsixmanifest"] = xml(manifest())
    files["[Content_Types].xml"] = xml(content_types(list(files)))
    destination.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(destination, "w") as archive:
        for name, data in files.items():
            # With no date of its own, the same sources give the same bytes.
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)


if __name__ == "__main__":
    pack(Path(sys.argv[1]))
