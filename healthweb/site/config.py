"""Reflex's configuration, for the build and the server alike."""

import os
from typing import Any

import reflex as rx

from healthweb.site.floor import FloorPlugin

os.environ.setdefault("REFLEX_USE_NPM", "1")
os.environ.setdefault("REFLEX_CHECK_LATEST_VERSION", "false")
# With Reflex's own heartbeat, a phone that silently drops off the Wi-Fi looks connected for minutes.
os.environ.setdefault("REFLEX_SOCKET_INTERVAL", "3")
os.environ.setdefault("REFLEX_SOCKET_TIMEOUT", "5")

BAKED_ENDPOINT = "const endpoint = new URL(url_str);"
PAGE_ENDPOINT = """const endpoint = new URL(url_str); // same origin
  if (import.meta.env.PROD && typeof window !== "undefined") {
    const scheme = endpoint.protocol.startsWith("ws") ? "ws" : "http";
    const tls = window.location.protocol === "https:" ? "s" : "";
    return new URL(`${scheme}${tls}://${window.location.host}${endpoint.pathname}`);
  }"""


def use_page_origin(script: str) -> str:
    if PAGE_ENDPOINT in script:
        return script
    if script.count(BAKED_ENDPOINT) != 1:
        raise RuntimeError("Reflex's getBackendURL has changed: update SameOriginPlugin.")
    return script.replace(BAKED_ENDPOINT, PAGE_ENDPOINT)


class SameOriginPlugin(rx.plugins.Plugin):
    """Points the socket at wherever the page came from, so one build serves any port, host name or TLS proxy."""

    def pre_compile(self, **context: Any) -> None:
        context["add_modify_task"]("utils/state.js", use_page_origin)


config = rx.Config(
    app_name="healthweb",
    app_module_import="healthweb.app",
    telemetry_enabled=False,
    show_built_with_reflex=False,
    cors_allowed_origins=[],
    state_manager_mode=rx.constants.StateManagerMode.MEMORY,
    frontend_compression_formats=["brotli", "gzip"],
    plugins=[SameOriginPlugin(), FloorPlugin()],
    disable_plugins=[rx.plugins.SitemapPlugin],
)
