"""Which rate limit a request counts against, and what a wrong code or key costs its sender."""

import contextlib
from collections.abc import Iterator

from healthweb.engine.errors import BadKey, NotFound
from healthweb.service import rates
from healthweb.service.keys import Caller
from healthweb.service.rates import Rates
from healthweb.store.saved import Saved


class NoCampaign(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no campaign with that code. Check it against the shared screen.")


def count_request(allowances: Rates, caller: Caller, saved: Saved) -> None:
    """Against the caller's key if the campaign knows it, or else against the caller's address."""
    if (key_digest := caller.digest) in saved.keys:
        allowances.spend(rates.WITH_A_KEY, key_digest)
    else:
        allowances.spend(rates.WITHOUT_A_KEY, saved.code, caller.address)


@contextlib.contextmanager
def limiting_guesses(allowances: Rates, caller: Caller) -> Iterator[None]:
    """Around a request. After too many wrong codes from one address, only a right key is answered."""
    if caller.key is None:
        allowances.check(rates.WRONG_CODES, caller.address)
    try:
        yield
    except NoCampaign:
        allowances.spend(rates.WRONG_CODES, caller.address)
        raise
    except BadKey:
        # Without this check, a guesser could still tell a right code from a wrong one by sending any key with it.
        allowances.check(rates.WRONG_CODES, caller.address)
        allowances.spend(rates.WRONG_KEYS, caller.address)
        raise
