"""Keeps pages, socket and API at one origin, as the pages' scripts and the server's checks expect."""

import json
from typing import Any

import reflex as rx

from healthweb import reflex_internals

BACKEND_HOST = "127.0.0.1"


class SameOriginPlugin(rx.plugins.Plugin):
    """One build serves any port, host name or TLS proxy. Under `reflex run`, Vite passes requests to the backend."""

    def pre_compile(self, **context: Any) -> None:
        modify = context["add_modify_task"]
        modify(reflex_internals.CLIENT_SCRIPT, reflex_internals.use_page_origin)
        if port := rx.config.get_config().backend_port:
            backend = {"target": f"http://{BACKEND_HOST}:{port}", "ws": True}
            proxy = json.dumps({"/api/": backend, "/_event": backend})
            modify("vite.config.js", lambda config: reflex_internals.set_vite_option(config, "server", "proxy", proxy))
