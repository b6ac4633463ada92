"""How hard the fault tests try: briefly, or at full length under `make stress`."""

import os

import pytest

IS_STRESS = bool(os.environ.get("ALMANAC_STRESS"))
SEED = int(os.environ.get("ALMANAC_SEED") or 1)

stress_only = pytest.mark.stress


def scaled(quick, full):
    return full if IS_STRESS else quick
