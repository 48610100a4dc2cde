"""Refusals. Each has a stable word, a status, and a sentence that names the cause. None changes anything."""

from typing import ClassVar


class Refusal(Exception):
    error: ClassVar[str]
    status: ClassVar[int]

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.more: dict[str, object] = {}
        """Further parts of the API's answer."""

    @property
    def on_a_page(self) -> str:
        return self.message


class BadKey(Refusal):
    error, status = "bad_key", 401


class Forbidden(Refusal):
    error, status = "forbidden", 403


class NotFound(Refusal):
    error, status = "not_found", 404


class Refused(Refusal):
    """The rules say no."""

    error, status = "refused", 409


class NameTaken(Refusal):
    error, status = "name_taken", 409


class SeatTaken(Refusal):
    error, status = "seat_taken", 409


class UndoConflict(Refusal):
    error, status = "undo_conflict", 409

    def __init__(self, numbered: str, plain: str) -> None:
        """The API names entries by their numbers, which pages do not show."""
        super().__init__(numbered)
        self._plain = plain

    @property
    def on_a_page(self) -> str:
        return self._plain


class CommandIdReused(Refusal):
    error, status = "command_id_reused", 409


class TooLarge(Refusal):
    error, status = "too_large", 413


class Invalid(Refusal):
    error, status = "invalid", 422


class UnknownAction(Refusal):
    error, status = "unknown_action", 422


class RateLimited(Refusal):
    error, status = "rate_limited", 429

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unavailable(Refusal):
    """The database could not be read or written, or the server is stopping."""

    error, status = "unavailable", 503


class NoRoom(Unavailable):
    """The server's disk is full."""


class Damaged(Unavailable):
    """Something stored cannot be read. `secret_part` may name a hidden character, so it is for the game master."""

    def __init__(self, code: str = "", part: str = "part of it", secret_part: str = "") -> None:
        self.code, self.part = code, part
        self._secret_part = secret_part or part
        super().__init__(
            f"{self._finding(part)} Whoever runs the server can bring it back from the backups beside the database: "
            "stop the server, and run “healthweb mend”."
        )

    @property
    def finding(self) -> str:
        """For the server's own terminal."""
        return self._finding(self._secret_part)

    def for_the_game_master(self) -> "Damaged":
        return Damaged(self.code, self._secret_part)

    def _finding(self, part: str) -> str:
        damaged = f"Campaign {self.code}" if self.code else "The server's database"
        return f"{damaged} is damaged: {part} cannot be read."
