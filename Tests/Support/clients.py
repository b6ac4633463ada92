"""What the tests of the clients share."""

import os
import subprocess

from session import BINARY, PATIENCE


def client_environment(environment):
    return environment | {"ALMANAC_BIN": BINARY, "LC_ALL": "C.UTF-8"}


def execute(environment, *command, stdin="", check=False, patience=PATIENCE, **options):
    finished = subprocess.run(
        [*map(str, command)],
        input=stdin,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        timeout=patience,
        **options,
    )
    assert not check or finished.returncode == 0, finished.stdout + finished.stderr
    return finished


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
