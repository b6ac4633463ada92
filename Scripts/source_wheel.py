"""The build backend of the repository's root. It installs nothing, and so never needs root."""

import base64
import hashlib
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

ROOT = Path(__file__).resolve().parents[1]
CLIENT = ROOT / "clients/python/src"


def find_program() -> Path:
    if named := os.environ.get("ALMANAC_BIN"):
        # pip runs this in a clone of its own, where a relative path would mean something else.
        if not (found := shutil.which(named)) or not os.path.isabs(found):
            raise SystemExit(f"ALMANAC_BIN must be the full path of a program, not {named}.")
        return Path(found)
    instead = "set ALMANAC_BIN to a built almanac, or install the wheels that `make dist` writes"
    if not (shutil.which("swift") and shutil.which("make")):
        raise SystemExit(f"Building Almanac takes Swift 6.2 and make: install those, {instead}.")
    if subprocess.run(["make", "-C", ROOT, "release"], check=False).returncode != 0:
        needs = "Swift 6.2 and the headers of libcurl and SQLite"
        raise SystemExit(f"The build failed: see that you have {needs}, {instead}.")
    return ROOT / ".build/almanac"


def version_of(program: Path) -> str:
    words = subprocess.run([program, "--version"], capture_output=True, check=False).stdout.split()
    version = words[-1].decode(errors="replace") if words else ""
    if f'__version__ = "{version}"' not in (CLIENT / "almanac_client/__init__.py").read_text():
        raise SystemExit(f"{program} is not the almanac of this version.")
    return version


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    program = find_program()
    version = version_of(program)
    name, tag = f"almanac-{version}", "py3-none-" + sysconfig.get_platform().replace("-", "_")
    sources = [path for path in CLIENT.rglob("*") if path.suffix in (".py", ".typed")]
    files = {str(path.relative_to(CLIENT)): path.read_bytes() for path in sorted(sources)}
    files[f"{name}.data/scripts/almanac"] = program.read_bytes()
    files[f"{name}.dist-info/METADATA"] = (
        f"Metadata-Version: 2.1\nName: almanac\nVersion: {version}\nRequires-Python: >=3.10\n"
        "Summary: The almanac program, and its Python client.\n"
    ).encode()
    files[f"{name}.dist-info/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: almanac\nRoot-Is-Purelib: false\nTag: {tag}\n"
    ).encode()
    record = f"{name}.dist-info/RECORD"
    files[record] = f"{''.join(map(record_line, files, files.values()))}{record},,\n".encode()
    with ZipFile(Path(wheel_directory, f"{name}-{tag}.whl"), "w") as wheel:
        for path, content in files.items():
            entry = ZipInfo(path)
            entry.external_attr = (0o100755 if "/scripts/" in path else 0o100644) << 16
            wheel.writestr(entry, content, ZIP_DEFLATED)
    return f"{name}-{tag}.whl"
