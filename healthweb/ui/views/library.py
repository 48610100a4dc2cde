"""The library's values, and what a game declares about attacks, for presenters. None of it reads a campaign."""

from healthweb.campaign.cast import MOST_ATTACKS, harming_actions
from healthweb.campaign.state import Foe, FoeGroup, Prepared

__all__ = ["MOST_ATTACKS", "Foe", "FoeGroup", "Prepared", "harming_actions"]
