"""Where `reflex run` and the build look for Reflex's configuration."""

from healthweb.site.config import config

__all__ = ["config"]
