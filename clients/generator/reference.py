"""Writes docs/methods.md from the OpenRPC document."""

import json

from openrpc import Json, alternatives, choices, details, reference

_INTRODUCTION = """\
# Methods

Written from [Schemas/openrpc.json](../Schemas/openrpc.json) by `make golden`; do not edit.
`rpc.discover` returns the same document.

Parameters go by name. Those in **bold** are required. Null for an optional one means absent,
unless the method says otherwise. A result always has all of its members.
"""


def page(document: Json) -> str:
    methods, components = document["methods"], document["components"]
    general = [kind for kind in _errors(methods[0]) if all(kind in _errors(m) for m in methods)]
    index = [[f"[`{m['name']}`](#{_anchor(m['name'])})", m["summary"]] for m in methods]
    blocks = [_INTRODUCTION.rstrip(), _table(["Method", "What it does"], index)]
    blocks += ["See also [notifications](#notifications), [types](#types) and [errors](#errors)."]
    for method in methods:
        blocks += _method(method, general)

    blocks += ["## Notifications"]
    for name, schema in document["x-notifications"].items():
        blocks += [f"### `{name}`", _members("Parameter", schema)]

    blocks += ["## Types"]
    for name, schema in components["schemas"].items():
        blocks += [f"### {name} type", *_component(name, schema, components["schemas"])]

    rows = [[str(e["code"]), f"`{kind}`", e["message"]] for kind, e in components["errors"].items()]
    blocks += ["## Errors", f"Any method may fail with {_codes(general)}."]
    blocks += [_table(["Code", "`data.kind`", "Meaning"], rows)]
    return "\n\n".join(blocks) + "\n"


def _method(method: Json, general_errors: list[str]) -> list[str]:
    blocks = [f"## {method['name']}", f"{method['summary']} {details(method) or ''}".rstrip()]
    example = {param["name"]: param["value"] for param in method["examples"][0]["params"]}
    request = {"jsonrpc": "2.0", "id": 1, "method": method["name"]}
    request |= {"params": example} if example else {}
    blocks += [f"```json\n{json.dumps(request, ensure_ascii=False)}\n```"]
    rows = [
        [
            f"**`{param['name']}`**" if param["required"] else f"`{param['name']}`",
            _type(param["schema"], shows_null=False),
            param["description"] + _default(param["schema"]),
        ]
        for param in method["params"]
    ]
    blocks += [_table(["Parameter", "Type", "Meaning"], rows)] if rows else []
    result = method["result"]["schema"]
    if result.get("properties"):
        blocks += [_members("Result", result)]
    else:
        blocks += [f"Result: {'`{}`' if 'properties' in result else _type(result)}."]
    own_errors = [kind for kind in _errors(method) if kind not in general_errors]
    return blocks + ([f"[Errors](#errors): {_codes(own_errors)}."] if own_errors else [])


def _component(name: str, schema: Json, components: Json) -> list[str]:
    result = name.removesuffix("Input")
    if result != name and components.get(result, {}).get("properties") == schema["properties"]:
        needed = f"only {_codes(schema['required'])}" if schema["required"] else "no member"
        return [f"A {_link(result)} as a parameter, which needs {needed}."]
    if "properties" in schema:
        return [schema["description"], _members("Member", schema)]
    return [schema["description"], f"One of {_type(schema)}."]


def _members(heading: str, schema: Json) -> str:
    return _table([heading, "Type", "Meaning"], _member_rows(schema, ""))


def _member_rows(schema: Json, prefix: str) -> list[list[str]]:
    """Objects that have no name are spelt out in place, as `outer.inner` or `outer[].inner`."""
    rows = []
    for key, member in schema.get("properties", {}).items():
        rows += [[f"`{prefix}{key}`", _type(member), member.get("description", "")]]
        rows += _member_rows(member, f"{prefix}{key}.")
        rows += _member_rows(member.get("items", {}), f"{prefix}{key}[].")
    return rows


def _type(schema: Json, shows_null: bool = True) -> str:
    parts = [part for part in alternatives(schema) if shows_null or part.get("type") != "null"]
    return " or ".join(_single_type(part) for part in parts)


def _single_type(schema: Json) -> str:
    if name := reference(schema):
        return _link(name)
    if values := choices(schema):
        return _codes(values)
    kind: str = schema.get("type", "anything")
    if kind == "array":
        return f"array of {_type(schema['items'])}"
    if kind == "object" and isinstance(schema.get("additionalProperties"), dict):
        return f"map of {_type(schema['additionalProperties'])}"
    if kind == "string" and "format" in schema:
        return f"string ({schema['format']})"
    if kind in ("integer", "number") and "minimum" in schema:
        upper = f"to {schema['maximum']}" if "maximum" in schema else "or more"
        return f"{kind} ({schema['minimum']} {upper})"
    return kind


def _default(schema: Json) -> str:
    return f" Default `{json.dumps(schema['default'])}`." if "default" in schema else ""


def _errors(method: Json) -> list[str]:
    return [kind for error in method["errors"] if (kind := reference(error))]


def _codes(words: list[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def _link(type_name: str) -> str:
    # The suffix tells the type Forecast from the method forecast.
    return f"[{type_name}](#{_anchor(type_name)}-type)"


def _anchor(heading: str) -> str:
    return heading.lower().replace(".", "")


def _table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(_cell(text) for text in line)} |" for line in lines)


def _cell(text: str) -> str:
    return text.replace("|", "\\|")
