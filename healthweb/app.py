"""Wires the store, the service, the API and the pages together."""

import logging

from sqlalchemy import Engine
from starlette.types import ASGIApp, Receive, Scope, Send

from healthweb import network
from healthweb.api.application import make_api
from healthweb.api.security_headers import SecurityHeaders
from healthweb.reflex_internals import plain_app
from healthweb.service.campaign_service import CampaignService
from healthweb.service.ticker import Ticker
from healthweb.service.upkeep import Caretaker, keep_backups
from healthweb.settings import Settings
from healthweb.store.database import sqlite_file
from healthweb.ui import pages
from healthweb.ui.live.event_filter import EventFilter
from healthweb.ui.live.hub import Hub
from healthweb.ui.live.socket_middleware import SocketMiddleware
from healthweb.ui.pages.mishaps import broken
from healthweb.ui.states.guard import ALLOWED

logger = logging.getLogger(__name__)


def _log_failure(exception: Exception) -> None:
    logger.error("A page's request failed", exc_info=exception)


def _is_worth_telling(record: logging.LogRecord) -> bool:
    """After an upgrade Reflex warns of each page that was left open, though each reloads by itself."""
    return not str(record.msg).startswith(("Frontend state schema", "Frontend version"))


app = plain_app(
    broken(),
    stylesheets=pages.STYLES,
    head_components=pages.head(),
    reset_style=False,
    backend_exception_handler=_log_failure,
)
pages.add_pages(app)


def bootstrap(site: ASGIApp, settings: Settings, engine: Engine) -> ASGIApp:
    """The whole product, built round `site`, which is Reflex's own ASGI app. Call it once, before serving."""
    logging.getLogger("reflex.app").addFilter(_is_worth_telling)
    service = CampaignService(engine, rate_limits=not settings.no_rate_limits, creator_key=settings.creator_key)
    hub = Hub(service, lambda: network.origins(settings))
    app.register_lifespan_task(Ticker(service, lambda: hub.channels).run)
    if file := sqlite_file(settings):
        app.register_lifespan_task(keep_backups, engine=engine, database=file)
        app.register_lifespan_task(Caretaker(engine).run)
    api, site = make_api(service), SocketMiddleware(site, app, hub, EventFilter(ALLOWED))

    async def either(scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["type"] == "http" and scope["path"].startswith("/api/")
        await (api if is_api else site)(scope, receive, send)

    return SecurityHeaders(either, settings.public_url)
