"""A loopback HTTP server whose answers, good or bad, a test decides."""

import contextlib
import json
import socket
import struct
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

PATIENCE = 60


@dataclass
class Request:
    path: str
    query: dict
    headers: dict
    client_port: int
    time: float


@dataclass
class Reply:
    """`body` is bytes, text, a JSON value, or an iterator of bytes to stream."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


RESET = object()
"""An answer that resets the connection."""


class Gate:
    """Holds requests until the test opens it, which stages a race without sleeping."""

    def __init__(self, answer):
        self.answer = answer
        self.reached = threading.Event()
        self.opened = threading.Event()

    def __call__(self, request):
        self.pause()
        return self.answer

    def pause(self):
        self.reached.set()
        self.opened.wait(PATIENCE)

    def wait(self):
        assert self.reached.wait(PATIENCE), "no request reached the gate"

    def open(self):
        self.opened.set()


class StandIn:
    """`routes` maps a path to an answer: a Reply, a body, RESET, or a function giving an answer."""

    def __init__(self, tls=None):
        self.routes = {}
        self.requests = []
        self._gates = []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.standin = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        for gate in self._gates:
            gate.open()
        self._server.shutdown()
        self._server.server_close()

    def calls(self, path):
        return [request for request in self.requests if request.path == path]

    def gate(self, path=None):
        """Makes a path wait before it answers as it did; with no path, a gate to pause at."""
        gate = Gate(self.routes.get(path))
        self._gates.append(gate)
        if path:
            self.routes[path] = gate
        return gate

    def first(self, path, *answers):
        """Gives these answers in turn, and then those that the path gave before."""
        queue, usual = list(answers), self.routes.get(path)
        self.routes[path] = lambda _: queue.pop(0) if queue else usual

    def answer(self, request):
        self.requests.append(request)
        answer = self.routes.get(request.path)
        while callable(answer):
            answer = answer(request)
        if answer is None:
            return Reply("no such path", 404)
        return answer if answer is RESET or isinstance(answer, Reply) else Reply(answer)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # A client that hangs up early is part of many tests.
        with contextlib.suppress(OSError):
            super().handle()

    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query, keep_blank_values=True))
        port = self.client_address[1]
        request = Request(url.path, query, dict(self.headers), port, time.monotonic())
        reply = self.server.standin.answer(request)
        if reply is RESET:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()
            self.close_connection = True
        else:
            self.send(reply)

    def send(self, reply):
        body, headers = reply.body, dict(reply.headers)
        if isinstance(body, dict | list):
            body = json.dumps(body, ensure_ascii=False)
        if isinstance(body, str):
            body = body.encode()
        if isinstance(body, bytes):
            headers.setdefault("Content-Length", len(body))
        self.close_connection = not isinstance(body, bytes) or headers["Content-Length"] != len(
            body
        )
        pieces: Iterable[bytes] = [body] if isinstance(body, bytes) else body
        self.send_response(reply.status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        for piece in pieces:
            self.wfile.write(piece)

    def log_message(self, *_):
        pass
