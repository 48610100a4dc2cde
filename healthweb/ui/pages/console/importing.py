"""The console's Import dialogs. `imports.js` sends the file, and publishes what was understood."""

from typing import Any

import reflex as rx

from healthweb.rosters.choices import ENCODINGS, SKIP
from healthweb.ui.components.base import div, download_button, each, el, file_status, size, when
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.components.shell import dialog
from healthweb.ui.pages.console.games import game_buttons

SOURCES = "Drop a file here: a spreadsheet (CSV, xlsx or ods), or one from Foundry, Grapevine or Improved Initiative."


def _option(label: Any, choice: str, value: Any, now: ModelVar) -> rx.Component:
    pressed = rx.cond(now == value, "true", "false")
    return el.button(el.bdi(label), type="button", data_choice=choice, data_value=value, aria_pressed=pressed)


def _options(label: str, *buttons: rx.Component) -> rx.Component:
    return div("options", *buttons, role="group", aria_label=label)


def _column(column: ModelVar) -> rx.Component:
    """It opens the fields that it could be, under itself."""
    preview = BROWSER.import_preview
    is_open = preview.changing == column.number
    fields = _options(
        "What it is",
        _option("Leave it out", "field", SKIP, column.field),
        each(preview.fields, lambda meaning: _option(meaning.label, "field", meaning.field, column.field)),
    )
    shown = el.button(
        el.small(el.b(el.bdi(column.title)), " ", el.bdi(column.samples)),
        el.span(column.label, when(column.guessed, " ", el.em("a guess"))),
        type="button",
        aria_expanded=rx.cond(is_open, "true", "false"),
        data_column=column.number,
        data_left_out=column.field == SKIP,
    )
    return rx.fragment(shown, when(is_open, fields))


def _reading() -> rx.Component:
    """How the file was taken, each part of which can be changed."""
    preview = BROWSER.import_preview
    sheets = _options("Sheet", each(preview.sheets, lambda name: _option(name, "sheet", name, preview.sheet)))
    header = _options(
        "The first row",
        _option("It has a header", "header", "true", preview.header),
        _option("No header", "header", "false", preview.header),
    )
    encodings = el.details(
        el.summary("Do the letters look wrong? Choose an encoding"),
        _options(
            "Encoding", *(_option(label, "encoding", name, preview.encoding) for name, label in ENCODINGS.items())
        ),
        class_name="folded",
    )
    columns = el.details(
        el.summary("The columns: tap one to change it"),
        header,
        div("columns", each(preview.columns, _column)),
        open=preview.columns_open,
        class_name="folded",
    )
    return rx.fragment(
        when(size(preview.sheets) > 1, el.h3("Sheet"), sheets),
        when(preview.columns, columns),
        when(preview.encoding, encodings),
    )


def _understood(heading: str, found: ModelVar) -> rx.Component:
    items = each(found, lambda row: el.li(el.b(row.name, dir="auto"), el.small(row.understood)))
    return when(size(found), el.h3(f"{heading}: {size(found)}"), el.ul(items, class_name="recruits"))


def _confirm(label: str, how: str, class_name: str = "") -> rx.Component:
    busy = BROWSER.import_preview.progress.bool()
    return el.button(label, type="button", class_name=class_name, data_confirm=how, disabled=busy)


def _preview(*buttons: rx.Component) -> rx.Component:
    preview = BROWSER.import_preview
    count = size(preview.recruits) + size(preview.foes) + size(preview.prepared)
    return rx.fragment(
        when(preview.problem, el.p(preview.problem, class_name="import-problem", role="alert")),
        _reading(),
        div(
            "understood",
            when(preview.progress.bool() & ~preview.ready.bool(), el.p(preview.progress)),
            when(
                preview.ready,
                when(count == 0, el.h3("Nobody new to add")),
                el.ul(each(preview.warnings, lambda warning: el.li(warning)), class_name="warnings"),
                _understood("Ready to add", preview.recruits),
                _understood("For the library", preview.foes),
                _understood("Encounters to prepare", preview.prepared),
            ),
            role="status",
            data_understood=True,
        ),
        when(
            preview.ready.bool() & (count > 0),
            div("go-bar importing", when(preview.failure, el.p(preview.failure, role="alert")), *buttons),
        ),
    )


def _source() -> rx.Component:
    return div(
        "drop",
        when(~BROWSER.import_preview.columns.bool(), el.p(SOURCES)),
        el.label("Choose files", el.input(type="file", multiple=True, data_roster=True), class_name="pick"),
        el.textarea(
            rows=3,
            placeholder="Or paste rows from a spreadsheet. Only names are needed.",
            aria_label="Rows to import",
            data_roster=True,
            data_first=True,
        ),
    )


def _templates() -> rx.Component:
    buttons = game_buttons("Templates", lambda game: download_button(game.label, "roster.xlsx?template=" + game.value))
    return rx.fragment(el.h3("Templates to fill in"), buttons)


def _export(heading: str, query: str, holds: str) -> rx.Component:
    exports = download_button("Excel", f"roster.xlsx{query}"), download_button("CSV", f"roster.csv{query}")
    return rx.fragment(el.h3(heading), div("options", *exports), el.small(holds))


def roster_export() -> rx.Component:
    return _export(
        "Export the roster, as a spreadsheet",
        "",
        "It imports again, with wounds, care, timers, conditions, scars and notes. It leaves out portraits, the log, "
        "the fight, open questions, seats, the library, house rules and your own games.",
    )


def import_dialog() -> rx.Component:
    joins = CONSOLE.head.fighting.bool() & (size(BROWSER.import_preview.recruits) > 0)
    preview = _preview(_confirm("Add them", "add", "go"), when(joins, _confirm("Add them to the fight", "join")))
    downloads = el.section(_templates(), roster_export(), file_status())
    return dialog("import", "Import or export", _source(), preview, downloads)


def library_dialog() -> rx.Component:
    export = _export("Export this library", "?from=library", "It leaves out portraits and prepared encounters.")
    preview = _preview(_confirm("Keep them in the library", "add", "go"))
    return dialog("library", "Import or export", _source(), preview, el.section(_templates(), export, file_status()))
