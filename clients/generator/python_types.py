"""Turns JSON Schemas into annotations and typed dicts, laid out as ruff would lay them out."""

import json
import textwrap

from openrpc import Json, alternatives, capitalized, choices, reference
from python_names import type_name

WIDTH = 100
_PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}


def wrapped(text: str, indent: str, hanging: str = "") -> list[str]:
    # Room is left for a docstring's quotes.
    return textwrap.wrap(
        text.replace("\\", "\\\\"),
        WIDTH - 6,
        initial_indent=indent,
        subsequent_indent=indent + hanging,
        break_on_hyphens=False,
    )


def docstring(lines: list[str]) -> list[str]:
    """Puts quotes round lines that are already indented."""
    text = lines[0].lstrip()
    indent = lines[0].removesuffix(text)
    if len(lines) == 1 and not text.endswith('"'):
        return [f'{indent}"""{text}"""']
    return [f'{indent}"""{text}', *lines[1:], f'{indent}"""']


def declaration(start: str, parts: list[str], end: str = "") -> list[str]:
    """`start`, a union and `end`. If that is too long, the leading Literal gets a line a value."""
    line = start + " | ".join(parts) + end
    if len(line) <= WIDTH or not parts[0].startswith("Literal["):
        return [line]
    indent = start.removesuffix(start.lstrip())
    values = json.loads(parts[0].removeprefix("Literal"))
    lines = [f"{start}Literal[", *(f'{indent}    "{value}",' for value in values), f"{indent}]"]
    lines += [f"{indent}| {part}" for part in parts[1:]]
    return [*lines[:-1], lines[-1] + end]


class Types:
    """Collects the definitions that the annotations it gives out refer to."""

    def __init__(self, components: Json) -> None:
        self._components = components
        self.definitions: dict[str, list[str]] = {}
        for name, schema in components.items():
            self.define(name, schema)

    def union(self, schema: Json, place: str, is_argument: bool = False) -> list[str]:
        """`place` names the schema, should it be an object without a name."""
        parts = [self._annotation(part, place, is_argument) for part in alternatives(schema)]
        return list(dict.fromkeys(parts))

    def define(self, name: str, schema: Json) -> None:
        if "properties" not in schema:
            lines = declaration(f"{name} = ", self.union(schema, name))
            self.definitions[name] = lines + docstring(wrapped(schema["description"], ""))
            return
        required = [key for key in schema["properties"] if key in schema["required"]]
        optional = [key for key in schema["properties"] if key not in required]
        base = "TypedDict"
        # NotRequired needs Python 3.11.
        if required and optional:
            base = f"_{name}Required"
            self.definitions[base] = self._class(base, "TypedDict", schema, required)
        bases = f"{base}, total=False" if optional else base
        self.definitions[name] = self._class(name, bases, schema, optional or required)

    def _class(self, name: str, bases: str, schema: Json, keys: list[str]) -> list[str]:
        lines = [f"class {name}({bases}):", *docstring(wrapped(schema["description"], "    "))]
        lines += [""] if keys else []
        for key in keys:
            member = schema["properties"][key]
            lines += declaration(f"    {key}: ", self.union(member, name + capitalized(key)))
            if "description" in member:
                lines += docstring(wrapped(member["description"], "    "))
        return lines

    def _annotation(self, schema: Json, place: str, is_argument: bool) -> str:
        if name := reference(schema):
            # What the server returned can be sent back, which a type checker has to be told.
            result = name.removesuffix("Input")
            return f"{name} | {result}" if result != name and result in self._components else name
        if values := choices(schema):
            return f"Literal{json.dumps(values)}"
        if schema.get("type") == "array":
            items = {"description": schema.get("description", "An item.")} | schema["items"]
            item = " | ".join(self.union(items, place + "Item", is_argument))
            return f"{'Sequence' if is_argument else 'list'}[{item}]"
        if schema.get("type") != "object":
            return _PLAIN[schema["type"]] if "type" in schema else "Any"
        if "properties" in schema:
            self.define(type_name(place), schema)
            return type_name(place)
        value = " | ".join(self.union(schema.get("additionalProperties", {}), place + "Value"))
        return f"{'Mapping' if is_argument else 'dict'}[str, {value}]"
