"""Builds the pages for the oldest browsers that they promise to work in."""

import json
import subprocess
from pathlib import Path
from typing import Any

import reflex as rx

from healthweb.reflex_internals import add_postcss_plugin, set_vite_option

TARGETS = json.dumps(["chrome79", "safari15", "ios15", "firefox91"])
PACKAGES = ("acorn", "core-js-bundle", "css-has-pseudo", "dialog-polyfill")
LOWER = Path(__file__).with_name("lower.mjs")


class FloorPlugin(rx.plugins.Plugin):
    """Lowers syntax and styles, and ships the polyfills that `browser.js` loads where they are needed."""

    def get_frontend_development_dependencies(self, **context: Any) -> tuple[str, ...]:
        return PACKAGES

    def pre_compile(self, **context: Any) -> None:
        modify = context["add_modify_task"]
        modify("vite.config.js", lambda config: set_vite_option(config, "build", "target", TARGETS))
        modify("postcss.config.js", lambda config: add_postcss_plugin(config, "css-has-pseudo"))

    def post_build(self, **context: Any) -> None:
        site: Path = context["static_dir"].resolve()
        script = LOWER.read_text(encoding="utf-8")
        # From the standard input, so that its imports are found among the build's packages.
        command = ["node", "--input-type=module", "-", str(site), TARGETS]
        subprocess.run(command, input=script, encoding="utf-8", cwd=site.parent.parent, check=True)
