"""What a game's own folder says about it for the tests."""

import importlib
import pkgutil
import tomllib
from pathlib import Path

from healthweb import rules


def folder(game):
    packages = (found.name for found in pkgutil.iter_modules(rules.__path__) if found.ispkg)
    modules = (importlib.import_module(f"{rules.__name__}.{package}") for package in packages)
    return next(Path(module.__file__).parent for module in modules if module.RULES.name == game)


def who_may(game):
    """By action: `who` may take it, and `fields` to try it with."""
    return tomllib.loads((folder(game) / "who_may.toml").read_text(encoding="utf-8"))


def api_page(game):
    """Its actions and facts, for a game that docs/api.md does not list."""
    page = folder(game) / "api.md"
    return page.read_text(encoding="utf-8") if page.exists() else ""
