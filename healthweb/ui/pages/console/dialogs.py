"""The console's smaller dialogs. The others have modules of their own."""

import reflex as rx

from healthweb.ui.components.base import (
    button,
    div,
    download_button,
    each,
    el,
    file_button,
    file_status,
    filled,
    size,
    span,
    toggle,
    when,
)
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.card import portrait
from healthweb.ui.components.form import action_form
from healthweb.ui.components.log import author, entries
from healthweb.ui.components.reading import CONSOLE
from healthweb.ui.components.sheet import sheet_form
from healthweb.ui.components.shell import dialog
from healthweb.ui.pages.console.chapters import calendar_form
from healthweb.ui.pages.console.games import builder_link, game_choice
from healthweb.ui.pages.console.importing import roster_export
from healthweb.ui.pages.console.library_dialogs import from_the_library
from healthweb.ui.pages.console.sheet_folds import folded_parts
from healthweb.ui.states.console import Console
from healthweb.ui.states.keyboard import HELP
from healthweb.ui.states.roster import Roster


def add() -> rx.Component:
    form = sheet_form(
        CONSOLE.sheet,
        Roster.save,
        "Add",
        under_name=game_choice(),
        above_save=folded_parts(),
        beside_save=button("Import a roster", Console.open("import")),
        focused=rx.cond(CONSOLE.prepare.library_size, None, True),
    )
    return dialog("add", "Add a character", from_the_library(), form)


def _keep() -> rx.Component:
    unsaved = BROWSER.sheet_changed.bool()
    return button(
        "Keep in the library",
        Roster.keep,
        disabled=unsaved,
        title=rx.cond(unsaved, "Save your changes first.", "Unhurt, as a foe to make copies of."),
        data_once=True,
    )


def _portrait() -> rx.Component:
    shown, character = CONSOLE.sheet_portrait, filled(CONSOLE.tab.selected)[0]
    route = "characters/" + character + "/portrait"
    return div(
        "options portrait",
        when(shown, span("face", portrait(shown))),
        file_button(rx.cond(shown, "Change the portrait", "Add a portrait"), "image/*,.heic", "PUT", route),
        when(
            shown, el.button("No portrait", type="button", class_name="quiet", data_method="DELETE", data_route=route)
        ),
        _keep(),
        file_status(),
    )


def edit() -> rx.Component:
    remove = button("Remove from the campaign", Roster.remove, "risky")
    return dialog(
        "edit",
        "Correct the sheet",
        sheet_form(
            CONSOLE.sheet,
            Roster.save,
            "Save",
            under_name=_portrait(),
            above_save=folded_parts(),
            beside_save=remove,
        ),
        warn_unsaved=True,
    )


def settings() -> rx.Component:
    games = el.section(
        el.h3("Your own games"),
        div("options", builder_link("Make or change a game")),
        el.small("Tracks, levels and recovery as your table plays them."),
    )
    keep = el.section(
        el.h3("Keep a copy"),
        div("options", download_button("Export the campaign", "export.gz")),
        el.small("With its log, clock and portraits, and no keys. Restore it from the start page of any Healthweb."),
        roster_export(),
        file_status(),
    )
    delete = el.details(
        el.summary("Delete this campaign"),
        el.form(
            el.p("This cannot be undone. Type the campaign's name to go ahead."),
            div(
                "options",
                el.input(name="name", aria_label="The name of the campaign to delete", auto_complete="off"),
                el.button("Delete for good", type="submit", class_name="risky"),
            ),
            on_submit=Console.delete,
        ),
    )
    return dialog(
        "settings",
        "Campaign",
        sheet_form(CONSOLE.sheet, Roster.save, "Save"),
        games,
        keep,
        when(~CONSOLE.staff_name, delete),
        warn_unsaved=True,
    )


def time() -> rx.Component:
    """Once a length is chosen, its preview has the room of all that does not pass time."""
    form, running = CONSOLE.time, CONSOLE.head.epoch.bool()
    story = el.section(
        el.h3("Or mark the story"),
        div(
            "options",
            button("End the scene", Console.command("end_scene"), data_once=True),
            when(CONSOLE.offers_downtime, button("Downtime scene", Console.command("downtime"), data_once=True)),
            button("End the story", Console.command("end_story"), data_once=True),
        ),
        el.small("No time passes. Whatever lasts for a scene or a story ends, and whatever heals by one heals."),
    )
    live = el.section(
        el.h3("For a live game"),
        div("options", toggle("Follow real time", running, Console.set_clock(~running, False), data_once=True)),
    )
    return dialog(
        "time", "Pass time", when(form, action_form(form=form)), when(form.missing, story, calendar_form(), live)
    )


def history() -> rx.Component:
    earlier = div("go-bar", button("Earlier still", Console.look_back))
    return dialog("history", "Earlier in the log", div("log", entries(CONSOLE.history)), earlier)


def undo() -> rx.Component:
    resting = CONSOLE.resting
    return dialog(
        "undo",
        "Undo this and what rests on it",
        el.p("Later entries rest on the first of these, so they go with it. One Redo brings them all back."),
        el.ol(
            each(resting, lambda item: el.li(item.headline.text, " ", author(item), key=item.id)), class_name="resting"
        ),
        div(
            "go-bar",
            button(el.span("Undo all ", size(resting)), Console.undo_all, "go", data_first=True, data_once=True),
        ),
    )


def keys() -> rx.Component:
    rows = (part for key, does in HELP for part in (el.dt(key), el.dd(does)))
    return dialog("help", "Keys", el.dl(*rows, class_name="keys"))
