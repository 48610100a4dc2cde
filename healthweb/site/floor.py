"""Builds the pages for the oldest browsers that they promise to work in."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

import reflex as rx

TARGETS = json.dumps(["chrome79", "safari15", "ios15", "firefox91"])
PACKAGES = ("acorn", "core-js-bundle", "css-has-pseudo", "dialog-polyfill")
LOWER = Path(__file__).with_name("lower.mjs")


def _set_line(config: str, opening: str, name: str, value: str) -> str:
    """`config` with `name: value` as the first line after `opening`, whether or not an earlier build put it there."""
    changed, places = re.subn(
        rf"(?m)^{re.escape(opening)}\n(?: +{name}: .*\n)?", f"{opening}\n    {name}: {value},\n", config
    )
    if places != 1:
        raise RuntimeError(f"Reflex's configuration no longer has one `{opening.strip()}`: update FloorPlugin.")
    return changed


class FloorPlugin(rx.plugins.Plugin):
    """Lowers syntax and styles, and ships the polyfills that `browser.js` loads where they are needed."""

    def get_frontend_development_dependencies(self, **context: Any) -> tuple[str, ...]:
        return PACKAGES

    def pre_compile(self, **context: Any) -> None:
        modify = context["add_modify_task"]
        modify("vite.config.js", lambda config: _set_line(config, "  build: {", "target", TARGETS))
        modify("postcss.config.js", _with_has_polyfill)

    def post_build(self, **context: Any) -> None:
        site: Path = context["static_dir"].resolve()
        script = LOWER.read_text(encoding="utf-8")
        # From the standard input, so that its imports are found among the build's packages.
        command = ["node", "--input-type=module", "-", str(site), TARGETS]
        subprocess.run(command, input=script, encoding="utf-8", cwd=site.parent.parent, check=True)


def _with_has_polyfill(config: str) -> str:
    """After the imports are inlined, so that it sees every rule."""
    return _set_line(config, '    "postcss-import": {},', '"css-has-pseudo"', "{}")
