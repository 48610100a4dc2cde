"""What only the browser knows. Scripts publish it (see `bridge.js`), and components read it from `BROWSER`."""

from dataclasses import dataclass
from typing import Any, get_type_hints

import reflex as rx
from reflex.vars import VarData

from healthweb.ui.components.reading import ModelVar


@dataclass
class KnownCampaign:
    role: str
    code: str
    name: str
    is_staff: bool


@dataclass
class FileStatus:
    text: str
    bad: bool


@dataclass
class Understood:
    name: str
    understood: str


@dataclass
class ReadColumn:
    number: int
    title: str
    samples: str
    field: str
    label: str
    guessed: bool


@dataclass
class ColumnField:
    field: str
    label: str


@dataclass
class ImportPreview:
    progress: str
    problem: str
    failure: str
    """Of adding, which leaves the preview as it is."""
    ready: bool
    warnings: list[str]
    recruits: list[Understood]
    foes: list[Understood]
    prepared: list[Understood]
    columns: list[ReadColumn]
    columns_open: bool
    changing: int
    """The number of the column whose fields are shown."""
    fields: list[ColumnField]
    header: str
    sheet: str
    sheets: list[str]
    encoding: str


@dataclass
class BrowserState:
    """Each field is undefined until it is published."""

    known_campaigns: list[KnownCampaign]
    campaign_is_listed: bool
    file_status: FileStatus
    import_preview: ImportPreview
    warning: str
    sheet_changed: bool
    seat_search: str
    name_entered: bool
    screen_page: str
    lacks_wake_lock: bool
    announcement_read: str
    out_of_range_since: str
    tapped: dict[str, str | None]
    """By field, the choices that the server has not answered yet. None for a switch that was turned off."""


def _type_of(field: str) -> Any:
    types = get_type_hints(BrowserState)
    if field not in types:
        raise AttributeError(f"BrowserState has no field {field!r}.")
    return types[field]


class BrowserVars:
    """Each field is a var that brings its own hook, so a component is redrawn only for what it reads."""

    def __getattr__(self, field: str) -> ModelVar:
        field_type, name = _type_of(field), f"browser_{field}"
        # There is no `hw` while the build renders the pages.
        hook = f"const {name} = useSyncExternalStore(globalThis.hw?.subscribe, () => hw.state.{field}, () => undefined)"
        needs = VarData(imports={"react": "useSyncExternalStore"}, hooks={hook: None})
        return rx.Var(name, field_type, needs).to(field_type)


def publish(field: str, value: Any) -> Any:
    """An event that sets a field, without the server."""
    _type_of(field)
    return rx.run_script(f"hw.publish('{field}', {rx.Var.create(value)})")


BROWSER = BrowserVars()
