"""Makes Reflex serve the built front end from its own ASGI app, with no compiler and no Node."""

import contextlib
import mimetypes
import os
import re
from collections.abc import Iterator
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from healthweb.reflex_internals import SERVE_WITHOUT_COMPILING
from healthweb.site.paths import SITE, WEB

HASHED_ASSET = re.compile(r"/assets/[^/]+-[\w-]{8}\.\w+")


@contextlib.contextmanager
def built_front_end(data: Path) -> Iterator[None]:
    """Import and call the Reflex app inside this. Whatever Reflex may want to write is sent to `data`."""
    os.environ.update(
        {
            "REFLEX_ENV_MODE": "prod",
            "REFLEX_WEB_WORKDIR": str(WEB),
            "REFLEX_DIR": str(data / "reflex"),
            "REFLEX_STATES_WORKDIR": str(data / "reflex" / "states"),
            "REFLEX_UPLOADED_FILES_DIR": str(data / "reflex" / "uploads"),
            **SERVE_WITHOUT_COMPILING,
        }
    )
    # Windows takes these from its registry, where they can be wrong, and then browsers refuse the scripts.
    for ending, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, ending)
    with contextlib.chdir(SITE):
        yield


class CacheHeaders:
    """Lets browsers keep hashed assets for good, and makes them check everything else, pages above all."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                lasting = message["status"] in (200, 304) and HASHED_ASSET.fullmatch(scope["path"])
                message.setdefault("headers", [])
                MutableHeaders(scope=message).setdefault(
                    "Cache-Control", "public, max-age=31536000, immutable" if lasting else "no-cache"
                )
            await send(message)

        await self.app(scope, receive, send_with_policy if scope["type"] == "http" else send)
