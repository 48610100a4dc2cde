"""Puts the libraries, which every page needs, in one script of their own."""

from typing import Any

import reflex as rx

from healthweb.reflex_internals import add_vite_chunk

CHUNK = '{ test: /node_modules.(?!@react-router.dev)/, name: "libraries" }'


class LibrariesPlugin(rx.plugins.Plugin):
    """Reflex's client calls `eval`, so no name is shortened in a file that it shares. One file packs better, too."""

    def pre_compile(self, **context: Any) -> None:
        context["add_modify_task"]("vite.config.js", lambda config: add_vite_chunk(config, CHUNK))
