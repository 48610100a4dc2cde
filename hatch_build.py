"""The build backend: hatchling, which here builds the front end into the wheel, so that it runs with no Node."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.build import *  # noqa: F403  # pyright: ignore[reportWildcardImportFromLibrary]
from hatchling.builders.constants import EDITABLES_REQUIREMENT
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def get_requires_for_build_editable(config_settings: dict[str, Any] | None = None) -> list[str]:
    """A clone builds its pages when it starts, so installing it needs no second, unpinned copy of every library."""
    return [EDITABLES_REQUIREMENT]


class FrontEndHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # a clone builds when it starts
        sys.path.insert(0, self.root)
        from healthweb.site.build import build
        from healthweb.site.paths import ROOT, WEB

        self.scratch = tempfile.TemporaryDirectory(prefix="healthweb-", ignore_cleanup_errors=True)
        built = build(Path(self.scratch.name))
        build_data["force_include"][str(built)] = WEB.relative_to(ROOT).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self.scratch.cleanup()
