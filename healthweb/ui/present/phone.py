"""The phone's model: in the lobby, and once it has a seat."""

from dataclasses import replace

from healthweb.engine.direction import isolated, isolated_within
from healthweb.ui.models.cards import Card
from healthweb.ui.models.forms import Option, Panel
from healthweb.ui.models.log import Logged
from healthweb.ui.models.seats import Me, Seat, Waiting
from healthweb.ui.page_models.phone import LobbyOwn, LobbyShared, OwnFight, SeatedOwn, SeatedShared
from healthweb.ui.present import cards, challenges, leading, requests, sheets
from healthweb.ui.present.caching import once_each
from healthweb.ui.present.log import logged
from healthweb.ui.present.panel import panel, traits
from healthweb.ui.present.sides import sides
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View


def lobby_shared(view: View) -> LobbyShared:
    by_name = sorted(view.seats, key=lambda seat: seat.name.casefold())
    seats = {seat.character: Seat(seat.character, seat.name, seat.taken) for seat in by_name}
    return LobbyShared(head=cards.head(view), joining=view.joining, seat_order=list(seats), seats=seats)


def lobby_own(view: View, state: TabState, key_digest: str) -> LobbyOwn:
    if asked := view.seat_request(key_digest):
        seat = next((seat for seat in view.seats if seat.character == asked.character), None)
        name, free = (isolated(seat.name), not seat.taken) if seat else ("", False)
        return LobbyOwn(asking=Waiting(name, asked.number, free))
    sheet = sheets.new_sheet(view.rules, by_gm=False) if state.dialog == "create" else None
    return LobbyOwn(lost_key=bool(key_digest), sheet=sheet)


def party(view: View) -> SeatedShared:
    """Of a crowd, a phone gets only each one's name and level."""
    if view.is_private:
        shown = view.cached(_names)
    else:
        shown = view.each(_brief_card if len(view.characters) > cards.PAGE_OF_CARDS else cards.card)
    return SeatedShared(
        head=view.cached(cards.head),
        cards=shown,
        initiative=view.cached(_initiative),
        private=view.is_private,
        **vars(view.cached(sides)),
    )


def _names(view: View) -> dict[str, Card]:
    return {key: Card("", name=name) for key, name in view.names.items()}


def _own_fight(view: View) -> OwnFight | None:
    encounter = view.encounter if view.is_private else None
    return encounter and OwnFight(cards.head(view), list(encounter.order), dict(encounter.initiative))


def _initiative(view: View) -> dict[str, int]:
    encounter = view.encounter
    return dict(encounter.initiative) if encounter else {}


@once_each
def _brief_card(character: CharacterView) -> Card:
    """Its id is in its key."""
    card = cards.card(character)
    return Card(card.level, name=card.name, status=card.status, tone=card.tone)


def seated_own(view: View, state: TabState) -> SeatedOwn:
    me, (entries, news) = view.cached(_me), view.cached(_story)
    shown = view.cached(_panel, state, me.pressing if me else None)
    return SeatedOwn(
        me=me,
        panel=shown,
        fight=view.cached(_own_fight),
        log=list(entries),
        entries=entries,
        asks=view.cached(requests.for_phone, state, news),
        challenges=view.cached(challenges.for_phone, state),
    )


def _story(view: View) -> tuple[dict[int, Logged], str]:
    entries = view.own_entries()
    return {entry.id: logged(entry) for entry in entries}, requests.news_in(entries)


def _panel(view: View, state: TabState, pressed: Option | None) -> Panel | None:
    shown, character = panel(view, state, state.dialog == "act"), view.character(view.own_id)
    return leading.for_the_thumb(shown, character, pressed) if shown and character else None


def _me(view: View) -> Me | None:
    character = view.character(view.own_id)
    if character is None:
        return None
    advice = view.advice(character)
    conditions = [replace(held, ends=held.ends.replace(" their turn", " your turn")) for held in character.conditions]
    card = cards.card_with_ladder(replace(character, conditions=conditions) if conditions else character)
    return Me(
        card=card,
        advice=[
            replace(said, heading=isolated_within(said.heading), text=isolated_within(said.text)) for said in advice
        ],
        sheet=traits(character),
        notes=character.notes,
        hidden=view.is_hidden and not character.off_stage,
        turn=leading.turn(view, character),
        pressing=leading.pressing(view, character, card, advice),
    )
