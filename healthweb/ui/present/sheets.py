"""The forms that are sent whole: a character's sheet, and the campaign's settings."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from healthweb.engine.errors import Invalid
from healthweb.engine.fields import WOUNDS, Spec, Style, specs
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import Column, columns, from_text, to_text
from healthweb.rules import rule_sets
from healthweb.rules.house_keys import house_rule_key
from healthweb.ui.models.forms import Option
from healthweb.ui.models.sheets import Input, Section, SheetForm
from healthweb.ui.present import attack_sheets
from healthweb.ui.present.unused_fields import is_unused_on_sheet
from healthweb.ui.present.widgets import buttons, number
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

ROLES = {"no": "A player", "yes": "The game master"}
SIDES = {"party": "The party", "foe": "A foe", "other": "Neither"}
TAGS = Spec("tags", "Tags", "", "words", required=False, default=(), style=Style())
VISIBILITIES = {"full": "Their track", "vague": "Only a word", "hidden": "Nothing"}
PRIVACY = {"open": "Open", "private": "Private"}
OWN_HEALING = {"free": "Freely", "ask": "By asking"}
TYPING_HELP = {"words": "Separate them with commas.", "pairs": "Each as “Name: 2”, separated with commas."}


def choice(name: str, label: str, labels: Mapping[str, str], value: str) -> Input:
    return Input(name, label, "choice", value, options=buttons(name, labels, value))


def _input(name: str, label: str, spec: Spec, text: str) -> Input:
    if spec.kind == "choice":
        return choice(name, label, spec.choices, text)
    kind = "number" if spec.kind == "amount" else "switch" if spec.kind == "switch" else "text"
    return Input(name, label, kind, text, f"{spec.help} {TYPING_HELP.get(spec.kind, '')}".strip())


def sheet_sections(rules: RuleSet[Any, Any], written: Mapping[str, Any] | None) -> list[Section]:
    """With nothing `written`, it is a new character's: the defaults, and no wounds."""
    sections: dict[str, list[Input]] = {}
    for column in columns(rules.sheet):
        if (written or column.section != WOUNDS) and not is_unused_on_sheet(rules, column.spec):
            text = column.text(written) if written else to_text(column.spec, column.spec.default)
            box = _input(f"sheet.{column.name}", column.label, column.spec, text)
            box.key = rules.name
            sections.setdefault(column.section, []).append(box)
    kinds = ("number", "choice", "text", "switch")
    return [
        Section(heading or "Sheet", sorted(inputs, key=lambda box: kinds.index(box.kind)))
        for heading, inputs in sorted(sections.items(), key=lambda section: (section[0] != WOUNDS, section[0]))
    ]


def on_for_foes(rules: RuleSet[Any, Any]) -> list[Column]:
    return [column for column in columns(rules.sheet) if column.spec.style.on_for_foes]


def _add_twins_for_foes(rules: RuleSet[Any, Any], sections: list[Section]) -> None:
    """A switch that starts on for a foe is there twice. The styles show one, by the side that is picked."""
    names = {f"sheet.{column.name}" for column in on_for_foes(rules)}
    for section in sections:
        for box in [box for box in section.inputs if box.name in names]:
            section.inputs.insert(section.inputs.index(box) + 1, replace(box, name=f"foe.{box.name}", value="yes"))


def cast_inputs(rules: RuleSet[Any, Any], alias: str, tags: Sequence[str], initiative: str) -> list[Input]:
    return [
        Input("alias", "Alias", "short", alias, "Players see only this."),
        Input("tags", "Tags", "short", to_text(TAGS, tags), "With commas between."),
        Input("initiative", "Initiative", "short", initiative, f"{rules.initiative} if empty"),
    ]


def note_inputs(notes: str, gm_notes: str) -> list[Input]:
    return [
        Input("notes", "For the player and you", "area", notes),
        Input("gm_notes", "For you alone", "area", gm_notes),
    ]


def _off_stage(is_off: bool) -> Input:
    return Input(
        "off_stage", "Off stage", "switch", "yes" if is_off else "no", "Out of the story for now, and looked after."
    )


def cast_fields(boxes: Mapping[str, str]) -> dict[str, Any]:
    """Those that a character and a foe both have, for whichever of their boxes are given."""
    fields: dict[str, Any] = {
        name: boxes[name] for name in ("side", "visibility", "notes", "gm_notes") if name in boxes
    }
    fields |= {name: boxes[name].strip() for name in ("alias", "initiative") if name in boxes}
    if "tags" in boxes:
        fields["tags"] = from_text(TAGS, boxes["tags"], TAGS.label)
    return fields


def _stamp(text: str) -> int:
    return zlib.crc32(text.replace("\r\n", "\n").encode("utf-8", "replace"))


def opening_values(form: SheetForm) -> dict[str, str]:
    values = {box.name: box.value for section in (*form.sections, *form.folded) for box in section.inputs}
    return values | (attack_sheets.opening_values(form.attacks) if form.attacks else {}) | {"name": form.name}


def stamped(form: SheetForm) -> SheetForm:
    form.was = json.dumps({name: _stamp(text) for name, text in opening_values(form).items()})
    return form


