"""What one page alone is shown: its own form, its open dialog, and a player's own character."""

from collections.abc import Collection
from typing import Any

from healthweb.campaign import views
from healthweb.campaign.access import GM
from healthweb.campaign.draft import Draft
from healthweb.campaign.state import Campaign
from healthweb.engine.direction import isolated, isolated_within
from healthweb.engine.words import folded
from healthweb.rules import rule_set, rule_sets
from healthweb.service.seats import request_number
from healthweb.store.saved import Saved
from healthweb.ui.live.feeds import ConsoleFeed
from healthweb.ui.live.tab import Tab
from healthweb.ui.models import Item, Me
from healthweb.ui.present import cards, log, sharing, sheets
from healthweb.ui.present.forms import previewed
from healthweb.ui.present.panel import panel, targets, traits
from healthweb.ui.present.passing import time_form


def console(tab: Tab, saved: Saved, feed: ConsoleFeed, origins: list[str], online: Collection[str]) -> dict[str, Any]:
    campaign, choices = saved.campaign, tab.choices
    shown: dict[str, Any] = {
        "panel": panel(campaign, GM, choices, with_form=choices.dialog != "time"),
        "found": _found(tab, saved, feed),
        "online": len(online),
    }
    match choices.dialog:
        case "add":
            game = choices.game if choices.game in rule_sets() else campaign.settings.system
            shown["sheet"] = sheets.new_sheet(
                rule_set(game), by_gm=True, mid_encounter=bool(campaign.settings.encounter)
            )
        case "edit" if chosen := targets(campaign, GM, choices):
            shown["sheet"] = tab.sent.get("sheet") or sheets.character_sheet(chosen[0])
            shown["sheet_portrait"] = chosen[0].portrait
        case "settings":
            shown["sheet"] = tab.sent.get("sheet") or sheets.settings_sheet(campaign)
        case "time":
            shown["time"] = previewed(campaign, GM, time_form(campaign, choices))
        case "order":
            present = {one.id: Item(one.id, one.name) for one in campaign.present}
            shown["inside"] = [present.pop(key) for key in choices.order if key in present]
            shown["outside"] = list(present.values())
        case "share":
            shown["share"] = sharing.share(saved, origins, online)
            shown["handover"] = (
                sharing.handover(saved, origins[0], tab.issued) if tab.issued else tab.sent.get("handover")
            )
        case "history":
            entries = (saved.recent.get(number, entry) for number, entry in tab.entries.items())
            shown["history"] = [item for entry in entries if (item := log.logged(campaign, GM, entry))]
    return shown


def _found(tab: Tab, saved: Saved, feed: ConsoleFeed) -> list[str] | None:
    """The roster under a search or a filter; None for all of it."""
    wanted, heading = folded(tab.choices.search), tab.choices.filter
    if not wanted and not heading:
        return None
    named = {key for name, key in saved.campaign.names.items() if wanted in name}
    matching = named & feed.filters.get(heading, set()) if heading else named
    return [key for key in feed.shown["order"] if key in matching]


def seated(tab: Tab, saved: Saved) -> dict[str, Any]:
    tab.me = tab.me or _me(tab, saved.campaign)
    return {
        "me": tab.me,
        "panel": panel(saved.campaign, tab.viewer, tab.choices, with_form=tab.choices.dialog == "act"),
    }


def _me(tab: Tab, campaign: Campaign) -> Me | None:
    viewer = tab.viewer
    character = campaign.characters[viewer.character or ""]
    card = cards.card(campaign, viewer, character, ladder=True)
    advice = character.rules.advice(Draft(campaign, viewer).look(character.id))
    encounter = views.encounter_view(campaign, viewer)
    return card and Me(
        card=card,
        advice=[
            Item(one.heading, isolated_within(one.heading), isolated_within(one.text), one.at, one.danger)
            for one in advice
        ],
        sheet=traits(character),
        notes=character.notes,
        log=log.own_log(campaign, viewer, reversed(tab.entries.values())),
        my_turn=bool(encounter and encounter["turn"] == character.id and card.tone != "dead"),
    )


def unseated(tab: Tab, saved: Saved) -> dict[str, Any]:
    if tab.mode == "waiting":
        character = saved.campaign.characters[saved.keys[tab.caller.digest].character or ""]
        name = isolated(character.name) if tab.viewer.sight(character) else "your character"
        return {"asking": Item("", name, request_number(tab.caller.digest))}
    making = tab.choices.dialog == "create"
    return {
        "lost_key": tab.caller.key is not None or None,
        "sheet": sheets.new_sheet(rule_set(saved.campaign.settings.system), by_gm=False) if making else None,
    }


def watching(saved: Saved, origin: str) -> dict[str, Any]:
    if saved.campaign.settings.joining == "closed":
        return {"join": None}
    return {"join": Item(sharing.join_qr(sharing.link(origin, "play", saved.code)), origin.partition("//")[2])}
