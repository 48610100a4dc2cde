"""Building and serving the front end: everything that leans on how Reflex does those."""

from healthweb.site.stamp import build_id

__all__ = ["build_id"]
