"""Reflex's configuration, for `reflex run` and the build. The installed server shares it, so it is in the package."""

import os

from healthweb.site.config import config
from healthweb.site.node import node_environment

__all__ = ["config"]

os.environ.update(node_environment())
