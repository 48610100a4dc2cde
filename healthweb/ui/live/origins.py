"""The addresses that links and QR codes give for this server."""

import time
from collections.abc import Callable

from healthweb.ui.present.sharing import reach

FRESH_SECONDS = 5
"""Asking the system for its addresses is slow beside a hit, so they are kept this long."""


class Origins:
    def __init__(self, network: Callable[[], list[str]]) -> None:
        """`network` gives the addresses at which other devices reach this server, best first."""
        self._network = network
        self._found: list[str] = []
        self._found_at = -float("inf")

    def for_page(self, page_origin: str, chosen: str) -> tuple[str, ...]:
        """Best first. The address that the page itself came from is known to work, unless it is this machine's own."""
        if time.monotonic() - self._found_at > FRESH_SECONDS:
            self._found, self._found_at = self._network(), time.monotonic()
        known = dict.fromkeys(self._found if reach(page_origin) == "computer" else [page_origin, *self._found])
        return tuple(sorted(known, key=lambda origin: origin != chosen))
