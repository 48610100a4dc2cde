"""`python run.py [options]` serves Healthweb, and `python run.py test [pytest options]` tests it."""

import importlib.util
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PRIVATE = ROOT / ".uv"
# tests/conftest.py makes the groups, and needs their order kept.
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadgroup", "--no-loadscope-reorder"]


def find_uv() -> "str | None":
    return shutil.which("uv") or shutil.which("uv", path=str(PRIVATE / "bin"))


def install_uv() -> str:
    print(f"Installing uv, which sets up everything else, in {PRIVATE}", flush=True)
    python = sys.executable
    if not importlib.util.find_spec("pip") and subprocess.call([python, "-m", "venv", PRIVATE / "pip"]) == 0:
        python = PRIVATE / "pip" / ("Scripts" if os.name == "nt" else "bin") / "python"
    subprocess.call([python, "-m", "pip", "install", "--quiet", "--upgrade", "--target", PRIVATE, "uv"])
    return find_uv() or sys.exit("Could not install uv: get it from https://docs.astral.sh/uv/ and try again.")


def needed_to_serve(options: "list[str]") -> "list[str]":
    """uv's options for leaving out the tests' tools, and PostgreSQL's driver unless a database URL asks for it."""
    needed = ["--no-default-groups", "--group", "build"]
    if any(re.search(r"postgres[\w+]*://", text) for text in [*options, os.environ.get("HEALTHWEB_DATABASE_URL", "")]):
        needed += ["--extra", "postgres"]
    return needed


if __name__ == "__main__":
    uv, options = find_uv() or install_uv(), sys.argv[1:]
    # If uv cannot see this Python, it downloads another.
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
    if sysconfig.get_platform() == "win-arm64":  # Reflex needs granian, which has no wheel there; Windows can run x64
        os.environ.setdefault("UV_PYTHON", "cpython-3.14-windows-x86_64-none")
    if options[:1] == ["test"]:
        command = [uv, "run", "--directory", str(ROOT), "pytest", *IN_PARALLEL, *options[1:]]
    else:
        command = [uv, "run", "--project", str(ROOT), *needed_to_serve(options), "healthweb", *options]
    if os.name != "nt":
        os.execv(uv, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows sends Ctrl-C to the child too: wait for it to finish
    sys.exit(subprocess.call(command))
