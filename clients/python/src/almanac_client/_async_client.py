"""The asyncio client."""

import asyncio
import contextlib
import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ._async_methods import AsyncMethods
from ._base_client import BaseClient
from ._connection import Outcome, after_timeout
from ._process import GRACE, log
from .types import Change, Progress

_Self = TypeVar("_Self", bound="AsyncAlmanac")
_Event = TypeVar("_Event")

# An event loop keeps only weak references to its tasks.
_watchers: set[asyncio.Task[None]] = set()


class AsyncAlmanac(AsyncMethods, BaseClient):
    """`Almanac` for asyncio. Cancelling a task cancels its call, and callbacks may be async."""

    async def __aenter__(self: _Self) -> _Self:
        return self

    async def __aexit__(self, exception_type: object, *_: object) -> None:
        await self.close(cancel=exception_type is not None)

    async def close(self, *, cancel: bool = False) -> None:
        """Waits for the calls in flight, or cancels them, and ends the server."""
        try:
            await asyncio.to_thread(self._connection.close, cancel)
        except asyncio.CancelledError:
            self._connection.process.kill()
            raise

    async def call(
        self,
        method: str,
        params: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> Any:
        """Calls any method, with the names that it and its parameters have on the wire."""
        timeout = self.timeout if timeout is None else timeout
        reports: asyncio.Queue[Progress | None] = asyncio.Queue()
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()

        def hear(event: Progress | Outcome) -> None:
            if isinstance(event, Outcome):
                answer.set_result(event)
            reports.put_nowait(None if isinstance(event, Outcome) else event)

        async def report_until_answered() -> None:
            while (report := await reports.get()) is not None:
                await _run(on_progress, report)

        connection = self._connection
        id = connection.send(method, params or {}, _on_this_loop(hear), on_progress is not None)
        reporter = asyncio.ensure_future(report_until_answered())
        try:
            await asyncio.wait([reporter], timeout=timeout)
            if reporter.done():
                reporter.result()
                return answer.result().unwrap()
            connection.cancel(id)
            await asyncio.wait([answer], timeout=GRACE)
            late = answer.result() if answer.done() else None
            return after_timeout(method, timeout, late).unwrap()
        finally:
            reporter.cancel()
            connection.cancel(id)
            connection.forget(id)

    def _watch(self, on_change: Callable[[Change], object]) -> None:
        changes: asyncio.Queue[Change | None] = asyncio.Queue()

        async def deliver_changes() -> None:
            while (change := await changes.get()) is not None:
                try:
                    await _run(on_change, change)
                except Exception:
                    log.exception("The on_change callback failed.")

        self._connection.watch(_on_this_loop(changes.put_nowait))
        watcher = asyncio.ensure_future(deliver_changes())
        _watchers.add(watcher)
        watcher.add_done_callback(_watchers.discard)


def _on_this_loop(hear: Callable[[_Event], None]) -> Callable[[_Event], None]:
    loop = asyncio.get_running_loop()

    def forward(event: _Event) -> None:
        # The loop may have been closed, and then nobody is listening.
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(hear, event)

    return forward


async def _run(callback: Callable[[_Event], object] | None, event: _Event) -> None:
    if callback and inspect.isawaitable(returned := callback(event)):
        await returned
