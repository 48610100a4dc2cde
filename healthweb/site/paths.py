"""Where the front end comes from and where it goes."""

from pathlib import Path

SITE = Path(__file__).resolve().parent
ROOT = SITE.parent.parent
WEB = SITE / "web"
WORK = ROOT / ".build"


def in_a_clone() -> bool:
    """Whether the front end's sources are at hand, which they are not in an installed wheel."""
    return (ROOT / "hatch_build.py").exists() and (ROOT / "rxconfig.py").exists()
