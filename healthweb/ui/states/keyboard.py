"""The console's keys. They are read here, against the form as it now stands, so typing ahead of the screen works."""

import time

import reflex as rx

from healthweb.ui.live.tab import Tab
from healthweb.ui.present import cards
from healthweb.ui.present.log import last_undoable
from healthweb.ui.present.panel import current, offered, targets
from healthweb.ui.states import acting
from healthweb.ui.states.console import ConsoleDialog, open_dialog, plain
from healthweb.ui.states.guard import guarded, saved_of, tab_of
from healthweb.ui.states.order import save_order
from healthweb.ui.states.roster import select

NUMBER_SECONDS = 0.8
"""Digits pressed closer together than this make one number."""

DIALOGS: dict[str, ConsoleDialog] = {"t": "time", "e": "edit", "+": "add", "O": "order", "S": "share", "?": "help"}

HELP = (
    ("↑ ↓", "Pick the character above or below"),
    ("Shift ↑ ↓", "Pick them as well"),
    ("X", "Pick whoever's turn it is"),
    ("← →", "The action before or after"),
    ("Letters", "The choice marked with that letter"),
    ("0 to 9", "The amount, or a roll's successes"),
    (",", "Digits go to the next number"),
    ("R", "Digits go to the roll; again, roll for me"),
    ("Enter", "Apply"),
    ("Z", "Undo"),
    ("Y", "Redo"),
    ("N", "Next turn, or start an encounter"),
    ("Shift O", "The turn order"),
    ("T", "Pass time"),
    ("+", "Add a character"),
    ("E", "Correct the sheet"),
    ("/", "Search the roster"),
    ("Shift S", "Share"),
    ("Esc", "Close, or empty the form"),
    ("Tab", "Everything else"),
)


class Keyboard(rx.State):
    @rx.event
    @guarded("console")
    async def press(self, key: str) -> None:
        tab = tab_of(self)
        match key, tab.choices.dialog:
            case "Escape", _:
                acting.close(tab)
            case "Enter", "order":
                await save_order(tab)
            case "Enter", "" | "time":
                await acting.apply(tab)
            case _, "time":
                _in_the_form(tab, key)
            case _, "":
                await _at_the_table(tab, key)


async def _at_the_table(tab: Tab, key: str) -> None:
    saved = saved_of(tab)
    encounter = saved.campaign.settings.encounter
    match key:
        case "n" if encounter:
            await plain(tab, "next_turn")
        case "n":
            open_dialog(tab, "order")
        case "z" if last := last_undoable(saved):
            await acting.undo(tab, last.id)
        case "y":
            await plain(tab, "redo")
        case "x" if encounter and encounter.turn:
            select(tab, encounter.turn)
        case "ArrowUp" | "ArrowDown" | "ShiftArrowUp" | "ShiftArrowDown":
            _step_character(tab, -1 if key.endswith("Up") else 1, adding=key.startswith("Shift"))
        case "ArrowLeft" | "ArrowRight":
            _step_action(tab, -1 if key == "ArrowLeft" else 1)
        case _ if key in DIALOGS:
            open_dialog(tab, DIALOGS[key])
        case _ if len(key) == 1:
            _in_the_form(tab, key)


def _step_character(tab: Tab, step: int, *, adding: bool) -> None:
    roster = tab.sent.get("found") or cards.listing(saved_of(tab).campaign, tab.viewer)
    selected = tab.choices.selected
    if roster:
        place = roster.index(selected[-1]) + step if selected and selected[-1] in roster else 0
        following = roster[place % len(roster)]
        select(tab, *(one for one in selected if adding and one != following), following)


def _step_action(tab: Tab, step: int) -> None:
    campaign = saved_of(tab).campaign
    actions = offered(campaign, tab.viewer, targets(campaign, tab.viewer, tab.choices))
    if action := current(actions, tab.choices):
        acting.choose_action(tab, actions[(actions.index(action) + step) % len(actions)].about.name)


def _in_the_form(tab: Tab, key: str) -> None:
    filled = acting.open_form(tab)
    rows = filled.form.rows if filled else []
    numbers = [row.name for row in rows if row.kind in ("amount", "roll")]
    unanswered = [row.name for row in rows if row.name in numbers and not any(one.on for one in row.options)]
    rolls = [row.name for row in rows if row.kind == "roll"]
    aimed, pressed = tab.digits
    if key in "0123456789" and numbers:
        name = aimed if aimed in numbers else next(iter(unanswered), numbers[0])
        begun = tab.choices.answers.get(name, "") if time.monotonic() - pressed < NUMBER_SECONDS else ""
        acting.answer(tab, name, (begun if begun.isdecimal() else "") + key)
        tab.digits = (name, time.monotonic())
    elif key == "," and numbers:
        tab.digits = (numbers[(numbers.index(aimed) + 1) % len(numbers)] if aimed in numbers else numbers[0], 0)
    elif key == "r" and aimed in rolls:
        acting.answer(tab, aimed, "roll")
    elif key == "r" and rolls:
        tab.digits = (rolls[0], 0)
    elif option := next((option for row in rows for option in row.options if option.key == key), None):
        acting.answer(tab, option.name, option.value)
