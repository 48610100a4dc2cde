"""Middleware for pages, socket and API alike: adds security headers, and refuses requests from other sites' pages."""

import logging
import re
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Reflex starts from inline scripts, and runs the scripts that handlers return with eval. Everything else is closed.
POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; connect-src 'self'{socket}; object-src 'none'; base-uri 'none'; form-action 'self'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
PLAIN_HOST = re.compile(r"[A-Za-z0-9.:-]+")
FRAMED = ("/overlay/", "/screen/")
"""Public pages that a stream's layout or a virtual tabletop may embed."""
REFUSED_A_PAGE = (
    "A page at an address that is not this server's was refused. If you play through a proxy or a tunnel, "
    "start Healthweb with --public-url and its address."
)

logger = logging.getLogger(__name__)


class SecurityHeaders:
    def __init__(self, app: ASGIApp, public_url: str | None = None) -> None:
        """Pages at `public_url` are our own, even behind a proxy that hides the name that they asked for."""
        self.app, self._public_host = app, _host_of(public_url) if public_url else ""
        self._has_warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = Headers(scope=scope)
        hosts = request.get("host", ""), request.get("x-forwarded-host", ""), self._public_host

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                framed = scope["path"].startswith(FRAMED)
                message["headers"] = [*message.get("headers", ()), *_headers(hosts, framed)]
                if scope["path"].startswith("/api/"):
                    MutableHeaders(scope=message).setdefault("Cache-Control", "no-store")
            await send(message)

        if scope["type"] == "websocket" and _from_another_site(request, hosts):
            self._warn_once()
            await send({"type": "websocket.close", "code": 1008})
        elif scope["type"] == "websocket":
            await self.app(scope, receive, send)
        elif scope.get("method") == "POST" and "authorization" not in request and _from_another_site(request, hosts):
            refusal = JSONResponse({"error": "forbidden", "message": "Another site's page may not do that."}, 403)
            await refusal(scope, receive, send_with_headers)
        else:
            await self.app(scope, receive, send_with_headers)

    def _warn_once(self) -> None:
        """The page itself can only say that it has no connection, and it tries again for ever."""
        if not self._has_warned:
            self._has_warned = True
            logger.warning(REFUSED_A_PAGE)


@lru_cache(maxsize=32)
def _headers(hosts: tuple[str, ...], framed: bool) -> list[tuple[bytes, bytes]]:
    # Older Safari does not count a page's own socket as 'self'.
    plain_hosts = filter(PLAIN_HOST.fullmatch, dict.fromkeys(hosts))
    policy = POLICY.format(socket="".join(f" ws://{host} wss://{host}" for host in plain_hosts))
    if framed:
        return Headers(HEADERS | {"Content-Security-Policy": policy}).raw
    unframed = {"Content-Security-Policy": f"{policy}; frame-ancestors 'none'", "X-Frame-Options": "DENY"}
    return Headers(HEADERS | unframed).raw


def _host_of(url: str) -> str:
    """As a browser gives it, with no port where that is the scheme's own."""
    scheme, _, host = url.rstrip("/").partition("://")
    return host.removesuffix(":443" if scheme == "https" else ":80")


def _from_another_site(request: Headers, hosts: tuple[str, ...]) -> bool:
    """Browsers say where a page came from, and pages cannot forge that or X-Forwarded-Host. Bots send no Origin."""
    try:
        origin = urlsplit(request["origin"]).netloc.lower() if "origin" in request else None
    except ValueError:
        return True
    return origin is not None and not any(origin == host.lower() for host in hosts if host)
