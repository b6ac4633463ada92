"""Content-Length framing, byte for byte."""

import json
import re
import socket
import subprocess

import pytest
from fake_books import MONTE_CRISTO
from session import BINARY, PATIENCE, line, request, run

HEADER = re.compile(rb"Content-Length: (\d+)\r\n\r\n")
LIMIT = 16 << 20


def body(method="listCities", id=1, **params):
    return line(request(method, id, **params)).rstrip()


def frame(content, header=b"Content-Length: %d\r\n\r\n"):
    return header % len(content) + content


def messages(output):
    """Insists that the output is exact frames and nothing else."""
    found = []
    while output:
        header = HEADER.match(output)
        end = header.end() + int(header[1])
        assert end <= len(output)
        found.append(json.loads(output[header.end() : end]))
        output = output[end:]
    return found


@pytest.fixture
def exchange(environment):
    def exchange(stdin, *flags):
        finished = run(environment, stdin, "--sequential", *flags)
        assert (finished.returncode, finished.stderr) == (0, b"")
        return messages(finished.stdout)

    return exchange


def outcomes(replies):
    return [(reply["id"], reply.get("error", {}).get("code")) for reply in replies]


@pytest.mark.parametrize(
    "header",
    [
        b"Content-Length: %d\r\n\r\n",
        b"Content-Length: %d\r\nContent-Type: application/vim-jsonrpc; charset=utf-8\r\n\r\n",
        b"Content-Type: application/vscode-jsonrpc; charset=utf8\r\nContent-Length: %d\r\n\r\n",
        b"content-length:%d\n\n",
        b"CONTENT-LENGTH: \t%d \r\n\r\n",
        b"\r\nContent-Length: %d\r\n\r\n",
        b"\xef\xbb\xbfContent-Length: %d\r\n\r\n",
        b"Content-Length: %d\r\nX-Original-Content-Length: 3\r\n\r\n",
    ],
)
def test_headers_as_clients_write_them(exchange, header):
    replies = exchange(frame(body(id=0), header) + frame(body(id="b"), header))
    assert outcomes(replies) == [(0, None), ("b", None)]


def test_length_counts_bytes_and_a_body_may_hold_anything(exchange):
    review = "Cien años 百年 📚\n\nContent-Length: 5"
    message = request("addBook", title="Emma", review=review)
    [reply] = exchange(frame(json.dumps(message, indent=2, ensure_ascii=False).encode()))
    assert reply["result"]["book"]["review"] == review


def test_batches_and_notifications_are_framed_too(exchange):
    add = body("addBook", 2, isbn=MONTE_CRISTO.isbn, progressToken="t")
    replies = exchange(frame(b"[%s,%s]" % (body("subscribe"), body(id=3))) + frame(add))
    assert outcomes(replies[0]) == [(1, None), (3, None)]
    assert {reply.get("method") for reply in replies[1:]} == {"$/progress", "changed", None}


@pytest.mark.parametrize(
    "fault",
    [
        frame(b"{not json"),
        frame(b'"\xff"'),
        b"Content-Length: 0\r\n\r\n",
        b"Content-Length: -5\r\n\r\n",
        b"Content-Length: many\r\n\r\n" + body(),
        b"Content-Length: 99999999999999999999\r\n\r\n",
        b"Content-Type: application/json\r\n\r\n" + body(),
        pytest.param(b"Content-Length: 20\r\n\r\n" + body(), id="too short"),
        pytest.param(b"Content-Length: 20\r\n\r\n" + body(query="x" * 9000), id="far too short"),
    ],
)
def test_bad_frame_gets_an_error_and_the_next_is_served(exchange, fault):
    assert outcomes(exchange(fault + frame(body(id=2)))) == [(None, -32700), (2, None)]


def test_length_that_is_too_long_loses_only_the_message_it_bites(exchange):
    fault = b"Content-Length: %d\r\n\r\n" % (len(body()) + 5) + body()
    replies = exchange(fault + frame(body(id=2)) + frame(body(id=3)))
    assert outcomes(replies) == [(None, -32700), (None, -32700), (3, None)]


@pytest.mark.parametrize("kept", [5, 19, 22, 40])
def test_input_that_ends_inside_a_frame(exchange, kept):
    assert outcomes(exchange(frame(body()) + frame(body())[:kept])) == [(1, None), (None, -32700)]


def test_limit_is_exact_and_the_error_has_the_id(exchange):
    sent = [body(id=1).ljust(LIMIT), body(id=2).ljust(LIMIT + 1), body(id=3)]
    assert outcomes(exchange(b"".join(map(frame, sent)))) == [(1, None), (2, 1006), (3, None)]


def test_lines_stay_lines(environment):
    output = run(environment, body() + b"\n" + frame(body(id=2)), "--sequential").stdout
    replies = map(json.loads, output.splitlines())
    assert outcomes(replies) == [(1, None), (None, -32700), (2, None)]


def test_socket_that_delivers_a_byte_at_a_time(environment):
    """Node and Neovim give a socket for stdin. This kind keeps each write apart."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    ours.settimeout(PATIENCE)
    with subprocess.Popen([BINARY], stdin=theirs, stdout=theirs, env=environment) as server, ours:
        theirs.close()
        for title in ("Cien años", "百年の孤独"):
            for byte in frame(body("addBook", title=title)):
                ours.send(bytes([byte]))
            [reply] = messages(ours.recv(65536))
            assert reply["result"]["book"]["title"] == title
    assert server.returncode == 0
