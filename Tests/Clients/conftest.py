import os
import shutil

import pytest
from session import ROOT

from clients import execute


@pytest.fixture(scope="session")
def git_url(tmp_path_factory):
    """A repository of the working tree, so that what is not committed yet is tested too."""
    folder = tmp_path_factory.mktemp("origin")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in execute(os.environ, *listing, cwd=ROOT, check=True).stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    environment = {"PATH": os.environ["PATH"]}
    author = ["-c", "user.name=Tests", "-c", "user.email=tests@almanac.invalid"]
    for command in (["init"], ["add", "--all"], [*author, "commit", "--message=Snapshot"]):
        execute(environment, "git", *command, cwd=folder, check=True)
    return folder.as_uri()
