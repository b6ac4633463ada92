"""Matches replies to requests. Both clients are thin layers over this."""

import atexit
import itertools
import json
import os
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from . import errors
from ._params import encode
from ._process import GRACE, ServerProcess, start_thread
from .types import Change, Progress

_ERRORS = {error.code: error for error in errors.AlmanacError.__subclasses__() if error.code}
_CLOSED = "This client has been closed."


@dataclass(frozen=True)
class Outcome:
    result: Any = None
    error: errors.AlmanacError | None = None

    def unwrap(self) -> Any:
        if self.error:
            raise self.error
        return self.result


Listener = Callable[[Progress | Outcome], None]
"""Hears a request's progress and then its outcome. It runs on the reader, so it must not block."""

Watcher = Callable[[Change | None], None]
"""Hears changes in the same way, and None when it is replaced or the server has ended."""


def after_timeout(method: str, seconds: float | None, outcome: Outcome | None) -> Outcome:
    """What became of a call that was cancelled for its time. One that had committed stands."""
    if outcome and not isinstance(outcome.error, errors.RequestCancelledError):
        return outcome
    effect = "was cancelled" if outcome else "may yet take effect: the server is not answering"
    message = f"{method} took more than {seconds:g} seconds, and {effect}."
    facts = {"retryable": True, "cancelled": outcome is not None}
    return Outcome(error=errors.RequestTimeoutError(message, facts))


class Connection:
    def __init__(self, process: ServerProcess) -> None:
        self.process = process
        self._watcher: Watcher = lambda _: None
        self._owner = os.getpid()
        self._ids = itertools.count(1)
        self._state = threading.Condition()
        self._listeners: dict[int, Listener] = {}
        self._refusal: str | None = None
        atexit.register(self._abandon)
        self._reader = start_thread(self._read)

    def send(
        self, method: str, params: Mapping[str, Any], listener: Listener, wants_progress: bool
    ) -> int:
        if os.getpid() != self._owner:
            raise errors.ServerClosedError("A client cannot be used after a fork. Make a new one.")
        with self._state:
            self._refuse_if_closed()
            id = next(self._ids)
            token = {"progressToken": id} if wants_progress else {}
            line = encode({"id": id, "method": method, "params": {**params, **token}})
            self._listeners[id] = listener
            self.process.send(line)
        return id

    def watch(self, watcher: Watcher) -> None:
        with self._state:
            self._refuse_if_closed()
            self._watcher(None)
            self._watcher = watcher

    def cancel(self, id: int) -> None:
        with self._state:
            if id in self._listeners:
                self.process.send(encode({"method": "$/cancelRequest", "params": {"id": id}}))

    def forget(self, id: int) -> Listener | None:
        """Stops waiting for a reply, so that `close` does not wait for it either."""
        with self._state:
            self._state.notify_all()
            return self._listeners.pop(id, None)

    def close(self, cancel: bool) -> None:
        """Returns when the calls in flight are over and the process is gone."""
        if os.getpid() != self._owner:
            return
        try:
            with self._state:
                self._refusal = self._refusal or _CLOSED
                if cancel:
                    for id in self._listeners:
                        self.cancel(id)
                self._state.wait_for(lambda: not self._listeners, GRACE if cancel else None)
            # A forked child may hold the pipe open, so the end of input would not be enough.
            self.process.send(encode({"method": "shutdown"}))
            self.process.end_input()
            self._reader.join(GRACE)
        finally:
            self.process.kill()
            self._reader.join(GRACE)

    def _refuse_if_closed(self) -> None:
        if self._refusal:
            raise errors.ServerClosedError(self._refusal)

    def _abandon(self) -> None:
        self.close(cancel=True)

    def _read(self) -> None:
        fault = None
        for line in self.process.lines():
            try:
                self._dispatch(json.loads(line))
            except (ValueError, LookupError, TypeError, AttributeError):
                fault = f"The program does not speak Almanac's protocol: it sent {line[:200]!r}."
                self.process.kill()
                break
        ending = self.process.reap()
        with self._state:
            self._refusal = self._refusal or fault or ending
            unanswered = list(self._listeners)
        for id in unanswered:
            self._finish(id, Outcome(error=errors.ServerClosedError(fault or ending)))
        self._watcher(None)
        atexit.unregister(self._abandon)

    def _dispatch(self, message: dict[str, Any]) -> None:
        if "result" in message:
            self._finish(message["id"], Outcome(message["result"]))
        elif "error" in message:
            self._finish(message["id"], Outcome(error=_exception(message["error"])))
        elif message["method"] == "changed":
            self._watcher(message["params"])
        elif message["method"] == "$/progress":
            listener = self._listeners.get(message["params"]["token"])
            if listener:
                listener(message["params"]["value"])

    def _finish(self, id: int, outcome: Outcome) -> None:
        if listener := self.forget(id):
            listener(outcome)


def _exception(error: Mapping[str, Any]) -> errors.AlmanacError:
    """An error of a kind that is newer than this client comes as the base class."""
    data = error.get("data") or {}
    exception = _ERRORS.get(error["code"], errors.AlmanacError)(error["message"], data)
    exception.code, exception.kind = error["code"], data.get("kind")
    return exception
