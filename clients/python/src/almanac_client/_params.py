"""Turns Python arguments into a request's bytes."""

import datetime
import enum
import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Final

StrPath = str | os.PathLike[str]


class Unset(enum.Enum):
    """The type of UNSET, which leaves a field as it is where None would clear it."""

    UNSET = enum.auto()

    def __repr__(self) -> str:
        return "UNSET"


UNSET: Final = Unset.UNSET


def given(params: Mapping[str, Any], spread: str | None = None) -> dict[str, Any]:
    """The parameters that are not None. A record passed as `spread` supplies the others."""
    found = {name: value for name, value in params.items() if value is not None}
    if spread is not None and isinstance(found.get(spread), Mapping):
        return {**found.pop(spread), **found}
    return found


def changes(params: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in params.items() if value is not UNSET}


def absolute(path: StrPath | None) -> str | None:
    """The server stays in the folder it was started in, whereas this process may move."""
    text = None if path is None else os.fspath(path)
    return os.path.join(os.getcwd(), text) if text and not os.path.isabs(text) else text


def encode(message: Mapping[str, Any]) -> bytes:
    """Refuses NaN and lone surrogates here, as a server's parse error would name no request."""
    text = json.dumps(
        {"jsonrpc": "2.0", **message},
        ensure_ascii=False,
        allow_nan=False,
        separators=(",", ":"),
        default=_as_json,
    )
    return text.encode() + b"\n"


def _as_json(value: object) -> object:
    if isinstance(value, os.PathLike):
        return absolute(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"A value of type {type(value).__name__} cannot be sent to Almanac.")