def edited(sent: Mapping[str, str]) -> dict[str, str]:
    """The boxes that differ from when the form opened. A switch that is off is not sent at all."""
    try:
        was = dict(json.loads(sent.get("was", "")))
    except (ValueError, TypeError, RecursionError):
        raise Invalid("That form is incomplete. Close it and open it again.") from None
    switched_off = {name: "no" for name, stamp in was.items() if name not in sent and stamp == _stamp("yes")}
    return switched_off | {
        name: sent[name] for name, stamp in was.items() if name in sent and _stamp(sent[name]) != stamp
    }


def new_sheet(
    rules: RuleSet[Any, Any], *, by_gm: bool, mid_encounter: bool = False, games: Sequence[Option] = ()
) -> SheetForm:
    form = SheetForm("Add a character" if by_gm else "Make your character", sections=sheet_sections(rules, None))
    if by_gm:
        form.games = list(games)
        _add_twins_for_foes(rules, form.sections)
        who = [
            choice("side", "Side", SIDES, "party"),
            choice("npc", "Played by", {"": "The usual"} | ROLES, ""),
            choice("visibility", "The table sees", {"": "The usual"} | VISIBILITIES, ""),
            Input("count", "Numbered copies", "number", "1"),
        ]
        who[2].help = "The usual: players play the party, and show their tracks. You play the rest, who show a word."
        if mid_encounter:
            who.append(Input("joins", "Joins the encounter", "switch", "yes", "By their initiative, or else last."))
        form.sections.insert(0, Section("", who))
        more = [*cast_inputs(rules, "", (), ""), _off_stage(False), *note_inputs("", "")]
        form.folded = [Section("Alias, tags, initiative, off stage and notes", more)]
        form.attacks = attack_sheets.attacks_form(rules, ())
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
    side, off_stage = sent.get("side", "party"), sent.get("off_stage") == "yes"
    npc = sent["npc"] == "yes" if sent.get("npc") else side != "party"
    if side == "foe":
        names = (f"sheet.{column.name}" for column in on_for_foes(rules))
        sent = {**sent, **{name: sent.get(f"foe.{name}", "no") for name in names}}
    return (
        new_character(rules, sent)
        | cast_fields(sent)
        | {
            "action": "add_character",
            "system": rules.name,
            "npc": npc,
            "side": sent.get("side"),
            "visibility": sent.get("visibility") or None,
            "off_stage": off_stage,
            "joins": sent.get("joins") == "yes" and not off_stage,
            "count": number(sent.get("count", "").strip() or "1"),
            "attacks": attack_sheets.edited_attacks(rules, (), sent, {}),
        }
    )


def character_sheet(character: CharacterView) -> SheetForm:
    rules = character.rules
    who = [
        choice("side", "Side", SIDES, character.side),
        choice("npc", "Played by", ROLES, "yes" if character.npc else "no"),
        choice("visibility", "The table sees", VISIBILITIES, character.visibility),
    ]
    notes = Section("Notes", note_inputs(character.notes, character.gm_notes))
    more = [*cast_inputs(rules, character.alias, character.tags, character.initiative), _off_stage(character.off_stage)]
    return stamped(
        SheetForm(
            "Correct the sheet",
            character.name,
            sections=[Section("", who), *sheet_sections(rules, character.sheet), notes],
            folded=[Section("Alias, tags, initiative and off stage", more)],
            attacks=attack_sheets.attacks_form(rules, character.attacks),
        )
    )


def corrections(character: CharacterView, sent: Mapping[str, str]) -> dict[str, Any]:
    """The fields of `edit_character`, for what was edited alone."""
    changes = edited(sent)
    fields = cast_fields(changes)
    for column in columns(character.rules.sheet):
        if (text := changes.get(f"sheet.{column.name}")) is not None:
            column.put(fields.setdefault("sheet", {}), text)
    fields |= {name: changes[name] == "yes" for name in ("npc", "off_stage") if name in changes}
    if "npc" in changes and "side" in sent:  # or it would follow, against what the form shows
        fields.setdefault("side", character.side)
    attacks = attack_sheets.edited_attacks(character.rules, character.attacks, sent, changes)
    if attacks != list(character.attacks):
        fields["attacks"] = attacks
    return fields | ({"name": changes["name"]} if "name" in changes else {})


def _table_section(view: View) -> Section:
    privacy = choice("privacy", "The game is", PRIVACY, "private" if view.is_private else "open")
    privacy.help = (
        "In a private game a player knows their own sheet and only the names of the rest, "
        "and the shared screen shows nobody."
    )
    healing = choice("own_healing", "Players remove their own wounds", OWN_HEALING, view.own_healing)
    healing.help = "By asking, a player's plain removal of their own wounds waits until you or your staff allow it."
    return Section("The table", [privacy, healing])


def settings_sheet(view: View) -> SheetForm:
    """With the house rules of the games in play."""
    in_play = {view.rules.name, *(character.system for character in view.characters.values())}
    sections = [_table_section(view)]
    for rules in rule_sets().values():
        house, declared = view.house_rules(rules), specs(rules.house)
        if rules.name in in_play and declared:
            inputs = [
                _input(house_rule_key(rules, spec.name), spec.label, spec, to_text(spec, getattr(house, spec.name)))
                for spec in declared
            ]
            sections.append(Section(f"{rules.title} house rules", inputs))
    return stamped(SheetForm("Campaign", view.name, sections=sections))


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
    return fields | {name: changes[name] for name in ("name", "privacy", "own_healing") if name in changes}
