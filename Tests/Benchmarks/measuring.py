"""Timing a server through its pipes."""

import json
import os
import re
import statistics
import subprocess
import threading
import time
from pathlib import Path

from session import line, request


class Server:
    def __init__(self, command, environment):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def exchange(self, message):
        self.write(message)
        reply = self.process.stdout.readline()
        assert b'"result"' in reply[:60], reply
        return reply

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def call(self, method, **params):
        return json.loads(self.exchange(line(request(method, **params))))["result"]

    def asking(self, method, **params):
        """A round trip to time, with encoding and decoding left out."""
        message = line(request(method, **params))
        return lambda: self.exchange(message)

    def pipe(self, messages):
        """Sends everything without waiting, and returns the output once all is answered."""
        data, chunks, missing = b"".join(messages), [], len(messages)
        writer = threading.Thread(target=self.write, args=[data])
        writer.start()
        while missing:
            chunks.append(self.process.stdout.read1(1 << 20))
            assert chunks[-1], "the server ended"
            missing -= chunks[-1].count(b"\n")
        writer.join()
        return chunks

    def mebibytes(self, name):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{name}:\s+(\d+)", status)[1]) / 1024

    def processor_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def wake_ups(self):
        """Context switches so far, by thread."""
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        counts = {
            task.name: re.findall(r"ctxt_switches:\s+(\d+)", (task / "status").read_text())
            for task in tasks
        }
        return {thread: sum(map(int, switches)) for thread, switches in counts.items()}


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*measurements, rounds, warm_ups=1):
    """The median of each measurement. They take turns, so that a busy moment slows them alike."""
    results = [[measure() for measure in measurements] for _ in range(warm_ups + rounds)]
    return [statistics.median(column) for column in zip(*results[warm_ups:], strict=True)]


def timed_side_by_side(*works, **counts):
    return side_by_side(*[lambda work=work: seconds(work) for work in works], **counts)
