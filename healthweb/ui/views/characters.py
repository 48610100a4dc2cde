"""One character, as one viewer sees them."""

from healthweb.campaign import views
from healthweb.campaign.access import Viewer
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Campaign
from healthweb.ui.views.values import CharacterView


def character_view(campaign: Campaign, viewer: Viewer, character_id: str) -> CharacterView | None:
    character = campaign.characters.get(character_id)
    seen = views.character_view(campaign, viewer, character) if character else None
    if not character or not seen:
        return None
    look, rules = Draft(campaign).look(character_id), character.rules
    if viewer.is_gm:
        seen |= {"coming": rules.coming(look), "filters": rules.filters(look), "shown_as": character.shown_as}
    seen["word"] = rules.word(look)
    return CharacterView(**seen)
