"""The console's Import dialogs. `imports.js` sends the file, and publishes what was understood."""

import reflex as rx

from healthweb.ui.components.base import div, download_button, each, el, file_status, size, when
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.components.shell import dialog
from healthweb.ui.pages.console.games import game_buttons


def _recruit(recruit: ModelVar) -> rx.Component:
    return el.li(el.b(recruit.name, dir="auto"), el.small(recruit.description))


def _preview(confirm: str) -> rx.Component:
    preview = BROWSER.import_preview
    count = size(preview.recruits)
    return rx.fragment(
        div(
            "understood",
            when(preview.progress, el.p(preview.progress)),
            when(preview.problem, el.p(preview.problem, class_name="problem")),
            when(
                preview.ready,
                el.h3(rx.cond(count, f"Ready to add: {count}", "Nobody new to add")),
                el.ul(each(preview.warnings, lambda warning: el.li(warning)), class_name="warnings"),
                el.ul(each(preview.recruits, _recruit), class_name="recruits"),
            ),
            role="status",
            data_understood=True,
        ),
        when(count, div("go-bar", el.button(confirm, type="button", class_name="go", data_confirm=True))),
    )


def _source() -> rx.Component:
    return div(
        "drop",
        el.p("Drop a file here: a spreadsheet (CSV, xlsx or ods), Foundry VTT actors, or Grapevine's XML."),
        el.label("Choose files", el.input(type="file", multiple=True, data_roster=True), class_name="pick"),
        el.textarea(
            rows=3,
            placeholder="Or paste rows from a spreadsheet, with their header. Only a name column is needed.",
            aria_label="Rows to import",
            data_roster=True,
            data_first=True,
        ),
    )


def _downloads(heading: str, query: str = "") -> rx.Component:
    templates = game_buttons(
        "Templates", lambda game: download_button(game.label, "roster.xlsx?template=" + game.value)
    )
    exports = download_button("Excel", f"roster.xlsx{query}"), download_button("CSV", f"roster.csv{query}")
    return el.section(
        el.h3("Templates to fill in"),
        templates,
        el.h3(heading),
        div("options", *exports, file_status()),
    )


def import_dialog() -> rx.Component:
    downloads = _downloads("This roster, as a spreadsheet")
    return dialog("import", "Import characters", _source(), _preview("Add them"), downloads)


def library_dialog() -> rx.Component:
    downloads = _downloads("This library, to take to another campaign", "?from=library")
    return dialog("library", "Import or export", _source(), _preview("Keep them in the library"), downloads)
