"""Wires the pages and the API together."""

import reflex as rx
from fastapi import FastAPI
from starlette.types import ASGIApp

from healthweb.settings import Settings
from healthweb.site import build_id
from healthweb.site.plain import plain_app

app = plain_app()
for route in ("/", "/gm/[code]", "/screen/[code]", "/play/[code]", "/overlay/[code]"):
    app.add_page(rx.el.h1("Healthweb", data_build=build_id(), data_live=rx.State.is_hydrated), route=route)


def assemble(settings: Settings) -> tuple[ASGIApp, str]:
    """The ASGI app, and the path that the browser should open."""
    app.api_transformer = api = FastAPI()
    api.add_api_route("/api/health", lambda: {"status": "ok"})
    return app(), "/"
