"""The console's Import dialog. `imports.js` sends the file, and fills in what was understood."""

import reflex as rx

from healthweb.rules import rule_sets
from healthweb.ui.components.base import div, download_button, el, file_status
from healthweb.ui.components.shell import dialog


def import_dialog() -> rx.Component:
    source = div(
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
    templates = (download_button(rules.title, f"/templates/{name}.xlsx") for name, rules in rule_sets().items())
    return dialog(
        "import",
        "Import characters",
        source,
        el.div(role="status", class_name="understood", data_understood=True),
        div("go-bar", el.button("Add them", type="button", class_name="go", data_confirm=True)),
        el.section(
            el.h3("Templates to fill in"),
            div("options", *templates),
            el.h3("This roster, as a spreadsheet"),
            div(
                "options", download_button("Excel", "roster.xlsx"), download_button("CSV", "roster.csv"), file_status()
            ),
        ),
    )
