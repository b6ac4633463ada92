"""Finds and starts the server, and keeps its pipes moving."""

import collections
import contextlib
import logging
import os
import queue
import subprocess
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import IO, cast

from ._base_errors import ServerStartError
from ._params import StrPath

GRACE = 2.0
"""Seconds that the server is given to confirm a cancellation, or to exit."""

log = logging.getLogger("almanac_client")


def start_thread(target: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=target, name=f"almanac {target.__name__}", daemon=True)
    thread.start()
    return thread


def installed_program() -> StrPath:
    """The one that pip installed, even if its venv is not active; else the PATH's."""
    import importlib.metadata  # Slow to load, and not needed when the program is named.

    for package in ("almanac-server", "almanac"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            for file in importlib.metadata.files(package) or []:
                if file.parts[-2:] == ("bin", "almanac") and os.path.exists(str(file.locate())):
                    return str(file.locate())
    return "almanac"


class ServerProcess:
    """Each pipe has a thread of its own, so that a full one never blocks a caller."""

    def __init__(self, binary: StrPath | None, args: Sequence[str], env: Mapping[str, str]) -> None:
        environment = {**os.environ, **env}
        program = os.fspath(binary or environment.get("ALMANAC_BIN") or installed_program())
        try:
            self._process = subprocess.Popen(
                [program, *args],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                # Ctrl-C should cancel a call, not end the server. That ends with its input.
                start_new_session=True,
            )
        except OSError as error:
            raise ServerStartError(
                f"Cannot run '{program}': {error.strerror}. Install the almanac-server wheel,"
                " put the almanac program on your PATH, or set ALMANAC_BIN to its path."
            ) from error
        self.pid = self._process.pid
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._last_words: collections.deque[str] = collections.deque(maxlen=1)
        start_thread(self._write)
        self._log_reader = start_thread(self._read_log)

    def send(self, line: bytes) -> None:
        self._unsent.put(line)

    def end_input(self) -> None:
        """Takes no lock, so the garbage collector may call it on any thread."""
        self._unsent.put(None)

    def lines(self) -> Iterable[bytes]:
        """The whole lines of its output; a server that is killed may leave half of one."""
        with cast(IO[bytes], self._process.stdout) as stdout:
            yield from (line for line in stdout if line.endswith(b"\n"))

    def kill(self) -> None:
        """Safe for the data: whatever was answered is already on disk."""
        self._process.kill()

    def reap(self) -> str:
        """Waits for the exit, by force if need be, and describes it."""
        self.end_input()
        try:
            status = self._process.wait(GRACE)
        except subprocess.TimeoutExpired:
            self.kill()
            status = self._process.wait()
        self._log_reader.join(GRACE)
        cause = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        return " ".join([f"Almanac {cause}.", *self._last_words])

    def _write(self) -> None:
        with contextlib.suppress(OSError), cast(IO[bytes], self._process.stdin) as stdin:
            while (line := self._unsent.get()) is not None:
                stdin.write(line)
                if self._unsent.empty():
                    stdin.flush()

    def _read_log(self) -> None:
        with cast(IO[bytes], self._process.stderr) as stderr:
            for line in stderr:
                self._last_words.append(text := line.decode(errors="replace").rstrip())
                log.debug("%s", text)
