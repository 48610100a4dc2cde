"""The edges of a request: who is calling, a body that is refused as soon as it is too large, a file in return."""

import asyncio
import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from healthweb.engine.errors import BadKey, Invalid, RateLimited, TooLarge
from healthweb.service.campaign_service import CampaignService
from healthweb.service.keys import Caller

KB = 1024
MB = KB * KB
COMMAND_BYTES = 64 * KB
PORTRAIT_BYTES = 25 * MB
ROSTER_BYTES = 10 * MB
RESTORE_BYTES = 32 * MB
UPLOAD_SECONDS = 120
MOST_UPLOADS = 8


def service_of(request: Request) -> CampaignService:
    return request.app.state.service


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def key_of(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, key = header.partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise BadKey("Send the key as “Authorization: Bearer KEY”.")
    return key.strip()


def caller_of(request: Request) -> Caller:
    return Caller(request.path_params["code"], key_of(request), address_of(request))


async def read_bytes(request: Request, most: int, what: str, way_out: str = "") -> bytes:
    too_large = TooLarge(
        f"{what} can be {f'{most // MB} MB' if most >= MB else f'{most // KB} KB'} at most. {way_out}".strip()
    )
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and (len(declared) > 12 or int(declared) > most):
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except (ClientDisconnect, TimeoutError):
        raise Invalid("The request was cut short.") from None
    return bytes(body)


async def read_json(request: Request) -> Any:
    body = await read_bytes(request, COMMAND_BYTES, "A command")
    try:
        return json.loads(body, parse_constant=_no_constant)
    except (ValueError, RecursionError):
        raise Invalid("The body is not valid JSON.") from None


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)


def whole_number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text is None:
        return None
    if not (text.isascii() and text.isdecimal() and len(text) <= 18):
        raise Invalid(f"“{name}” must be a whole number, 0 or more.", name)
    return int(text)


@contextlib.contextmanager
def room_for_upload(request: Request) -> Iterator[None]:
    """An upload is held in memory while it is worked on, so only a few are taken at once."""
    state = request.app.state
    if state.uploads >= MOST_UPLOADS:
        raise RateLimited("The server is busy with other uploads. Try again in a few seconds.", 5)
    state.uploads += 1
    try:
        yield
    finally:
        state.uploads -= 1


def download(data: bytes | Iterator[bytes], media_type: str, name: str, ending: str) -> Response:
    """A file to save. Its name is a user's text, so only the encoded form of the header carries it."""
    safe = re.sub(r'[\\/:*?"<>|]', " ", name).strip(" .") or "campaign"
    disposition = f"attachment; filename=\"campaign{ending}\"; filename*=UTF-8''{quote(safe + ending, safe='')}"
    if isinstance(data, Iterator):
        return StreamingResponse(data, media_type=media_type, headers={"Content-Disposition": disposition})
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})
