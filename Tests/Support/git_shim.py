"""A `git` that stops at a chosen step, so that a test can act there."""

import os
import shutil

SCRIPT = """#!/bin/sh
# The file `trap` holds a moment, a subcommand and what to do then. It springs once.
spring() {
  [ -f "$trap" ] && read -r moment command action <"$trap" || return 0
  [ "$moment" = "$1" ] && case "$arguments" in *" $command "*) ;; *) false ;; esac || return 0
  rm "$trap"
  case $action in
    kill) kill -9 "$PPID"; exit 1 ;;
    fail) echo "fatal: the remote end hung up unexpectedly" >&2; exit 128 ;;
    wait) echo >"$folder/reached"; read -r _ <"$folder/resume" ;;
  esac
}
folder=${0%/*} arguments=" $* "
trap=$folder/trap
spring before
PATH=${PATH#*:} {git} "$@"
status=$?
spring after
exit $status
"""


class GitShim:
    def __init__(self, machine):
        self.folder = machine.folder / "bin"
        self.folder.mkdir()
        (self.folder / "git").write_text(SCRIPT.replace("{git}", shutil.which("git")))
        (self.folder / "git").chmod(0o755)
        os.mkfifo(self.folder / "reached")
        os.mkfifo(self.folder / "resume")
        machine.environment["PATH"] = f"{self.folder}:{machine.environment['PATH']}"
        machine.restart()

    def arm(self, moment, command, action):
        (self.folder / "trap").write_text(f"{moment} {command} {action}\n")

    def disarm(self):
        (self.folder / "trap").unlink(missing_ok=True)

    def wait(self):
        (self.folder / "reached").read_text()

    def resume(self):
        (self.folder / "resume").write_text("\n")


def sync_or_die(machine, method="sync", **params):
    """Returns the reply, or None if the server was killed first. It is then started again."""
    server = machine.server
    id = server.send(method, **params)
    try:
        return server.reply(id)
    except AssertionError:
        if server.process.wait(10) != -9:
            raise
    machine.restart()
    return None
