"""Spare copies of a browser's keys, in cookies that the server sets. Safari clears what scripts have stored after a
week away, and a home-screen icon starts with empty storage, but both keep such cookies.

A cookie is never a credential: these routes only hand it back to our own pages. They are no part of the public API.
"""

import base64
import re
import time
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from healthweb.api.dependencies import JsonBody
from healthweb.engine.errors import Forbidden
from healthweb.engine.parsing import parse
from healthweb.engine.values import Frozen

PATH = "/api/spare-keys"
PAGE_HEADER = "X-Healthweb-Page"
LIFETIME_SECONDS = 400 * 24 * 60 * 60
"""The longest that browsers allow."""
MOST_SPARES = 30
NAME_BYTES = 90
"""With `MOST_SPARES`, this keeps the Cookie header under the 8 KB that proxies take."""
COOKIE = re.compile(r"healthweb-(gm|play)-([A-Z]{6})=([\w-]{32})\.(\d{1,15})\.([\w-]{0,120})", re.ASCII)


class Slot(Frozen):
    role: Literal["gm", "play"]
    code: Annotated[str, Field(pattern=r"^[A-Z]{6}$")]

    @property
    def cookie(self) -> str:
        return f"healthweb-{self.role}-{self.code}"


class Spare(Slot):
    key: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32}$", repr=False)]
    name: str = ""


class Spares(Frozen):
    spares: list[Spare]
    room: int
    """How many more can be kept before the oldest is dropped."""


@dataclass(frozen=True)
class StoredSpare:
    spare: Spare
    renewed_ms: int


async def _require_own_page(request: Request) -> None:
    """SameSite is not enough, since another port of this host is the same site. But a page of any other origin needs
    a preflight's consent to send our header, and the API gives none."""
    if PAGE_HEADER not in request.headers or request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise Forbidden("Only Healthweb's own pages may do that.")


router = APIRouter(prefix=PATH, dependencies=[Depends(_require_own_page)])


@router.post("")
async def recall_keys(request: Request) -> Spares:
    """A POST, so that `SecurityHeaders` checks its origin too."""
    spares = [stored.spare for stored in _newest_first(request)]
    return Spares(spares=spares, room=max(0, MOST_SPARES - len(spares)))


@router.put("")
async def keep_key(request: Request, body: JsonBody) -> Response:
    """Set or renew one cookie. Past the limit, those that have gone longest without a visit are dropped."""
    spare, response = parse(Spare, body), Response(status_code=204)
    others = [stored.spare for stored in _newest_first(request) if stored.spare.cookie != spare.cookie]
    for oldest in others[MOST_SPARES - 1 :]:
        _set_cookie(request, response, oldest, "")
    name = base64.urlsafe_b64encode(spare.name.encode(errors="replace")[:NAME_BYTES]).decode().rstrip("=")
    _set_cookie(request, response, spare, f"{spare.key}.{time.time_ns() // 1_000_000}.{name}")
    return response


@router.delete("")
async def forget_key(request: Request, body: JsonBody) -> Response:
    response = Response(status_code=204)
    _set_cookie(request, response, parse(Slot, body), "")
    return response


def _newest_first(request: Request) -> list[StoredSpare]:
    """Other programs on this host set cookies too, so whatever is not in our form is passed over."""
    found: list[StoredSpare] = []
    for cookie, value in request.cookies.items():
        if (match := COOKIE.fullmatch(f"{cookie}={value}")) and len(match[5]) % 4 != 1:
            role, code, key, renewed_ms, encoded = match.groups()
            name = base64.urlsafe_b64decode(f"{encoded}==").decode(errors="ignore")
            spare = Spare.model_validate({"role": role, "code": code, "key": key, "name": name})
            found.append(StoredSpare(spare, int(renewed_ms)))
    return sorted(found, key=lambda stored: stored.renewed_ms, reverse=True)


def _set_cookie(request: Request, response: Response, slot: Slot, value: str) -> None:
    """An empty value removes it. Origin says what the browser sees, even behind a proxy that we do not trust."""
    response.set_cookie(
        slot.cookie,
        value,
        max_age=LIFETIME_SECONDS if value else 0,
        path=PATH,
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
