"""Sync through a bare repository on the same disk, beside git alone on the same files."""

import subprocess
from pathlib import Path

from machines import bare_repository, git
from measuring import seconds, side_by_side
from peers import MEDIUM
from reporting import duration, report, report_time

MAIN = "refs/heads/main"


def piped(folder, *arguments, input=None):
    command = ["git", "-c", "core.fsync=committed", "-C", folder, *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, check=True).stdout


def bare_git(remote, folder):
    """The seconds that git needs to publish and to join, and its part of syncing one edit."""
    listing = [text.split() for text in git(remote, "ls-tree", "-r", "main").splitlines()]
    hashes = "".join(entry[2] + "\n" for entry in listing).encode()
    stream = piped(remote, "fast-export", "main")
    first, second, other = (bare_repository(folder / name) for name in ("one", "two", "other"))

    def publish():
        piped(first, "fast-import", "--quiet", input=stream)
        piped(first, "push", other, MAIN)

    def join():
        piped(second, "fetch", other, f"{MAIN}:{MAIN}")
        piped(second, "ls-tree", "-r", "main")
        piped(second, "cat-file", "--batch", "--buffer", input=hashes)

    def edit():
        parent = git(first, "rev-parse", "main").strip()
        commit = f"commit {MAIN}\ncommitter A <a> 0 +0000\ndata 0\nfrom {parent}\n"
        commit += f"M 100644 inline {listing[9][3]}\ndata 40\n{parent}\n"
        piped(first, "fast-import", "--quiet", input=commit.encode())
        piped(first, "push", other, MAIN)

    return seconds(publish), seconds(join), edit, lambda: piped(first, "ls-remote", other)


def syncing(bench):
    with bench.scratch() as one, bench.scratch() as two, bench.scratch() as folder:
        remote = str(bare_repository(Path(folder) / "library.git"))
        with bench.serve(one) as server:
            imported = seconds(server.asking("importBooks", path=str(bench.files(MEDIUM)[0])))
        with bench.serve(one) as first, bench.serve(two) as second:
            times = [seconds(each.asking("setUpSync", remote=remote)) for each in (first, second)]
            peak = max(each.mebibytes("VmHWM") for each in (first, second))
            assert second.call("listBooks")["total"] == MEDIUM
            *shares, edit, ask = bare_git(remote, Path(folder))
            for work, ours, share in zip(("Publish", "Join"), times, shares, strict=True):
                peer = "git and an import"
                report_time(f"{work} {MEDIUM:,} books", ours, share + imported, peer, 3)
            report("Peak memory for those", f"{peak:.0f} MiB", "", "", "≤ 150 MiB", peak <= 150)

            pages = iter(range(1000, 2000))

            def sending():
                first.call("updateBook", id=9, pages=next(pages))
                return seconds(first.asking("sync"))

            sent, received, idle, bare_edit, bare_idle = side_by_side(
                sending,
                *[lambda: seconds(second.asking("sync"))] * 2,
                lambda: seconds(edit),
                lambda: seconds(ask),
                rounds=9,
            )
            assert second.call("getBook", id=9)["book"]["pages"] >= 1000
        report_time("Send one edit", sent, bare_edit, "git", None)
        both = sent + received
        report("Send it, and receive it elsewhere", duration(both), "", "", "< 1 s", both < 1)
        times = duration(idle), f"git {duration(bare_idle)}", f"{idle / bare_idle:.2g}"
        report("A sync with nothing new", *times, "< 100 ms", idle < 0.1)
