"""Cards, and the line above them. Both are made from a viewer's view, so they can show nothing that it lacks."""

import unicodedata
from dataclasses import replace

from healthweb.campaign import views
from healthweb.campaign.access import Viewer
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Campaign, Character
from healthweb.engine.card import Chip, Face, Gauge
from healthweb.engine.direction import isolated, isolated_within
from healthweb.store.saved import Saved
from healthweb.ui.models import Card, Head, Outcome

BADGES = {"vague": "Shown as a word", "hidden": "Hidden"}


def card(campaign: Campaign, viewer: Viewer, character: Character, *, ladder: bool = False) -> Card | None:
    view = views.character_view(campaign, viewer, character)
    if view is None:
        return None
    if facts := view.get("facts"):
        face = character.rules.face(facts)
        face.level, face.aside = isolated_within(face.level), isolated_within(face.aside)
        chips = [Chip(isolated(name), kind="condition") for name in facts["conditions"]]
        chips += [replace(chip, text=isolated_within(chip.text)) for chip in face.chips]
        face.chips = sorted(chips, key=lambda chip: not chip.danger)
    else:
        dead = view["word"] == "Dead"
        face = Face(view["word"], tone="dead" if dead else "", moment="dies" if dead else "")
    return Card(
        **vars(face if ladder else replace(face, ladder=[])),
        id=view["id"],
        name=view["name"],
        initials=_initials(view["name"]),
        portrait=view.get("portrait", ""),
        status=facts["status"] if facts else "",
        word=Draft(campaign).word(character.id),
        vague=not facts,
        badge=BADGES.get(view.get("visibility", ""), ""),
    )


def _initials(name: str) -> str:
    words = [
        kept for word in name.split() if (kept := "".join(filter(str.isalnum, unicodedata.normalize("NFC", word))))
    ]
    return "".join(word[0] for word in words[:1] + words[1:][-1:]).upper() or name[0]


def outcome(before: Campaign, after: Campaign, viewer: Viewer, character: str) -> Outcome | None:
    """A card as it would stand, with the marks that would change picked out."""
    was, new = (card(campaign, viewer, campaign.characters[character]) for campaign in (before, after))
    if was is None or new is None:
        return None
    for old, gauge in zip(was.gauges, new.gauges, strict=False):
        gauge.fresh = _fresh(old, gauge)
    return Outcome("" if was.level == new.level else was.level, new)


def _fresh(old: Gauge, new: Gauge) -> str:
    """A mark pushed down the track is not new; a box that was emptied is."""
    return "".join(
        "01"[
            old.marks[place : place + 1] not in (".", "")
            if mark == "."
            else new.marks.count(mark, 0, place + 1) > old.marks.count(mark)
        ]
        for place, mark in enumerate(new.marks)
    )


def listing(campaign: Campaign, viewer: Viewer) -> list[str]:
    """Those whom the viewer sees: in turn order during an encounter, then the rest."""
    encounter = views.encounter_view(campaign, viewer)
    seen = [one.id for one in campaign.present if viewer.sight(one)]
    return list(dict.fromkeys([*encounter["order"], *seen])) if encounter else seen


def head(saved: Saved, viewer: Viewer) -> Head:
    campaign = saved.campaign
    shown = Head(campaign.settings.name, saved.code, title=f"{isolated(campaign.settings.name)} · Healthweb")
    if saved.anchor is None:
        shown.clock = campaign.clock
    else:
        shown.epoch = round(saved.anchor - campaign.clock, 1)
    if encounter := views.encounter_view(campaign, viewer):
        shown.round, shown.turn = encounter["round"], encounter["turn"] or ""
        shown.turn_name = isolated(campaign.name_of(shown.turn)) if shown.turn else ""
        following = views.next_up(campaign, viewer)
        shown.next_name = isolated(campaign.name_of(following)) if following and following != shown.turn else ""
    return shown
