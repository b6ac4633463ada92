"""Checks messages against Schemas/openrpc.json."""

import functools
import json
from pathlib import Path

from jsonschema import Draft7Validator

DOCUMENT_PATH = Path(__file__).resolve().parents[2] / "Schemas/openrpc.json"


@functools.cache
def document():
    return json.loads(DOCUMENT_PATH.read_text(encoding="utf-8"))


def methods():
    return {method["name"]: method for method in document()["methods"]}


def example(method):
    return {param["name"]: param["value"] for param in methods()[method]["examples"][0]["params"]}


def validator(schema):
    return Draft7Validator({"allOf": [schema], "components": document()["components"]})


@functools.cache
def _result_validator(method):
    return validator(methods()[method]["result"]["schema"])


def check_reply(method, reply):
    if "result" in reply:
        _result_validator(method).validate(reply["result"])
        return
    error = reply["error"]
    kind = error["data"]["kind"]
    assert error["code"] == document()["components"]["errors"][kind]["code"]
    assert isinstance(error["data"]["retryable"], bool)
    if method in methods():
        declared = [entry["$ref"].rpartition("/")[2] for entry in methods()[method]["errors"]]
        assert kind in declared, f"{method} does not declare {kind}: {error['message']}"


def check_notification(message):
    validator(document()["x-notifications"][message["method"]]).validate(message["params"])
