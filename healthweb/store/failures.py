"""The database's failures, as refusals. Each is logged too, at most once in ten minutes."""

import contextlib
import functools
import logging
import sqlite3
import time
import zlib
from collections.abc import Iterator

from sqlalchemy.exc import DBAPIError

from healthweb.engine.errors import Damaged, NoRoom, Refusal, Unavailable

QUIET_SECONDS = 600
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CORRUPT_INDEX, sqlite3.SQLITE_NOTADB)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)

logger = logging.getLogger(__name__)


def warn(message: str) -> None:
    _warn_once(message, time.monotonic() // QUIET_SECONDS)


@functools.lru_cache(maxsize=1000)
def _warn_once(message: str, _period: float) -> None:
    logger.warning("%s", message)


def is_damage(error: BaseException) -> bool:
    # Python's own error for invalid UTF-8 has no code. It quotes the stored text, which may be secret.
    return getattr(error, "sqlite_errorcode", None) in _DAMAGE or str(error).startswith("Could not decode to UTF-8")


def is_no_room(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", None) in _NO_ROOM


def sqlite_refusal(error: BaseException) -> Unavailable:
    if is_damage(error):
        return Damaged()
    reason = str(error).partition("\n")[0].rstrip(".")
    warn(f"The database failed: {reason}")
    kind = NoRoom if is_no_room(error) else Unavailable
    return kind(f"The server cannot use its database ({reason}), so nothing was changed.")


@contextlib.contextmanager
def decoding(code: str, part: str) -> Iterator[None]:
    """Around the reading of one part of a campaign: whatever makes no sense there is damage."""
    try:
        yield
    except Damaged as damage:
        raise (damage if damage.code else Damaged(code, part)) from None
    except Unavailable:
        raise
    except DBAPIError as error:
        if is_damage(error.orig or error):
            raise Damaged(code, part) from None
        raise
    except (zlib.error, ValueError, LookupError, TypeError, Refusal):
        raise Damaged(code, part) from None
