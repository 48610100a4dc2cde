"""Codes and keys. A key is shown once; only its digest is kept."""

import hashlib
import re
import secrets
from dataclasses import dataclass, field
from functools import cached_property

from healthweb.campaign.access import GM, TABLE, Viewer
from healthweb.engine.errors import BadKey
from healthweb.store.saved import Saved

LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so that a code never spells a word, and none that is easily misread."""
CODE = re.compile("[A-Z]{6}")


@dataclass(frozen=True)
class Caller:
    code: str
    key: str | None = field(default=None, repr=False)
    address: str = ""

    @cached_property
    def digest(self) -> str:
        return "" if self.key is None else digest(self.key)


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(6))


def tidy_code(typed: str) -> str | None:
    code = typed.strip().upper()
    return code if CODE.fullmatch(code) else None


def new_key() -> str:
    return secrets.token_urlsafe(24)


def digest(text: str) -> str:
    """Keys are 192 random bits, so a plain hash is enough: there is nothing to guess."""
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def staff_id(key_digest: str) -> str:
    """It is never a character's id, which is hexadecimal."""
    return f"s{key_digest[:11]}"


def viewer_of(saved: Saved, key_digest: str) -> Viewer:
    """A wrong key is refused: it never falls back to the public view."""
    if not key_digest:
        return TABLE
    key = saved.keys.get(key_digest)
    if key and key.role == "gm":
        return GM
    if key and key.role == "staff":
        return Viewer("gm", staff=staff_id(key_digest), staff_name=key.name)
    if key and key.role == "seat" and key.character and not saved.campaign.characters[key.character].removed:
        return Viewer("player", key.character)
    raise BadKey("That key does not open this campaign. It may have been replaced: ask the game master for a new link.")
