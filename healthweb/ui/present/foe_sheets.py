"""The form for a foe in the library, and the one that makes copies of it."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from healthweb.engine.errors import Invalid
from healthweb.engine.fields import WOUNDS
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import columns
from healthweb.ui.models.forms import Option
from healthweb.ui.models.sheets import Section, SheetForm
from healthweb.ui.present import sheets
from healthweb.ui.present.attack_sheets import attacks_form, edited_attacks
from healthweb.ui.present.widgets import number
from healthweb.ui.views.library import Foe


def _blank(rules: RuleSet[Any, Any]) -> Foe:
    sheet: dict[str, Any] = {}
    for column in sheets.on_for_foes(rules):
        column.put(sheet, "yes")
    return Foe.model_construct(name="", system=rules.name, sheet=sheet)


def _form(title: str, rules: RuleSet[Any, Any], foe: Foe, games: Sequence[Option]) -> SheetForm:
    who = [
        sheets.choice("side", "Side", sheets.SIDES, foe.side),
        sheets.choice("visibility", "The table sees", sheets.VISIBILITIES, foe.visibility),
    ]
    stats = sheets.sheet_sections(rules, rules.sheet.new(foe.sheet).written())
    cast = sheets.cast_inputs(rules, foe.alias or "", foe.tags, foe.initiative or "")
    return sheets.stamped(
        SheetForm(
            title,
            foe.name,
            games=list(games),
            sections=[Section("", who), Section("", cast), *(part for part in stats if part.heading != WOUNDS)],
            folded=[
                Section("Notes", sheets.note_inputs(foe.notes, foe.gm_notes)),
                *(Section("Wounds that it begins with", part.inputs) for part in stats if part.heading == WOUNDS),
            ],
            attacks=attacks_form(rules, [attack.model_dump(mode="json") for attack in foe.attacks]),
        )
    )


def new_foe(rules: RuleSet[Any, Any], games: Sequence[Option] = ()) -> SheetForm:
    return _form("New foe", rules, _blank(rules), games)


def foe_sheet(rules: RuleSet[Any, Any], foe: Foe, games: Sequence[Option], copy_name: str = "") -> SheetForm:
    """In a game other than the foe's own, its sheet and its attacks begin afresh."""
    if foe.system != rules.name:
        foe = foe.but(system=rules.name, sheet=_blank(rules).sheet, attacks=())
    form = _form("Copy a foe" if copy_name else "Edit a foe", rules, foe, games)
    form.name = copy_name or foe.name
    return form


def foe_fields(rules: RuleSet[Any, Any], current: Foe | None, sent: Mapping[str, str]) -> dict[str, Any]:
    """The fields of `save_foe`: what was edited, laid over the foe as it is now. With no such foe, the whole form."""
    changes = sheets.edited(sent)
    if current is None or current.system != rules.name:
        current = _blank(rules)
        blank = sheets.opening_values(new_foe(rules))
        changes = {
            name: text for name, text in (dict.fromkeys(changes, "no") | dict(sent)).items() if text != blank.get(name)
        }
    fields = current.model_dump(mode="json", exclude={"portrait"})
    sheet = copy.deepcopy(current.sheet)
    for column in columns(rules.sheet):
        if (text := changes.get(f"sheet.{column.name}")) is None:
            continue
        if text.strip() or column.spec.kind != "amount":
            column.put(sheet, text)
        else:  # back to the game's default
            group, _, name = column.name.rpartition(".")
            (sheet.get(group, {}) if group else sheet).pop(name, None)
    attacks = edited_attacks(rules, fields["attacks"], sent, changes)
    return fields | sheets.cast_fields(changes) | {"name": sent.get("name", ""), "sheet": sheet, "attacks": attacks}


def copies_command(sent: Mapping[str, str]) -> dict[str, Any]:
    if not sent.get("foe"):
        raise Invalid("Pick a foe first.", "foe")
    off_stage = sent.get("off_stage") == "yes"
    return {
        "action": "add_character",
        "foe": sent["foe"],
        "count": number(sent.get("more", "").strip() or sent.get("count", "1")),
        **{name: sent.get(name, "").strip() or None for name in ("name", "alias", "side", "visibility")},
        "off_stage": off_stage,
        "joins": sent.get("joins") == "yes" and not off_stage,
    }
