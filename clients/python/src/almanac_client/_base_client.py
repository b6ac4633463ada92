"""What the blocking and the asyncio client have in common."""

import os
import weakref
from collections.abc import Mapping, Sequence

from ._connection import Connection
from ._params import StrPath
from ._process import ServerProcess


class BaseClient:
    def __init__(
        self,
        *,
        data_dir: StrPath | None = None,
        cache_dir: StrPath | None = None,
        offline: bool = False,
        timeout: float | None = None,
        binary: StrPath | None = None,
        args: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
    ) -> None:
        """Starts a server.

        Args:
            data_dir: Where the library is kept, if not in the usual place.
            cache_dir: Where downloads are kept, likewise.
            offline: Use saved answers and no network.
            timeout: Seconds after which a call is cancelled, unless it is given its own.
            binary: The program; otherwise ALMANAC_BIN, or `almanac` on the PATH.
            args: More flags for it, such as `["--allow-private-hosts"]`.
            env: Variables to add to its environment, such as API keys.
        """
        folders = {"--data-dir": data_dir, "--cache-dir": cache_dir}
        flags = [f"{flag}={os.fspath(path)}" for flag, path in folders.items() if path is not None]
        if offline:
            flags.append("--offline")
        process = ServerProcess(binary, [*flags, *args], env or {})
        self.timeout = timeout
        self._connection = Connection(process)
        # A client that is dropped unclosed lets its server finish and exit.
        weakref.finalize(self, process.end_input).atexit = False

    @property
    def pid(self) -> int:
        """The server's process id."""
        return self._connection.process.pid
