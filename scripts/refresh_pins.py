"""Pins every library in pyproject.toml. Options go to `uv export`: `--upgrade`, or `--upgrade-package NAME`.

uv.lock would do this job, but it names the registry that it was made from, and so cannot be shared.
"""

import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
HEADING = "\nconstraint-dependencies = ["
EXPORT = "uv export --quiet --all-extras --all-groups --no-hashes --no-annotate --no-header --no-emit-project"


def refresh(options: list[str]) -> None:
    pinned = PROJECT.read_text(encoding="utf-8")
    unpinned = pinned.partition(HEADING)[0]
    PROJECT.write_text(unpinned, encoding="utf-8", newline="\n")
    try:
        exported = subprocess.check_output([*EXPORT.split(), *options], cwd=PROJECT.parent, text=True)
        pins = "".join(f'    "{requirement}",\n' for requirement in exported.splitlines())
        pinned = f"{unpinned}{HEADING}\n{pins}]\n"
    finally:
        PROJECT.write_text(pinned, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    refresh(sys.argv[1:])
