"""Rate limits. They are counted by key, since a whole live game may share one address; only guessing is by address."""

import math
import time

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from healthweb.engine.errors import RateLimited

WITH_A_KEY = RateLimitItemPerMinute(6000)
WITHOUT_A_KEY = RateLimitItemPerMinute(30_000)
"""For each campaign and address: a thousand phones may be looking, and joining."""
WRONG_CODES = RateLimitItemPerMinute(200, namespace="codes")
WRONG_KEYS = RateLimitItemPerMinute(200, namespace="keys")
NEW_CAMPAIGNS = RateLimitItemPerMinute(120, namespace="campaigns")


class Rates:
    def __init__(self, enforced: bool) -> None:
        self._enforced = enforced
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, limit: RateLimitItem, *who: str) -> None:
        if self._enforced and not self._limiter.hit(limit, *who):
            raise self._refusal(limit, *who)

    def check(self, limit: RateLimitItem, *who: str) -> None:
        """Refuse if the limit is used up, without spending any of it."""
        if self._enforced and not self._limiter.test(limit, *who):
            raise self._refusal(limit, *who)

    def _refusal(self, limit: RateLimitItem, *who: str) -> RateLimited:
        wait = max(1, math.ceil(self._limiter.get_window_stats(limit, *who).reset_time - time.time()))
        what = {"codes": "wrong codes", "keys": "wrong keys", "campaigns": "new campaigns"}.get(limit.namespace)
        return RateLimited(f"Too many {what or 'requests'} in one minute. Try again in {wait} seconds.", wait)
