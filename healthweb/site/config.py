"""Reflex's configuration, for the build and the server alike."""

import os

import reflex as rx

from healthweb.site.floor import FloorPlugin
from healthweb.site.libraries import LibrariesPlugin
from healthweb.site.origin import BACKEND_HOST, SameOriginPlugin
from healthweb.site.page_styles import PageStylesPlugin

os.environ.setdefault("REFLEX_USE_NPM", "1")
os.environ.setdefault("REFLEX_CHECK_LATEST_VERSION", "false")
# With Reflex's own heartbeat, a phone that silently drops off the Wi-Fi looks connected for minutes.
os.environ.setdefault("REFLEX_SOCKET_INTERVAL", "3")
os.environ.setdefault("REFLEX_SOCKET_TIMEOUT", "5")

config = rx.Config(
    app_name="healthweb",
    app_module_import="healthweb.cli.development",
    backend_host=BACKEND_HOST,
    telemetry_enabled=False,
    show_built_with_reflex=False,
    cors_allowed_origins=[],
    state_manager_mode=rx.constants.StateManagerMode.MEMORY,
    frontend_compression_formats=["brotli", "gzip"],
    plugins=[SameOriginPlugin(), FloorPlugin(), PageStylesPlugin(), LibrariesPlugin()],
    disable_plugins=[rx.plugins.SitemapPlugin],
)
