"""The phone's model: in the lobby, and once it has a seat."""

from dataclasses import replace

from healthweb.engine.direction import isolated, isolated_within
from healthweb.ui.models.cards import Card
from healthweb.ui.models.seats import Me, Seat, Waiting
from healthweb.ui.page_models.base import Party
from healthweb.ui.page_models.phone import LobbyOwn, LobbyShared, SeatedOwn
from healthweb.ui.present import cards, sheets
from healthweb.ui.present.caching import once_each
from healthweb.ui.present.log import logged
from healthweb.ui.present.panel import panel, traits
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


def party(view: View) -> Party:
    """Of a crowd, a phone gets only each one's name and level."""
    characters = view.characters
    draw = _brief_card if len(characters) > cards.PAGE_OF_CARDS else cards.card
    shown = {key: draw(character) for key, character in characters.items()}
    return Party(head=view.cached(cards.head), order=view.cached(cards.listing), cards=shown)


@once_each
def _brief_card(character: CharacterView) -> Card:
    card = cards.card(character)
    return Card(card.level, id=card.id, name=card.name, status=card.status, tone=card.tone)


def seated_own(view: View, state: TabState) -> SeatedOwn:
    return SeatedOwn(me=view.cached(_me), panel=view.cached(panel, state, state.dialog == "act"))


def _me(view: View) -> Me | None:
    character, encounter = view.character(view.own_id), view.encounter
    if character is None:
        return None
    card = cards.card_with_ladder(character)
    return Me(
        card=card,
        advice=[
            replace(said, heading=isolated_within(said.heading), text=isolated_within(said.text))
            for said in view.advice(character)
        ],
        sheet=traits(character),
        notes=character.notes,
        log=list(map(logged, view.own_entries())),
        my_turn=bool(encounter and encounter.turn == character.id and card.tone != "dead"),
        hidden=view.is_hidden,
    )
