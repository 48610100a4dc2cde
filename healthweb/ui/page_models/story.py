"""The chronicle: the console's tab, and the page that a phone opens."""

from dataclasses import dataclass

from healthweb.ui.models.chronicle import Chronicle
from healthweb.ui.page_models.base import CampaignPage


@dataclass(kw_only=True)
class Chronicled:
    chronicle: Chronicle | None = None
    stamp: str = ""
    """While it differs from the chronicle's own, `chronicle.js` asks for that to be read again."""


@dataclass(kw_only=True)
class StoryModel(CampaignPage, Chronicled):
    pass
