"""The forms that are sent whole: a character's sheet, and the campaign's settings."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from healthweb.engine.errors import Invalid
from healthweb.engine.fields import WOUNDS, Spec, specs
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import columns, from_text, to_text
from healthweb.rules import rule_sets
from healthweb.rules.house_keys import house_rule_key
from healthweb.ui.models.sheets import Input, Section, SheetForm
from healthweb.ui.present.widgets import buttons, number
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

ROLES = {"no": "A player", "yes": "The game master"}
VISIBILITIES = {"full": "Their track", "vague": "Only a word", "hidden": "Nothing"}
TYPING_HELP = {"words": "Separate them with commas.", "pairs": "Each as “Name: 2”, separated with commas."}


def _choice(name: str, label: str, labels: Mapping[str, str], value: str) -> Input:
    return Input(name, label, "choice", value, options=buttons(name, labels, value))


def _input(name: str, label: str, spec: Spec, text: str) -> Input:
    if spec.kind == "choice":
        return _choice(name, label, spec.choices, text)
    kind = "number" if spec.kind == "amount" else "switch" if spec.kind == "switch" else "text"
    return Input(name, label, kind, text, f"{spec.help} {TYPING_HELP.get(spec.kind, '')}".strip())


def _sheet_sections(rules: RuleSet[Any, Any], written: Mapping[str, Any] | None) -> list[Section]:
    """With nothing `written`, it is a new character's: the defaults, and no wounds."""
    sections: dict[str, list[Input]] = {}
    for column in columns(rules.sheet):
        if written or column.section != WOUNDS:
            text = column.text(written) if written else to_text(column.spec, column.spec.default)
            box = _input(f"sheet.{column.name}", column.label, column.spec, text)
            box.key = rules.name
            sections.setdefault(column.section, []).append(box)
    kinds = ("number", "choice", "text", "switch")
    return [
        Section(heading or "Sheet", sorted(inputs, key=lambda box: kinds.index(box.kind)))
        for heading, inputs in sorted(sections.items(), key=lambda section: (section[0] != WOUNDS, section[0]))
    ]


def _stamp(text: str) -> int:
    return zlib.crc32(text.replace("\r\n", "\n").encode("utf-8", "replace"))


def _stamped(form: SheetForm) -> SheetForm:
    values = {box.name: box.value for section in form.sections for box in section.inputs} | {"name": form.name}
    form.was = json.dumps({name: _stamp(text) for name, text in values.items()})
    return form


def edited(sent: Mapping[str, str]) -> dict[str, str]:
    """The boxes that differ from when the form opened. A switch that is off is not sent at all."""
    try:
        was = dict(json.loads(sent.get("was", "")))
    except (ValueError, TypeError, RecursionError):
        raise Invalid("That form is incomplete. Close it and open it again.") from None
    return {name: text for name, stamp in was.items() if _stamp(text := sent.get(name, "no")) != stamp}


def new_sheet(rules: RuleSet[Any, Any], *, by_gm: bool, mid_encounter: bool = False) -> SheetForm:
    form = SheetForm("Add a character" if by_gm else "Make your character", sections=_sheet_sections(rules, None))
    if by_gm:
        form.games = buttons("game", {name: game.title for name, game in rule_sets().items()}, rules.name)
        shown = {"": "The usual"} | VISIBILITIES
        who = [
            _choice("npc", "Played by", ROLES, "no"),
            _choice("visibility", "The table sees", shown, ""),
            Input("count", "Numbered copies", "number", "1"),
        ]
        who[1].help = "The usual: a player's track, and only a word for your own."
        if mid_encounter:
            who.append(Input("joins", "Joins the encounter", "switch", "yes", "Last in the turn order."))
        form.sections.insert(0, Section("", who))
    return form


def new_character(rules: RuleSet[Any, Any], sent: Mapping[str, str]) -> dict[str, Any]:
    """The `name` and `sheet` that a new character's form gives. An empty box means the default."""
    sheet: dict[str, Any] = {}
    for column in columns(rules.sheet):
        text = sent.get(
            f"sheet.{column.name}", "no" if column.spec.kind == "switch" and column.section != WOUNDS else ""
        )
        if text.strip():
            column.put(sheet, text)
    return {"name": sent.get("name", ""), "sheet": sheet}


def add_command(rules: RuleSet[Any, Any], sent: Mapping[str, str]) -> dict[str, Any]:
    return new_character(rules, sent) | {
        "action": "add_character",
        "system": rules.name,
        "npc": sent.get("npc") == "yes",
        "visibility": sent.get("visibility") or None,
        "joins": sent.get("joins") == "yes",
        "count": number(sent.get("count", "").strip() or "1"),
    }


def character_sheet(character: CharacterView) -> SheetForm:
    who = [
        _choice("npc", "Played by", ROLES, "yes" if character.npc else "no"),
        _choice("visibility", "The table sees", VISIBILITIES, character.visibility),
    ]
    notes = [
        Input("notes", "For the player and you", "area", character.notes),
        Input("gm_notes", "For you alone", "area", character.gm_notes),
    ]
    sections = [Section("", who), *_sheet_sections(character.rules, character.sheet), Section("Notes", notes)]
    return _stamped(SheetForm("Correct the sheet", character.name, sections=sections))


def corrections(character: CharacterView, sent: Mapping[str, str]) -> dict[str, Any]:
    """The fields of `edit_character`, for what was edited alone."""
    changes, fields = edited(sent), {}
    for column in columns(character.rules.sheet):
        if (text := changes.get(f"sheet.{column.name}")) is not None:
            column.put(fields.setdefault("sheet", {}), text)
    if "npc" in changes:
        fields["npc"] = changes["npc"] == "yes"
    return fields | {name: changes[name] for name in ("name", "visibility", "notes", "gm_notes") if name in changes}


def settings_sheet(view: View) -> SheetForm:
    """With the house rules of the games in play."""
    in_play = {view.rules.name, *(character.system for character in view.characters.values())}
    sections = []
    for rules in rule_sets().values():
        house, declared = view.house_rules(rules), specs(rules.house)
        if rules.name in in_play and declared:
            inputs = [
                _input(house_rule_key(rules, spec.name), spec.label, spec, to_text(spec, getattr(house, spec.name)))
                for spec in declared
            ]
            sections.append(Section(f"{rules.title} house rules", inputs))
    return _stamped(SheetForm("Campaign", view.name, sections=sections))


def settings_edits(sent: Mapping[str, str]) -> dict[str, Any]:
    """The fields of `edit_campaign`, for what was edited alone."""
    changes = edited(sent)
    house = {
        key: from_text(spec, changes[key], spec.label)
        for rules in rule_sets().values()
        for spec in specs(rules.house)
        if (key := house_rule_key(rules, spec.name)) in changes
    }
    fields: dict[str, Any] = {"house_rules": house} if house else {}
    return fields | ({"name": changes["name"]} if "name" in changes else {})
