"""Runs a command in a real pseudo-terminal, and reads the screen as an emulator shows it."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios

import pyte
from session import BINARY, PATIENCE

ROWS = 400


class Terminal:
    def __init__(self, environment, *command, columns=80, rows=ROWS, **options):
        self.screen = pyte.Screen(columns, rows)
        self.output = b""
        self.feed = pyte.ByteStream(self.screen).feed
        self._keyboard, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.process = subprocess.Popen(
            [*map(str, command)],
            **{"stdin": device, "stdout": device, "stderr": device} | options,
            env={"TERM": "xterm-256color"} | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(device, termios.TIOCSCTTY, 0),
        )
        os.close(device)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def lines(self):
        columns = range(self.screen.columns)
        rows = (self.screen.buffer[row] for row in range(self.screen.cursor.y + 1))
        lines = ["".join(row[column].data for column in columns).rstrip() for row in rows]
        return lines if lines[-1] else lines[:-1]

    def column_of(self, text):
        """Where `text` starts on the screen, on which a wide character takes two columns."""
        [(row, line)] = [(row, line) for row, line in enumerate(self.lines) if text in line]
        cells = [self.screen.buffer[row][column].data for column in range(self.screen.columns)]
        return next(
            at for at in range(len(cells)) if cells[at] and "".join(cells[at:]).startswith(text)
        )

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def wait_for(self, text, times=1):
        while self.text.count(text) < times:
            assert self._read(), f"{text!r} never came:\n{self.text}"

    def finish(self):
        while self._read():
            pass
        os.close(self._keyboard)
        self.status = self.process.wait(PATIENCE)
        return self

    def _read(self):
        if not select.select([self._keyboard], [], [], PATIENCE)[0]:
            self.process.kill()
            raise TimeoutError(self.text)
        try:
            data = os.read(self._keyboard, 65536)
        except OSError:  # Linux's way of saying that the other side has closed.
            return False
        self.output += data
        self.feed(data)
        return bool(data)


def shown(environment, *arguments, **options):
    """The terminal after `almanac ARGUMENTS` has ended."""
    return Terminal(environment, BINARY, *arguments, **options).finish()
