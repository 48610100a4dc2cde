"""Applying an entry's edits to a campaign, backwards for undo or forwards for redo."""

from healthweb.campaign import edits
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import Change, Entry
from healthweb.campaign.state import Campaign, CatchUp, Character, Settings
from healthweb.campaign.validate_export import check_character, check_others_named, check_settings
from healthweb.engine.errors import Invalid, Refused

DAMAGED = "The record of what that changed is damaged. Correct the sheet by hand instead."


def put_back(campaign: Campaign, entry: Entry, change: Change, *, undoing: bool) -> tuple[Campaign, frozenset[str]]:
    """The campaign, and the characters that changed. It checks the edits, which may come from a restored export."""
    draft, caught_up = Draft(campaign), dict(campaign.caught_up)
    draft.clock += -change.elapsed if undoing else change.elapsed
    draft.prompts = {key: before if undoing else after for key, (before, after) in change.prompts.items()}
    draft.pending = {key: before if undoing else after for key, (before, after) in change.pending.items()}
    try:
        if change.settings:
            settings = campaign.settings.model_dump(mode="json")
            (edits.revert if undoing else edits.apply)(settings, change.settings)
            draft.settings = Settings.model_validate(settings, strict=False)
            check_settings(campaign, draft.settings)
        for key in _concerned(campaign, entry, change):
            character, kept = _character(campaign, draft.settings, key, entry, change, undoing)
            check_character(campaign, character)
            check_others_named(campaign, character)
            draft.put(character)
            caught_up[key] = kept
    except (Invalid, LookupError, TypeError, ValueError):
        raise Refused(DAMAGED) from None
    caught_up = {key: kept for key, kept in caught_up.items() if kept}
    return draft.campaign().but(caught_up=caught_up), frozenset(draft.touched)


def _concerned(campaign: Campaign, entry: Entry, change: Change) -> list[str]:
    """Moving the clock also takes back what anyone has caught up with since."""
    since = [key for key, catch_ups in campaign.caught_up.items() if entry.timed and catch_ups[-1].entry > entry.id]
    return list(dict.fromkeys([*change.characters, *since]))


def _character(
    campaign: Campaign, settings: Settings, key: str, entry: Entry, change: Change, undoing: bool
) -> tuple[Character, tuple[CatchUp, ...]]:
    """The character, and the catch-ups that still apply to them."""
    present, kept = campaign.characters[key], campaign.caught_up.get(key, ())
    fields, own_edits = present.model_dump(mode="json"), change.characters.get(key, ())
    while kept and (own_edits or kept[-1].entry > entry.id):
        edits.revert(fields, kept[-1].edits)
        kept = kept[:-1]
    if own_edits and undoing:
        edits.revert(fields, own_edits)
        kept = change.caught_up.get(key, ())
    elif own_edits:
        for catch_up in change.caught_up.get(key, ()):
            edits.apply(fields, catch_up.edits)
        edits.apply(fields, own_edits)
    fields |= {"id": key, "position": present.position}
    return Character.model_validate(fields, strict=False, context=settings), kept
