import random
import subprocess
import sys

import pytest
from effort import IS_STRESS, SEED
from furnished import Furnished
from probes import capped


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if IS_STRESS or not item.get_closest_marker("stress")]


def pytest_runtest_setup():
    if sys.platform != "linux":
        pytest.skip("the faults are staged with Linux's limits and /proc")


@pytest.fixture
def rng(request):
    """The same choices for the same test and seed."""
    print(f"ALMANAC_SEED={SEED}")
    return random.Random(f"{SEED} {request.node.name}")


@pytest.fixture
def start(start):
    """Every server here runs under the memory cap."""
    return lambda *flags, **variables: capped(start(*flags, **variables))


@pytest.fixture
def furnished(start, services, data_dir, tmp_path):
    return Furnished(start, services, data_dir, tmp_path)


@pytest.fixture
def strace(tmp_path):
    """Makes a launcher that logs system calls to `strace.log`, and tampers with them as told."""
    if subprocess.run(["strace", "-o", tmp_path / "strace.log", "true"]).returncode:
        pytest.skip("this machine does not allow tracing")
    return lambda *options: ["strace", "-f", "-qq", "-o", tmp_path / "strace.log", *options]
