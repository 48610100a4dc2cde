"""The console's model."""

import itertools
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass

from healthweb.engine.direction import isolated
from healthweb.engine.time import duration
from healthweb.rules import rule_sets
from healthweb.ui.models.cards import Count, Named
from healthweb.ui.models.log import Question, Undoable
from healthweb.ui.models.seats import SeatRequest
from healthweb.ui.models.sheets import SheetForm
from healthweb.ui.page_models.base import KEPT
from healthweb.ui.page_models.console import ConsoleOwn, ConsoleShared
from healthweb.ui.present import cards, sharing, sheets
from healthweb.ui.present.caching import once_each
from healthweb.ui.present.coming import coming_up
from healthweb.ui.present.log import logged
from healthweb.ui.present.panel import panel, targets
from healthweb.ui.present.prepare import prepare
from healthweb.ui.present.previews import previewed
from healthweb.ui.present.searching import searchable
from healthweb.ui.present.time_form import time_form
from healthweb.ui.present.turn_order import arranged
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.values import CharacterView, EntryView
from healthweb.ui.views.view import View

ENTRIES = 30
REQUESTS = 20
QUESTIONS = 20


@dataclass(frozen=True)
class DialogContent:
    """What a tab's open dialog shows that cannot be made afresh from the campaign. `KEPT` may stand for any of it."""

    sheet: SheetForm | None = None
    """As it was when it opened. A fresh one would make other people's changes look like edits."""
    issued_key: str = ""
    history: Sequence[EntryView] = ()


def shared(view: View) -> ConsoleShared:
    entries = {entry.id: logged(entry) for entry in itertools.islice(view.latest_entries(), ENTRIES)}
    last = view.last_undoable()
    headings = Counter(itertools.chain.from_iterable(map(_headings, view.characters.values())))
    return ConsoleShared(
        head=view.cached(cards.head),
        order=view.cached(cards.listing),
        cards=cards.every_card(view),
        log=list(entries),
        entries=entries,
        undo=Undoable(last.id, logged(last).headline.text) if last else None,
        redo=view.can_redo,
        requests=view.cached(_requests),
        coming=coming_up(view),
        questions=view.cached(_questions),
        away=duration(view.seconds_away) if view.seconds_away else "",
        filters=[Count(heading, number) for heading, number in sorted(headings.items())],
    )


def _requests(view: View) -> list[SeatRequest]:
    return [SeatRequest(asked.character, isolated(asked.name), asked.number) for asked in view.seat_requests[:REQUESTS]]


def _questions(view: View) -> list[Question]:
    return [Question(asked["id"], asked["question"]) for asked in view.questions[-QUESTIONS:]]


@once_each
def _headings(character: CharacterView) -> set[str]:
    """The filters that find them."""
    headings = {"Yours" if character.npc else "Players", "Hurt" if character.word == "Badly hurt" else character.word}
    if character.visibility == "hidden":
        headings.add("Hidden")
    return headings.union(character.filters)


def found(view: View, state: TabState) -> list[str] | None:
    """The roster under a search or a filter; None for all of it."""
    wanted = searchable(state.search)
    if not wanted and not state.filter:
        return None
    names = view.names
    named = [key for key in cards.listing(view) if wanted in searchable(names[key])]
    return [key for key in named if state.filter in _headings(view.characters[key])] if state.filter else named


def own(view: View, state: TabState, content: DialogContent, origins: Sequence[str], online: Set[str]) -> ConsoleOwn:
    """`origins` are the server's addresses, best first. `online` are the characters whose phones are connected."""
    shown = ConsoleOwn(
        panel=view.cached(panel, state, state.dialog != "time"), found=found(view, state), online=len(online)
    )
    shown.prepare = view.cached(prepare, state)
    match state.dialog:
        case "add":
            rules = rule_sets().get(state.game, view.rules)
            shown.sheet = sheets.new_sheet(rules, by_gm=True, mid_encounter=bool(view.encounter))
        case "edit" if chosen := targets(view, state):
            shown.sheet, shown.sheet_portrait = content.sheet, chosen[0].portrait
        case "settings" | "foe":
            shown.sheet = content.sheet
        case "time":
            shown.time = previewed(view, time_form(view, state))
        case "order":
            present = {key: Named(key, name) for key, name in view.names.items()}
            shown.inside = [present.pop(key) for key in arranged(view, state)]
            shown.outside = list(present.values())
        case "share":
            shown.share = sharing.share(view, origins, online)
            key = content.issued_key
            shown.handover = KEPT if key is KEPT else view.cached(sharing.handover, origins[0], key)
        case "history":
            shown.history = list(map(logged, content.history))
        case "undo":
            shown.resting = list(map(logged, content.history))
    return shown
