"""The root of the exceptions, and those that the client raises by itself."""

from collections.abc import Mapping
from typing import Any


class AlmanacError(Exception):
    """Any failure. Its text is a sentence fit to show to a person.

    `data` has the facts, such as `param`, `value`, `service`, `status` and `retryAfter`.
    `code` and `kind` are None for a failure that the server did not report.
    """

    code: int | None = None
    kind: str | None = None

    def __init__(self, message: str, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.data = dict(data or {})

    @property
    def retryable(self) -> bool:
        """Whether the same call may succeed later with nothing changed."""
        return bool(self.data.get("retryable"))


class ServerStartError(AlmanacError):
    """The `almanac` program was not found, or cannot be run."""


class ServerClosedError(AlmanacError):
    """The server has ended or the client was closed. A call in flight may have taken effect."""


class RequestTimeoutError(AlmanacError, TimeoutError):
    """The call took too long and was cancelled.

    It had no effect if `data["cancelled"]` is true, which is the server's confirmation.
    """
