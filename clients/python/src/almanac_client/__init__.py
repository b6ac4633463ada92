"""A typed client for Almanac, which keeps your books and your cities' weather.

Start with `Almanac`, or `AsyncAlmanac` under asyncio. Results are the typed dicts in `types`.
"""

from . import errors, types
from ._async_client import AsyncAlmanac
from ._client import Almanac, PendingCall
from ._params import UNSET, Unset
from .errors import *  # noqa: F403

__version__ = "2.0.0"

__all__ = ["UNSET", "Almanac", "AsyncAlmanac", "PendingCall", "Unset", "types"]
__all__ += errors.__all__
