"""Reflex reads its configuration from the working directory only, so the server loads the app from this folder."""

from healthweb.site.config import config

__all__ = ["config"]
