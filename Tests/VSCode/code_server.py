"""A real VS Code, served on loopback, with a profile of its own."""

import contextlib
import json
import os
import re
import signal
import subprocess
import threading

from session import PATIENCE, ROOT

PREFIX = ROOT / ".build/code-server"
COMMAND = [PREFIX / "bin/node", PREFIX / "share/code-server/out/node/entry.js"]
FLAGS = [
    "--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check",
    "--disable-workspace-trust", "--disable-proxy",
]  # fmt: skip
# No marketplace, and no login shell to replace the environment that a test has set up.
VARIABLES = {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
QUIET_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.quickSuggestions": {"other": "off"},
    "git.enabled": False,
    "remote.autoForwardPorts": False,
    # A page takes the focus a moment after it shows, by when a test may have opened a box.
    "workbench.quickOpen.closeOnFocusLost": False,
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
}


def _command(home, extensions, *flags):
    return [*COMMAND, f"--user-data-dir={home}/profile", f"--extensions-dir={extensions}", *flags]


def install(vsix, home):
    """Returns a folder of extensions that holds this one."""
    command = _command(home, home / "extensions", f"--install-extension={vsix}")
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]} | VARIABLES
    subprocess.run(command, env=environment, check=True, timeout=PATIENCE)
    return home / "extensions"


@contextlib.contextmanager
def serve(home, extensions, environment, settings):
    """Yields the address of the editor."""
    user = home / "profile/User"
    user.mkdir(parents=True)
    (user / "settings.json").write_text(json.dumps(QUIET_SETTINGS | settings))
    process = subprocess.Popen(
        _command(home, extensions, *FLAGS),
        env=environment | VARIABLES,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )

    def stop():
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    watchdog = threading.Timer(PATIENCE, stop)
    watchdog.start()
    try:
        address = _address_in(process.stdout)
        watchdog.cancel()
        threading.Thread(target=process.stdout.read, daemon=True).start()
        yield address
    finally:
        watchdog.cancel()
        stop()
        process.wait()


def _address_in(log):
    lines = []
    for line in log:
        if found := re.search(r"listening on (http://127\.0\.0\.1:\d+)", line):
            return found[1]
        lines.append(line)
    raise AssertionError("code-server did not start:\n" + "".join(lines))
