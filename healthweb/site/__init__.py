"""Building and serving the front end."""

from healthweb.site.stamp import build_id

__all__ = ["build_id"]
