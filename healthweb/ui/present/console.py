"""The console's model."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from healthweb.engine.direction import isolated
from healthweb.engine.time import duration
from healthweb.ui.models.cards import Named
from healthweb.ui.models.chronicle import Chronicle
from healthweb.ui.models.log import Question
from healthweb.ui.models.seats import SeatRequest
from healthweb.ui.models.sheets import SheetForm
from healthweb.ui.page_models.base import KEPT
from healthweb.ui.page_models.console import ConsoleOwn, ConsoleShared
from healthweb.ui.present import cards, challenges, fight, requests, sharing, sheets, table
from healthweb.ui.present.coming import coming_up
from healthweb.ui.present.game_choice import game_options
from healthweb.ui.present.log import on_the_console, undoable, with_authors
from healthweb.ui.present.panel import panel, targets
from healthweb.ui.present.prepare import prepare
from healthweb.ui.present.previews import previewed
from healthweb.ui.present.table import found
from healthweb.ui.present.time_form import time_form
from healthweb.ui.present.turn_order import arranged
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import EntryView
from healthweb.ui.views.view import View

REQUESTS = 20
QUESTIONS = 20


@dataclass(frozen=True)
class DialogContent:
    """What a tab's open dialog shows that cannot be made afresh from the campaign. `KEPT` may stand for any of it."""

    sheet: SheetForm | None = None
    """As it was when it opened. A fresh one would make other people's changes look like edits."""
    issued_key: str = ""
    history: Sequence[EntryView] = ()
    chronicle: Chronicle | None = None


def shared(view: View) -> ConsoleShared:
    entries = {entry.id: entry for entry in with_authors(view, on_the_console(view))}
    groups = view.cached(table.groups)
    return ConsoleShared(
        head=view.cached(cards.head),
        order=table.listed_in(groups),
        groups=groups,
        fight=view.cached(fight.fight),
        reminders=view.cached(fight.reminders),
        cards=cards.every_card(view),
        log=list(entries),
        entries=entries,
        moves_left_out=view.has_moves_since(min(entries, default=0)),
        undo=None if view.has_staff else undoable(view.last_undoable()),
        redo=view.can_redo,
        requests=view.cached(_requests),
        coming=coming_up(view),
        questions=view.cached(_questions),
        away=duration(view.seconds_away) if view.seconds_away else "",
        filters=table.filters(view),
        awaiting=view.cached(_awaiting),
        announced=view.announcement,
        private_game=view.is_private,
        needs_cards=view.cached(_needs_cards),
    )


def _awaiting(view: View) -> int:
    asked = len(view.requests) + len(view.seat_requests) + len(view.questions) + bool(view.seconds_away)
    return asked + sum(queued.needs_staff for queued in view.cached(View.challenge_queue))


def _needs_cards(view: View) -> bool:
    return view.is_private and view.joining == "closed" and not view.has_seated_or_invited


def _requests(view: View) -> list[SeatRequest]:
    return [SeatRequest(asked.character, isolated(asked.name), asked.number) for asked in view.seat_requests[:REQUESTS]]


def _questions(view: View) -> list[Question]:
    """The last is on show: the latest about a player's character, if there is one."""
    in_turn = sorted(view.questions, key=lambda asked: not view.is_npc(asked["character"]))
    return [Question(asked["id"], asked["question"]) for asked in in_turn[-QUESTIONS:]]


def own(view: View, state: TabState, content: DialogContent, origins: Sequence[str], online: Set[str]) -> ConsoleOwn:
    """`origins` are the server's addresses, best first. `online` are the characters whose phones are connected."""
    shown = ConsoleOwn(
        panel=view.cached(panel, state, state.dialog != "time"),
        found=found(view, state),
        online=len(online),
        own_undo=undoable(view.own_last_undoable()) if view.has_staff else None,
        staff_name=view.staff_name,
        asks=view.cached(requests.for_console, state),
        challenges=view.cached(challenges.for_console, state),
    )
    shown.prepare = view.cached(prepare, state)
    shown.offers_chapter = bool(state.chapter_offer) and state.chapter_offer == view.chapters_begun + 1
    if state.section == "chronicle":
        shown.chronicle, shown.stamp = content.chronicle, view.story_stamp
    match state.dialog:
        case "add":
            rules = view.games.get(state.game, view.rules)
            games = game_options(view, rules.name)
            shown.sheet = sheets.new_sheet(rules, by_gm=True, mid_encounter=bool(view.encounter), games=games)
        case "import" | "library":
            shown.sheet = SheetForm("Templates to fill in", games=game_options(view))
        case "edit" if chosen := targets(view, state):
            shown.sheet, shown.sheet_portrait = content.sheet, chosen[0].portrait
        case "settings" | "foe":
            shown.sheet = content.sheet
        case "time":
            shown.time = previewed(view, time_form(view, state))
            shown.offers_downtime = any("downtime" in one.rules.events for one in (view, *view.characters.values()))
        case "fight" if state.order_in_play:
            shown.ending = fight.ending(view)
        case "order" | "fight":
            present = {key: Named(key, name) for key, name in view.names.items()}
            shown.inside = [present.pop(key) for key in arranged(view, state)]
            shown.outside = list(present.values())
            shown.startable = fight.startable(view) if state.dialog == "fight" else None
        case "share":
            shown.share = sharing.share(view, origins, online)
            key = content.issued_key
            shown.handover = KEPT if key is KEPT else view.cached(sharing.handover, origins[0], key)
        case "history":
            shown.history = with_authors(view, content.history)
        case "undo":
            shown.resting = with_authors(view, content.history)
    return shown
