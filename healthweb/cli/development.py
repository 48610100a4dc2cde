"""The app as `reflex run` loads it, afresh after each edit: the whole product, on campaigns of its own."""

import asyncio
import contextlib

import reflex as rx
from sqlalchemy import Engine
from starlette.types import ASGIApp

from healthweb import network
from healthweb.app import app, bootstrap
from healthweb.cli.server import demo_path
from healthweb.cli.storage import held_database
from healthweb.settings import Settings, read_settings
from healthweb.site.paths import ROOT
from healthweb.store import reading
from healthweb.store.database import FILE_NAME, transaction

DATA = ROOT / ".dev-data"
"""Hidden, since Reflex reloads on a change in any other folder."""


def development_settings() -> Settings:
    """Whatever the environment says, half-written code never opens real campaigns."""
    return read_settings(data=DATA, database_url="", port=rx.config.get_config().frontend_port)


def start(site: ASGIApp) -> ASGIApp:
    """Reflex calls this only in the process that serves, so compiling the pages opens no database."""
    settings, held = development_settings(), contextlib.ExitStack()
    engine = held.enter_context(held_database(settings))
    print(f"Campaigns are kept in {DATA / FILE_NAME}", flush=True)
    if _is_empty(engine):
        print(f"A demo to work on: {network.local_origin(settings)}{demo_path(engine)}", flush=True)
    product = bootstrap(site, settings, engine)
    app.register_lifespan_task(_close_at_shutdown, held=held)
    return product


def _is_empty(engine: Engine) -> bool:
    with transaction(engine) as connection:
        return not reading.summaries(connection)


async def _close_at_shutdown(held: contextlib.ExitStack) -> None:
    """Reflex cancels its tasks in order, so this follows those that use the database."""
    with held:
        await asyncio.Event().wait()


app.api_transformer = start
