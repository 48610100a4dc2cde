"""Reading a request's body, whatever its Content-Type. It is refused as soon as it is too large."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator
from typing import Any, NoReturn

from fastapi import Request
from starlette.requests import ClientDisconnect

from healthweb.engine.errors import Invalid, RateLimited, TooLarge

KB = 1024
MB = KB * KB
COMMAND_BYTES = 64 * KB
PORTRAIT_BYTES = 25 * MB
ROSTER_BYTES = 10 * MB
RESTORE_BYTES = 32 * MB
UPLOAD_SECONDS = 120
MOST_UPLOADS = 8


async def read_json(request: Request) -> Any:
    body = await _read_bytes(request, COMMAND_BYTES, "A command")
    try:
        return json.loads(body, parse_constant=_refuse_constant)
    except (ValueError, RecursionError):
        raise Invalid("The body is not valid JSON.") from None


@contextlib.asynccontextmanager
async def read_upload(request: Request, limit: int, what: str, advice: str = "") -> AsyncIterator[bytes]:
    """An upload is held in memory while it is worked on, so only a few are taken at once."""
    state = request.app.state
    if state.uploads >= MOST_UPLOADS:
        raise RateLimited("The server is busy with other uploads. Try again in a few seconds.", 5)
    state.uploads += 1
    try:
        yield await _read_bytes(request, limit, what, advice)
    finally:
        state.uploads -= 1


async def _read_bytes(request: Request, limit: int, what: str, advice: str = "") -> bytes:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and (len(declared) > 12 or int(declared) > limit):
        raise _too_large(limit, what, advice)
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise _too_large(limit, what, advice)
    except (ClientDisconnect, TimeoutError):
        raise Invalid("The request was cut short.") from None
    return bytes(body)


def _too_large(limit: int, what: str, advice: str) -> TooLarge:
    size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
    return TooLarge(f"{what} can be {size} at most. {advice}".strip())


def _refuse_constant(name: str) -> NoReturn:
    """Python would read NaN and Infinity, which are not JSON."""
    raise ValueError(name)
