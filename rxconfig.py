"""Where the build looks for Reflex's configuration."""

import sys

from healthweb.site.config import config

__all__ = ["config"]

if sys.argv[1:2] == ["run"]:
    sys.exit("Start Healthweb with `python run.py`: `reflex run` would serve its pages with no campaigns behind them.")
