"""The blocking client."""

import collections
import queue
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ._base_client import BaseClient
from ._connection import Connection, Outcome, after_timeout
from ._methods import Methods
from ._process import GRACE, log, start_thread
from .types import Change, Progress

_Self = TypeVar("_Self", bound="Almanac")


class PendingCall:
    """A request that has been sent. `Almanac.send` makes these."""

    def __init__(
        self,
        connection: Connection,
        method: str,
        params: Mapping[str, Any],
        timeout: float | None,
        on_progress: Callable[[Progress], object] | None,
    ) -> None:
        self._connection = connection
        self._method = method
        self._timeout = timeout
        self._on_progress = on_progress
        self._arrived = threading.Condition()
        self._reports: collections.deque[Progress] = collections.deque()
        self._outcome: Outcome | None = None
        self._id = connection.send(method, params, self._hear, on_progress is not None)

    def done(self) -> bool:
        """Whether `result` would return or raise without waiting."""
        return self._outcome is not None

    def cancel(self) -> None:
        """Makes `result` raise RequestCancelledError, unless the call has already committed."""
        self._connection.cancel(self._id)

    def result(self, timeout: float | None = None) -> Any:
        """Waits, running `on_progress` on this thread. After `timeout` the call is cancelled."""
        timeout = self._timeout if timeout is None else timeout
        try:
            outcome = self._wait(timeout)
            if outcome is None:
                self.cancel()
                outcome = self._outcome = after_timeout(self._method, timeout, self._wait(GRACE))
        except BaseException:
            # Ctrl-C, or a fault in the callback.
            self.cancel()
            raise
        self._connection.forget(self._id)
        return outcome.unwrap()

    def _wait(self, seconds: float | None) -> Outcome | None:
        started = time.monotonic()
        while True:
            left = None if seconds is None else started + seconds - time.monotonic()
            if left is not None and left < 0:
                return self._outcome
            with self._arrived:
                limit = None if left is None else min(left, threading.TIMEOUT_MAX)
                self._arrived.wait_for(lambda: self._reports or self._outcome, limit)
                if not self._reports:
                    return self._outcome
                report = self._reports.popleft()
            if self._on_progress:
                self._on_progress(report)

    def _hear(self, event: Progress | Outcome) -> None:
        with self._arrived:
            if isinstance(event, Outcome):
                self._outcome = event
            else:
                self._reports.append(event)
            self._arrived.notify_all()


class Almanac(Methods, BaseClient):
    """A server of your own, with a method for each of its methods. Threads may share one."""

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, exception_type: object, *_: object) -> None:
        self.close(cancel=exception_type is not None)

    def close(self, *, cancel: bool = False) -> None:
        """Waits for the calls in flight, or cancels them, and ends the server."""
        self._connection.close(cancel)

    def call(
        self,
        method: str,
        params: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> Any:
        """Calls any method, with the names that it and its parameters have on the wire."""
        return self.send(method, params, on_progress=on_progress).result(timeout)

    def send(
        self,
        method: str,
        params: Mapping[str, Any] | None = None,
        *,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> PendingCall:
        """Like `call`, without waiting: the way to have many calls in flight from one thread."""
        return PendingCall(self._connection, method, params or {}, self.timeout, on_progress)

    def _watch(self, on_change: Callable[[Change], object]) -> None:
        changes: queue.SimpleQueue[Change | None] = queue.SimpleQueue()

        # On a thread apart from the reader, so that the callback can make calls.
        def deliver_changes() -> None:
            while (change := changes.get()) is not None:
                try:
                    on_change(change)
                except Exception:
                    log.exception("The on_change callback failed.")

        self._connection.watch(changes.put)
        start_thread(deliver_changes)
