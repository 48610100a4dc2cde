"""The console's keys. They are read here, against the form as it now stands, so typing ahead of the screen works."""

import reflex as rx

from healthweb.ui.present import cards
from healthweb.ui.present.console import found
from healthweb.ui.present.panel import offered, targets, wanted
from healthweb.ui.states import acting
from healthweb.ui.states.applying import apply, open_form
from healthweb.ui.states.console import ConsoleDialog, open_dialog, send_plain
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.order import save_order
from healthweb.ui.states.selection import select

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
    async def press(self, key: str, version: int) -> None:
        match key, context().tab.state.dialog:
            case "Escape", _:
                context().tab.close_dialog()
            case "Enter", "order":
                await save_order()
            case "Enter", "" | "time":
                await apply(version)
            case _, "time":
                _in_the_form(key)
            case _, "":
                await _at_the_table(key)


async def _at_the_table(key: str) -> None:
    view = context().view()
    encounter = view.encounter
    match key:
        case "n" if encounter:
            await send_plain("next_turn")
        case "n":
            open_dialog("order")
        case "z" if last := view.last_undoable():
            await acting.undo(last.id)
        case "y":
            await send_plain("redo")
        case "x" if encounter and encounter.turn:
            select(encounter.turn)
        case "ArrowUp" | "ArrowDown" | "ShiftArrowUp" | "ShiftArrowDown":
            _step_character(-1 if key.endswith("Up") else 1, adding=key.startswith("Shift"))
        case "ArrowLeft" | "ArrowRight":
            _step_action(-1 if key == "ArrowLeft" else 1)
        case _ if key in DIALOGS:
            open_dialog(DIALOGS[key])
        case _ if len(key) == 1:
            _in_the_form(key)


def _step_character(step: int, *, adding: bool) -> None:
    tab, view = context().tab, context().view()
    roster, selected = found(view, tab.state) or cards.listing(view), tab.state.selected
    if roster:
        place = roster.index(selected[-1]) + step if selected and selected[-1] in roster else 0
        following = roster[place % len(roster)]
        select(*(other for other in selected if adding and other != following), following)


def _step_action(step: int) -> None:
    tab, view = context().tab, context().view()
    chosen = targets(view, tab.state)
    if actions := offered(view, chosen):
        action = wanted(chosen, tab.state)
        place = actions.index(action) + step if action in actions else 0
        tab.choose_action(actions[place % len(actions)].about.name)


def _in_the_form(key: str) -> None:
    tab, filled = context().tab, open_form(context().view(), context().tab.state)
    rows = filled.form.rows if filled else []
    numbers = [row.name for row in rows if row.kind in ("amount", "roll")]
    unanswered = [row.name for row in rows if row.name in numbers and not any(option.on for option in row.options)]
    rolls = [row.name for row in rows if row.kind == "roll"]
    aimed = tab.digits_field
    if key in "0123456789" and numbers:
        tab.press_digit(aimed if aimed in numbers else next(iter(unanswered), numbers[0]), key)
    elif key == "," and numbers:
        tab.aim_digits(numbers[(numbers.index(aimed) + 1) % len(numbers)] if aimed in numbers else numbers[0])
    elif key == "r" and aimed in rolls:
        tab.answer(aimed, "roll")
    elif key == "r" and rolls:
        tab.aim_digits(rolls[0])
    elif option := next((option for row in rows for option in row.options if option.key == key), None):
        tab.answer(option.name, option.value)
