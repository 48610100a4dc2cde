"""The console's Import dialog. `imports.js` sends the file, and publishes what was understood."""

import reflex as rx

from healthweb.rules import rule_sets
from healthweb.ui.components.base import div, download_button, each, el, file_status, size, when
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.components.shell import dialog


def _recruit(recruit: ModelVar) -> rx.Component:
    return el.li(el.b(recruit.name, dir="auto"), el.small(recruit.description))


def _preview() -> rx.Component:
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
        when(count, div("go-bar", el.button("Add them", type="button", class_name="go", data_confirm=True))),
    )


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
        _preview(),
        el.section(
            el.h3("Templates to fill in"),
            div("options", *templates),
            el.h3("This roster, as a spreadsheet"),
            div(
                "options", download_button("Excel", "roster.xlsx"), download_button("CSV", "roster.csv"), file_status()
            ),
        ),
    )
