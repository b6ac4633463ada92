"""Writes the Python client's methods, types and exceptions from the OpenRPC document."""

import re

from openrpc import PROGRESS_TOKEN, Json, capitalized, details
from python_names import POSITIONAL, RECORDS, exception_name, snake_case
from python_types import Types, declaration, docstring, wrapped

_NOTICE = "Written from Schemas/openrpc.json by `make golden`; do not edit."
_CLIENT_ERRORS = ["AlmanacError", "RequestTimeoutError", "ServerClosedError", "ServerStartError"]
_BODY = " " * 8

_METHODS_CLASS = '''\
class {name}(abc.ABC):
    @abc.abstractmethod
    {define} call(
        self,
        method: str,
        params: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> Any:
        """Sends one request and gives its result."""

    @abc.abstractmethod
    def _watch(self, on_change: Callable[[Change], object]) -> None:
        """Replaces the callback for changes."""\
'''


def modules(document: Json) -> dict[str, str]:
    """The text of each generated module, by its file name."""
    types = Types(document["components"]["schemas"])
    notifications = document["x-notifications"]
    types.define("Progress", notifications["$/progress"]["properties"]["value"])
    types.define("Change", notifications["changed"] | {"description": "What a commit changed."})
    return {
        "_methods.py": _methods_module(document, types, is_async=False),
        "_async_methods.py": _methods_module(document, types, is_async=True),
        "errors.py": _errors_module(document["components"]["errors"]),
        "types.py": _types_module(types),
    }


def _module(summary: str, imports: list[str], blocks: list[list[str]]) -> str:
    head = [f'"""{summary}', "", _NOTICE, '"""', "", *imports]
    return "\n\n\n".join("\n".join(lines) for lines in [head, *blocks]) + "\n"


def _listed(start: str, names: list[str], end: str) -> list[str]:
    return [start, *(f"    {name}," for name in names), end]


def _types_module(types: Types) -> str:
    imports = ["from __future__ import annotations", ""]
    imports += ["from typing import Any, Literal, TypedDict"]
    summary = "The dictionaries that Almanac takes and gives, with the keys they have on the wire."
    return _module(summary, imports, list(types.definitions.values()))


def _errors_module(errors: Json) -> str:
    names = sorted(_CLIENT_ERRORS + [exception_name(kind) for kind in errors])
    imports = [f"from ._base_errors import {', '.join(_CLIENT_ERRORS)}", ""]
    imports += _listed("__all__ = [", [f'"{name}"' for name in names], "]")
    classes = [
        [
            f"class {exception_name(kind)}(AlmanacError):",
            *docstring(wrapped(error["message"], "    ")),
            "",
            f"    code = {error['code']}",
            f'    kind = "{kind}"',
        ]
        for kind, error in errors.items()
    ]
    return _module("An exception for each kind of error.", imports, classes)


def _methods_module(document: Json, types: Types, is_async: bool) -> str:
    name, define = ("AsyncMethods", "async def") if is_async else ("Methods", "def")
    lines = [_METHODS_CLASS.format(name=name, define=define)]
    for method in document["methods"]:
        lines += ["", *_method(method, types, is_async)]
    code = set(re.findall(r"\w+", re.sub(r'""".*?"""', "", "\n".join(lines), flags=re.DOTALL)))
    helpers = ["UNSET", "StrPath", "Unset", "absolute", "changes", "given"]
    imports = [
        "import abc",
        "from collections.abc import Callable, Mapping, Sequence",
        "from typing import Any, Literal",
        "",
        f"from ._params import {', '.join(helper for helper in helpers if helper in code)}",
        *_listed("from .types import (", sorted(code & set(types.definitions), key=str.lower), ")"),
    ]
    return _module("A method for each of Almanac's.", imports, [lines])


def _method(method: Json, types: Types, is_async: bool) -> list[str]:
    name = method["name"]
    params = [param for param in method["params"] if param["name"] != PROGRESS_TOKEN]
    has_progress = len(params) < len(method["params"])
    leading = [p for p in params if p["required"] or p["name"] == POSITIONAL.get(name)]
    others = [param for param in params if param not in leading]
    schema = {"description": f"What `{snake_case(name)}` returns."} | method["result"]["schema"]
    result = " | ".join(types.union(schema, capitalized(name) + "Result"))

    lines = [f"    {'async def' if is_async else 'def'} {snake_case(name)}(", f"{_BODY}self,"]
    lines += [line for param in leading for line in _argument(name, param, types)]
    lines += [f"{_BODY}*,"]
    lines += [line for param in others for line in _argument(name, param, types)]
    if name == "subscribe":
        lines += [f"{_BODY}on_change: Callable[[Change], object] | None = None,"]
    if has_progress:
        lines += [f"{_BODY}on_progress: Callable[[Progress], object] | None = None,"]
    lines += [f"{_BODY}timeout: float | None = None,", f"    ) -> {result}:"]
    lines += _documentation(method, leading + others)

    body = ["if on_change:", "    self._watch(on_change)"] if name == "subscribe" else []
    arguments = [f'"{name}"']
    if params:
        body += _listed("params = {", [_entry(param["name"]) for param in params], "}")
        spread = f', spread="{RECORDS[name][0]}"' if name in RECORDS else ""
        arguments += ["changes(params)" if _none_clears(name) else f"given(params{spread})"]
    arguments += ["timeout=timeout"] + (["on_progress=on_progress"] if has_progress else [])
    body += _listed(f"result: {result} = {'await ' if is_async else ''}self.call(", arguments, ")")
    return lines + [_BODY + line for line in [*body, "return result"]]


def _none_clears(method: str) -> bool:
    return method.startswith("update")


def _records(method: str, param: str) -> list[str]:
    name, records = RECORDS.get(method, ("", []))
    return records if name == param else []


def _argument(method: str, param: Json, types: Types) -> list[str]:
    name = param["name"]
    schema = {"description": param["description"]} | param["schema"]
    parts = types.union(schema, capitalized(method) + capitalized(name), is_argument=True)
    nothing = [part for part in parts if part == "None"]
    parts = ["StrPath"] if name == "path" else [part for part in parts if part != "None"]
    parts += _records(method, name)
    start = f"{_BODY}{snake_case(name)}: "
    if param["required"]:
        return declaration(start, parts + nothing, ",")
    if _none_clears(method):
        return declaration(start, [*parts, "Unset", *nothing], " = UNSET,")
    return declaration(start, [*parts, "None"], " = None,")


def _entry(name: str) -> str:
    return f'"{name}": {"absolute(path)" if name == "path" else snake_case(name)}'


def _documentation(method: Json, params: list[Json]) -> list[str]:
    lines = wrapped(method["summary"], _BODY)
    if more := details(method):
        lines += ["", *wrapped(more, _BODY)]
    lines += ["", f"{_BODY}Args:"] if params else []
    for param in params:
        text = f"{snake_case(param['name'])}: {param['description']}"
        if records := _records(method["name"], param["name"]):
            text += f" Or a whole {' or '.join(records)}, which the other arguments override."
        lines += wrapped(text, _BODY + "    ", hanging="    ")
    return docstring(lines)
