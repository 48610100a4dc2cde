"""The game master's own keys."""

from healthweb.service.keys import digest, new_key
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.store.saved import Key


def add(unit: UnitOfWork) -> str:
    unit.viewer.require_owner("make a game master's key")
    key = new_key()
    unit.commit(keys={digest(key): Key("gm")})
    return key


def revoke_others(unit: UnitOfWork) -> None:
    unit.viewer.require_owner("revoke keys")
    unit.commit(keys={key_digest: None for key_digest in unit.saved.holders("gm") if key_digest != unit.key_digest})


def replace(unit: UnitOfWork) -> str:
    """For someone at the server's own terminal, who needs no key."""
    key = new_key()
    unit.commit(keys=dict.fromkeys(unit.saved.holders("gm")) | {digest(key): Key("gm")})
    return key
