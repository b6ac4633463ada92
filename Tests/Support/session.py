"""Drives the real binary through its pipes, checking every reply against the OpenRPC document."""

import itertools
import json
import os
import subprocess
import threading
from pathlib import Path

import contract

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("ALMANAC_BIN", str(ROOT / ".build/debug/almanac"))
PATIENCE = 600 if os.environ.get("ALMANAC_STRESS") else 120
SERVICES = ["OPENLIBRARY", "COVERS", "GOOGLEBOOKS", "OPENMETEO", "GEOCODING", "OPENWEATHER"]
SERVICES += ["METNORWAY", "NWS", "ECCC", "BRIGHTSKY", "AIRQUALITY"]
SERVICES += ["DNB", "BNF", "K10PLUS", "NDL", "CROSSREF"]


def isolated_environment(standin_url, data_dir):
    """No key, proxy or home folder of the developer's, and every service on loopback."""
    return {f"ALMANAC_{service}_URL": standin_url for service in SERVICES} | {
        "PATH": os.environ["PATH"],
        "HOME": str(Path(data_dir).parent),
        "ALMANAC_DATA_DIR": str(data_dir),
        # Open Library allows an identified client three calls a second instead of one.
        "ALMANAC_CONTACT": "tests@almanac.invalid",
    }


def request(method, id=1, /, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def line(message):
    return json.dumps(message, ensure_ascii=False).encode() + b"\n"


def run(environment, stdin=b"", *flags, **options):
    """Pipes all of `stdin` through a server and waits for its exit."""
    command = [BINARY, *map(str, flags)]
    return subprocess.run(
        command, input=stdin, env=environment, capture_output=True, timeout=PATIENCE, **options
    )


def pipe(environment, stdin, *flags):
    """The messages that a server sends for `stdin`, which must leave it quiet and successful."""
    finished = run(environment, stdin, *flags)
    assert (finished.returncode, finished.stderr) == (0, b"")
    return [json.loads(text) for text in finished.stdout.splitlines()]


class Session:
    def __init__(self, flags, environment, launcher=(), **options):
        self.process = subprocess.Popen(
            [*launcher, BINARY, *map(str, flags)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            **options,
        )
        self.messages = []
        self._replies = {}
        self._methods = {}
        self._ids = itertools.count(1)
        self._arrived = threading.Condition()
        self._ended = False
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def send(self, method, /, **params):
        """Sends a request without waiting, and returns its id."""
        id = next(self._ids)
        self._methods[id] = method
        self.write(line(request(method, id, **params)))
        return id

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def cancel(self, id):
        self.write(line({"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": id}}))

    def is_answered(self, id):
        return id in self._replies

    def reply(self, id):
        reply = self.wait_for(lambda: self._replies.get(id))
        contract.check_reply(self._methods[id], reply)
        return reply

    def result(self, id):
        reply = self.reply(id)
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def failure(self, id):
        """The error, with the members of its `data` beside `code` and `message`."""
        reply = self.reply(id)
        assert "error" in reply, reply["result"]
        return reply["error"] | reply["error"]["data"]

    def call(self, method, /, **params):
        return self.result(self.send(method, **params))

    def error(self, method, /, **params):
        return self.failure(self.send(method, **params))

    def notifications(self, method, at_least=0):
        def found():
            return [message for message in self.messages if message.get("method") == method]

        self.wait_for(lambda: len(found()) >= at_least)
        messages = found()
        for message in messages:
            contract.check_notification(message)
        return [message["params"] for message in messages]

    def wait_for(self, condition):
        with self._arrived:
            self._arrived.wait_for(lambda: condition() or self._ended, PATIENCE)
            value = condition()
        assert value, f"nothing came; exit status {self.process.poll()}"
        return value

    def close(self):
        """Ends the input and returns the exit status."""
        self.process.stdin.close()
        self._reader.join(PATIENCE)
        return self.process.wait(PATIENCE)

    def dispose(self):
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE)

    def _read(self):
        for text in self.process.stdout:
            # A killed server may leave half a line.
            if not text.endswith(b"\n"):
                break
            message = json.loads(text)
            with self._arrived:
                self.messages.append(message)
                if "id" in message and "method" not in message:
                    self._replies[message["id"]] = message
                self._arrived.notify_all()
        with self._arrived:
            self._ended = True
            self._arrived.notify_all()
