"""JSON-RPC 2.0 over lines."""

import json

import pytest
from session import line, pipe, request, run

PING = line(request("listSections", "next"))


def codes(replies):
    return [(reply["id"], reply.get("error", {}).get("code")) for reply in replies]


@pytest.mark.parametrize(
    ("text", "id", "code"),
    [
        (b"not json", None, -32700),
        (b'{"jsonrpc":"2.0","id":1,"method":"listBooks"', None, -32700),
        (b'{"jsonrpc":"2.0","id":1,"method":"\xff"}', None, -32700),
        (b"\0", None, -32700),
        (b"[]", None, -32600),
        (b"7", None, -32600),
        (b'{"id":1,"method":"listBooks"}', 1, -32600),
        (b'{"jsonrpc":2.0,"id":1,"method":"listBooks"}', 1, -32600),
        (b'{"jsonrpc":"2.0","method":1}', None, -32600),
        (b'{"jsonrpc":"2.0","id":{},"method":"listBooks"}', None, -32600),
        (b'{"jsonrpc":"2.0","id":1,"method":"listBooks","params":"x"}', 1, -32600),
        (b'{"jsonrpc":"2.0","id":1,"method":"listbooks"}', 1, -32601),
        (b'{"jsonrpc":"2.0","id":1,"method":"$/unknown"}', 1, -32601),
        (b'{"jsonrpc":"2.0","id":1,"method":"getBook","params":[1]}', 1, -32602),
        (b'{"jsonrpc":"2.0","id":1,"method":"x","params":' + b"[" * 99_999, 1, 1006),
    ],
    ids=lambda value: repr(value)[:70],
)
def test_bad_line_gets_its_error_and_the_next_is_served(environment, text, id, code):
    assert codes(pipe(environment, text + b"\n" + PING)) == [(id, code), ("next", None)]


def test_bom_crlf_blank_lines_and_an_unended_last_line(environment):
    stdin = b"\xef\xbb\xbf" + PING.replace(b"\n", b"\r\n") + b"\r\n \t\n\n" + PING.strip()
    assert codes(pipe(environment, stdin)) == [("next", None)] * 2


@pytest.mark.parametrize("id", ["0", "-1", '""', '"é"', "null", "1.50", "1e400", "9" * 40])
def test_id_is_echoed_as_written(environment, id):
    finished = run(environment, f'{{"jsonrpc":"2.0","id":{id},"method":"shutdown"}}'.encode())
    assert finished.stdout.decode() == f'{{"jsonrpc":"2.0","id":{id},"result":{{}}}}\n'


@pytest.mark.parametrize("params", [None, [], [None], {}])
def test_every_spelling_of_no_parameters(environment, params):
    [reply] = pipe(environment, line(request("listBooks") | {"params": params}))
    assert reply["result"] == {"books": [], "total": 0}


def test_notifications_take_effect_and_get_no_reply(environment):
    notifications = [
        {"jsonrpc": "2.0", "method": "addBook", "params": {"title": "Emma"}},
        {"jsonrpc": "2.0", "method": "addBook", "params": {"title": 5}},
        {"jsonrpc": "2.0", "method": "unknown"},
        {"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": 99}},
    ]
    stdin = b"".join(map(line, notifications)) + line(notifications) + line(request("listBooks"))
    [reply] = pipe(environment, stdin)
    assert reply["result"]["total"] == 1


@pytest.mark.parametrize("flags", [[], ["--sequential"]])
def test_batch_is_one_array_in_request_order(environment, flags):
    batch = [
        request("addBook", 1, title="Emma"),
        7,
        {"jsonrpc": "2.0", "method": "listBooks"},
        request("unknown", 2),
        request("listBooks", 3),
    ]
    [replies] = pipe(environment, line(batch), *flags)
    assert codes(replies) == [(1, None), (None, -32600), (2, -32601), (3, None)]
    assert replies[3]["result"]["total"] == 1


def test_output_keeps_non_ascii_and_escapes_what_splits_lines(environment):
    output = run(environment, line(request("addBook", "\x85", title="é\u2028東\u2029x"))).stdout
    assert '"title":"é\\u2028東\\u2029x"' in output.decode()
    assert len(output.decode().splitlines()) == 1


@pytest.mark.parametrize(
    ("params", "param", "words"),
    [
        ({"titel": "Emma"}, "titel", "Did you mean 'title'?"),
        ({"cover_url": "x"}, "cover_url", "Did you mean 'coverUrl'?"),
        ({"zzz": 1}, "zzz", "Accepted: id, title, subtitle"),
        ({"title": 1984}, "title", "not 1984"),
        ({"title": " \0"}, "title", "not blank"),
        ({"authors": "Jane Austen"}, "authors", "must be an array"),
        ({"authors": ["a", 2]}, "authors[1]", "must be a string"),
        ({"readings": [{"started": "May"}]}, "readings[0].started", '"2009-03-14"'),
        ({"readings": [{"ended": "2020"}]}, "readings[0].ended", "started, finished"),
        ({"published": "2023-02-29"}, "published", "must be a date"),
        ({"status": "done"}, "status", "toRead, reading, paused, read, abandoned"),
        ({"rating": 5.5}, "rating", "from 0 to 5"),
        ({"pages": 1.5}, "pages", "an integer"),
        ({"pages": 10**30}, "pages", "an integer"),
        ({"language": "English!"}, "language", "BCP 47"),
        ({"citationKey": "a b"}, "citationKey", "without spaces"),
        ({}, "isbn", "or a 'title'"),
    ],
)
def test_bad_parameter_is_named_with_its_fix(almanac, params, param, words):
    error = almanac.error("addBook", **params)
    assert (error["code"], error["param"]) == (-32602, param)
    assert words in error["message"]
    assert "\\u0000" not in json.dumps(error)


def test_missing_parameter_and_misspelt_method_are_named(almanac):
    assert almanac.error("lookupISBN")["message"] == "'isbn' is required."
    assert "Did you mean 'lookupISBN'?" in almanac.error("lookupIsbn")["message"]
