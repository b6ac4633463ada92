"""The files in Schemas say what the program does."""

import json
import sqlite3
from contextlib import closing

import contract
import pytest
from jsonschema import Draft7Validator, RefResolver
from session import ROOT, line, pipe, request


@pytest.mark.golden
def test_openrpc_document_is_what_discover_returns(environment, golden):
    [reply] = pipe(environment, line(request("rpc.discover")))
    golden(contract.DOCUMENT_PATH, json.dumps(reply["result"], indent=2, ensure_ascii=False) + "\n")


@pytest.mark.golden
def test_database_sql_is_the_schema_of_a_new_database(environment, data_dir, golden):
    pipe(environment, b"")
    with closing(sqlite3.connect(data_dir / "almanac.db")) as db:
        [version] = db.execute("PRAGMA user_version").fetchone()
        statements = db.execute(
            """SELECT sql FROM sqlite_schema
               WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%' AND name NOT IN
                 (SELECT name FROM pragma_table_list WHERE type = 'shadow')"""
        ).fetchall()
    text = f"-- The schema of almanac.db, format {version}. Written by `make golden`.\n"
    for [sql] in statements:
        text += ("" if " INDEX " in sql else "\n") + sql + ";\n"
    golden(ROOT / "Schemas/database.sql", text)


@pytest.mark.parametrize("method", contract.methods().values(), ids=contract.methods())
def test_example_fits_the_parameters(method):
    given = contract.example(method["name"])
    for param in method["params"]:
        if param["required"] or param["name"] in given:
            contract.validator(param["schema"]).validate(given.pop(param["name"]))
    assert given == {}


def test_document_is_valid_openrpc(corpus):
    specification = json.loads((corpus / "specs/openrpc-1.3.schema.json").read_text())
    meta = json.loads((corpus / "specs/json-schema-tools.schema.json").read_text())
    store = {"https://meta.json-schema.tools": meta, "https://meta.json-schema.tools/": meta}
    resolver = RefResolver.from_schema(specification, store=store)
    validator = Draft7Validator(specification, resolver=resolver)
    validator.validate(contract.document())
    assert not validator.is_valid(contract.document() | {"methods": [{"name": "no params"}]})
