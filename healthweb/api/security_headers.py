"""Middleware for pages, socket and API alike: adds security headers, and refuses requests from other sites' pages."""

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
FRAMED = ("/overlay/", "/screen/")
"""Public pages that a stream's layout or a virtual tabletop may embed."""


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = Headers(scope=scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                framed = scope["path"].startswith(FRAMED)
                message["headers"] = [*message.get("headers", ()), *_headers(request.get("host", ""), framed)]
                if scope["path"].startswith("/api/"):
                    MutableHeaders(scope=message).setdefault("Cache-Control", "no-store")
            await send(message)

        if scope["type"] == "websocket" and _from_another_site(request):
            await send({"type": "websocket.close", "code": 1008})
        elif scope["type"] == "websocket":
            await self.app(scope, receive, send)
        elif scope.get("method") == "POST" and "authorization" not in request and _from_another_site(request):
            refusal = JSONResponse({"error": "forbidden", "message": "Another site's page may not do that."}, 403)
            await refusal(scope, receive, send_with_headers)
        else:
            await self.app(scope, receive, send_with_headers)


@lru_cache(maxsize=32)
def _headers(host: str, framed: bool) -> list[tuple[bytes, bytes]]:
    # Older Safari does not count a page's own socket as 'self'.
    plain_host = host.isascii() and host.replace(".", "").replace(":", "").replace("-", "").isalnum()
    policy = POLICY.format(socket=f" ws://{host} wss://{host}" if plain_host else "")
    if framed:
        return Headers(HEADERS | {"Content-Security-Policy": policy}).raw
    unframed = {"Content-Security-Policy": f"{policy}; frame-ancestors 'none'", "X-Frame-Options": "DENY"}
    return Headers(HEADERS | unframed).raw


def _from_another_site(request: Headers) -> bool:
    """Browsers say where a page came from, and pages cannot forge that or X-Forwarded-Host. Bots send no Origin."""
    try:
        origin = urlsplit(request["origin"]).netloc.lower() if "origin" in request else None
    except ValueError:
        return True
    return origin not in (None, request.get("host", "?").lower(), request.get("x-forwarded-host", "?").lower())
