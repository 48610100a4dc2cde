"""The console's keys. They are read here, against the form as it now stands, so typing ahead of the screen works."""

import reflex as rx

from healthweb.ui.present.opened import open_form
from healthweb.ui.present.panel import offered, targets, wanted
from healthweb.ui.present.table import in_view
from healthweb.ui.present.turn_order import in_play
from healthweb.ui.states import acting, order
from healthweb.ui.states.applying import apply
from healthweb.ui.states.console import ConsoleDialog, open_dialog, send_plain
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.selection import select
from healthweb.ui.states.undoing import top_entry

DIALOGS: dict[str, ConsoleDialog] = {
    "t": "time",
    "e": "edit",
    "+": "add",
    "O": "order",
    "S": "share",
    "A": "announce",
    "?": "help",
}
ANYWHERE = ("z", "y", "n", "t", "S", "A", "?")
"""The keys of the top bar, which the Prepare tab has too."""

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
    ("Z", "Undo the latest entry; with staff, your own"),
    ("Y", "Redo"),
    ("N", "Next turn, or start a fight: Enter or a digit picks a prepared one"),
    ("Shift I", "Type the picked character's initiative; Enter alone rolls it"),
    ("Shift R", "Roll everyone's initiative again"),
    ("Alt ↑ ↓", "Move the picked character up or down the order"),
    ("Shift F", "Put them in the fight, or take them out"),
    ("Shift O", "The whole turn order"),
    ("Shift E", "End the fight; Enter then clears the foes"),
    ("Shift W", "Go to the first request or question that waits for you"),
    ("T", "Pass time"),
    ("+", "Add a character"),
    ("E", "Correct the sheet"),
    ("/", "Search by name, alias, tag or side"),
    ("Shift P", "From Table to Prepare, and back"),
    ("Shift C", "From Table to Chronicle, and back"),
    ("Shift S", "Share"),
    ("Shift A", "Announce"),
    ("Esc", "Close, or empty the form"),
    ("Tab", "Everything else"),
)


class Keyboard(rx.State):
    @rx.event
    @guarded("console")
    async def press(self, key: str, version: int) -> None:
        tab = context().tab
        match key, tab.state.dialog:
            case "Escape", _:
                tab.close_dialog()
            case "P", "":
                tab.show_section("table" if tab.state.section == "prepare" else "prepare")
            case "C", "":
                tab.show_section("table" if tab.state.section == "chronicle" else "chronicle")
            case _, "" if tab.state.section != "table":
                if key in ANYWHERE:
                    await _at_the_table(key)
            case "Enter", "order":
                await order.save_order()
            case _, "fight":
                await _starting_or_ending(key)
            case "Enter", "" | "time":
                await apply(version)
            case _, "time":
                _in_the_form(key)
            case _, "":
                await _at_the_table(key)


async def _starting_or_ending(key: str) -> None:
    """Enter does what the button that has the focus at first would."""
    prepared = {str(place): fight.name for place, fight in enumerate(context().view().prepared, 1)}
    if context().tab.state.order_in_play:
        if key == "Enter":
            await order.end(clear=True)
    elif name := prepared.get("1" if key == "Enter" else key):
        await order.start_prepared(name)
    elif key == "Enter":
        await order.start_by_initiative()


async def _at_the_table(key: str) -> None:
    view = context().view()
    encounter, picked = view.encounter, context().tab.state.selected
    match key:
        case "n" if encounter:
            await send_plain("next_turn")
        case "n":
            open_dialog("fight")
        case "E" if encounter:
            await order.ask_to_end()
        case "R" if encounter:
            await send_plain("roll_initiative")
        case "F" if encounter and len(picked) == 1:
            await order.enrol(picked[0], joining=picked[0] not in encounter.order)
        case "AltArrowUp" | "AltArrowDown" if len(picked) == 1:
            await _step_in_the_order(picked[0], -1 if key.endswith("Up") else 1)
        case "z" if entry := await top_entry():
            await acting.undo(entry)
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


async def _step_in_the_order(character: str, step: int) -> None:
    fighters = in_play(context().view())
    if character in fighters and 0 <= (place := fighters.index(character) + step) < len(fighters):
        await order.put_beside(character, fighters[place], after=step > 0)


def _step_character(step: int, *, adding: bool) -> None:
    tab, view = context().tab, context().view()
    roster, selected = in_view(view, tab.state), tab.state.selected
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
