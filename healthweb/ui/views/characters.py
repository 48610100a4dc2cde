"""One character, as one viewer sees them."""

from typing import Any

from healthweb.campaign import views
from healthweb.campaign.access import Viewer
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Campaign
from healthweb.engine.direction import isolated
from healthweb.engine.words import count
from healthweb.ui.views.values import CharacterView, ConditionView


def character_view(
    campaign: Campaign, viewer: Viewer, character_id: str, like: CharacterView | None = None
) -> CharacterView | None:
    """`like` is the same character at the same moment, as someone else sees them."""
    character = campaign.characters.get(character_id)
    seen = views.character_view(campaign, viewer, character, like and like.facts) if character else None
    if not character or not seen:
        return None
    if "system" in seen:
        seen["game"] = character.rules
    if "side" not in seen:
        return CharacterView(**seen)
    rules = character.rules
    if viewer.is_gm:
        look = Draft(campaign).still(character_id)
        coming = () if character.off_stage else rules.coming(look)
        seen |= {"coming": coming, "filters": rules.filters(look), "shown_as": character.shown_as}
    seen["word"] = (like and like.word) or Draft(campaign).word(character_id)
    if facts := seen.get("facts"):
        seen["face"] = (like and like.face) or rules.face(facts)
    seen["conditions"] = [_condition(campaign, viewer, character_id, **held) for held in seen.get("conditions", ())]
    return CharacterView(**seen)


def _condition(campaign: Campaign, viewer: Viewer, bearer: str, until: Any, **held: Any) -> ConditionView:
    if not isinstance(until, dict):
        return ConditionView(**held, ends="this scene") if until == "scene" else ConditionView(**held, at=until)
    ((form, given),) = until.items()
    if form == "rounds":
        return ConditionView(**held, ends=count(given, "round"), by_turn=True)
    whose = "their" if given == bearer else f"{isolated(viewer.name_of(campaign.characters[given]))}'s"
    return ConditionView(**held, ends=f"{form.removeprefix('turn_')} of {whose} turn", by_turn=True)
