"""Tells one build of the front end from another."""

import hashlib
import os
from importlib.metadata import version
from pathlib import Path

from healthweb.site.paths import WEB

STAMP_FILE = "stamp"
STAMP_VARIABLE = "_HEALTHWEB_BUILDING"
SOURCES = (
    "assets/**/*",
    "healthweb/app.py",
    "healthweb/campaign/**/*",
    "healthweb/data_games/**/*",
    "healthweb/engine/**/*",
    "healthweb/reflex_internals.py",
    "healthweb/rules/**/*",
    "healthweb/site/*.mjs",
    "healthweb/site/*.py",
    "healthweb/ui/**/*",
    "reflex.lock/*",
)


def fingerprint(root: Path) -> str:
    """A digest of everything under `root` that can change the front end."""
    digest = hashlib.sha256(version("reflex").encode())
    names = {path.relative_to(root).as_posix() for pattern in SOURCES for path in root.glob(pattern) if path.is_file()}
    for name in sorted(name for name in names if "__pycache__" not in name):
        digest.update(name.encode() + hashlib.sha256((root / name).read_bytes()).digest())
    return digest.hexdigest()[:12]


def built_stamp() -> str:
    try:
        return (WEB / STAMP_FILE).read_text(encoding="ascii")
    except FileNotFoundError:
        return "unbuilt"


def build_id() -> str:
    """The stamp of the front end: of the one being compiled during a build, else of the one being served."""
    developing = os.environ.get("REFLEX_ENV_MODE") in ("dev", "preview")  # `reflex run` keeps its own pages current
    return os.environ.get(STAMP_VARIABLE) or ("development" if developing else built_stamp())
