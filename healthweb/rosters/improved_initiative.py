"""Improved Initiative's export: its characters, creatures and saved encounters, in fifth edition."""

import json
from collections import Counter
from typing import Any

from healthweb.campaign.naming import numbered
from healthweb.campaign.state import MOST_FOES, FoeGroup, Prepared
from healthweb.engine.errors import Invalid, TooLarge
from healthweb.engine.fields import specs
from healthweb.engine.parsing import parse
from healthweb.engine.typed import whole_number
from healthweb.engine.values import NAME_LENGTH
from healthweb.engine.words import UNPRINTABLE, folded, quoted
from healthweb.rosters import stat_blocks
from healthweb.rosters.cast_columns import with_modifier
from healthweb.rosters.json_files import value_at
from healthweb.rosters.roster import PlannedFight, Recruit, Roster, wrong
from healthweb.rules.fifth_edition.sheet import Creature

OLD_PREFIX = "ImprovedInitiative."
KINDS = ("PersistentCharacters", "PlayerCharacters", "Creatures", "SavedEncounters")
MOST_COMBATANTS = 20_000

_SPECS = {spec.name: spec for spec in specs(Creature)}


def is_export(document: Any) -> bool:
    return isinstance(document, dict) and any(
        key.startswith(OLD_PREFIX) or key.partition(".")[0] in KINDS for key in document
    )


def read_export(document: dict[str, Any], roster: Roster) -> None:
    records, reader = _records(document, roster), _Reader(roster)
    for character in records["PersistentCharacters"]:
        reader.character(character)
    for block in records["PlayerCharacters"]:  # which an upgrade copied into the others, and left
        if folded(reader.name(block.get("Name"))) not in reader.characters:
            reader.character({"StatBlock": {"Player": "player"} | block})
    for block in records["Creatures"]:
        reader.creature(block)
    combatants = [
        _list(encounter.get("Combatants") or encounter.get("Creatures")) for encounter in records["SavedEncounters"]
    ]
    if sum(map(len, combatants)) > MOST_COMBATANTS:
        raise TooLarge(f"This file's encounters have more than {MOST_COMBATANTS:,} combatants.")
    for encounter, its_own in zip(records["SavedEncounters"], combatants, strict=True):
        reader.encounter(encounter.get("Name"), its_own)
    if not (roster.recruits or roster.foes or roster.fights):
        raise Invalid("This export of Improved Initiative has no characters, creatures or saved encounters to take.")
    roster.warn("Improved Initiative's other fields (actions, traits, saves, skills) have no place on our sheets.")


def _records(document: dict[str, Any], roster: Roster) -> dict[str, list[dict[str, Any]]]:
    records: dict[str, list[dict[str, Any]]] = {kind: [] for kind in KINDS}
    for key, value in document.items():
        kind, _, identifier = key.removeprefix(OLD_PREFIX).partition(".")
        if identifier and kind not in KINDS:
            roster.warn("Left out of Improved Initiative's export", quoted(kind))
        elif identifier:
            try:
                record = json.loads(value, strict=False) if isinstance(value, str) else value
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise wrong(quoted(key), "It is not as Improved Initiative writes it.")
            records[kind].append(record)
    return records


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _is_player(block: Any) -> bool:
    return value_at(block, "Player") not in (None, "", "npc")


class _Reader:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.characters: set[str] = set()
        self.by_id: dict[str, str] = {}
        self.foes: dict[str, str] = {}
        """Each one's name in the library, by all that it has."""
        self.foe_names: set[str] = set()
        self.fight_names: set[str] = set()

    def name(self, given: Any) -> str:
        name = " ".join(UNPRINTABLE.sub(" ", str(given or "")[:300]).split())
        if len(name) > NAME_LENGTH:
            self.roster.warn(f"A name was cut to {NAME_LENGTH} characters", quoted(name))
        return name[:NAME_LENGTH].strip()

    def _free(self, name: str, taken: set[str]) -> str:
        if folded(name) in taken:
            wanted, name = name, next(numbered(name, taken, 2))
            self.roster.warn("A second of one name was numbered", f"{quoted(wanted)} as {quoted(name)}")
        taken.add(folded(name))
        return name

    def character(self, character: dict[str, Any]) -> None:
        block = character.get("StatBlock")
        name = self.name(character.get("Name") or value_at(block, "Name"))
        if not name:
            self.roster.warn("Skipped a character that has no name.")
        elif self.roster.for_library and _is_player(block):
            self.roster.warn("Skipped, since a player's character is no foe", quoted(name))
        else:
            name = self._free(name, self.foe_names if self.roster.for_library else self.characters)
            recruit = self._recruit(f"The character {quoted(name)}", name, block, character)
            recruit.fields["npc"] = not _is_player(block)
            if notes := str(character.get("Notes") or "").strip():
                recruit.notes["gm_notes"] = "\n".join(filter(None, [notes, recruit.notes.get("gm_notes")]))
            self.by_id[str(character.get("Id"))] = name
            self.roster.add(recruit)

    def creature(self, block: Any, combatant: Any = None) -> str | None:
        """Returns its name in the library. A combatant that is hurt, or has an alias, is a foe of its own."""
        name, alias = self.name(value_at(block, "Name")), self.name(value_at(combatant, "Alias"))
        if not name:
            self.roster.warn("Skipped a creature that has no name.")
            return None
        recruit = self._recruit(f"The creature {quoted(name)}", name, block, combatant)
        sheet = recruit.fields["sheet"]
        if alias and alias != name:
            recruit.fields["alias"] = alias
        identity = json.dumps([recruit.fields, recruit.notes], sort_keys=True)
        if identity not in self.foes:
            if len(self.foes) >= MOST_FOES:
                raise TooLarge(f"This file has more than {MOST_FOES} creatures, which is all that a library holds.")
            hurt = f"{sheet['hp']} HP" if "hp" in sheet else ""
            differences = [
                recruit.fields.get("alias"),
                hurt,
                f"{sheet['temp_hp']} temporary" if "temp_hp" in sheet else "",
            ]
            if difference := ", ".join(filter(None, differences)):
                name = self.name(f"{name} ({difference})")
                self.roster.warn("A combatant with an alias or other hit points became a foe of its own", quoted(name))
            recruit.fields["name"] = self.foes[identity] = self._free(name, self.foe_names)
            self.roster.foes.append(recruit)
        return self.foes[identity]

    def encounter(self, given: Any, combatants: list[Any]) -> None:
        name = self._free(self.name(given) or "Saved encounter", self.fight_names)
        groups: Counter[tuple[str, bool]] = Counter()
        characters = []
        for combatant in combatants:
            block = value_at(combatant, "StatBlock") or value_at(combatant, "Statblock")
            known = (
                None
                if self.roster.for_library
                else self.by_id.get(str(value_at(combatant, "PersistentCharacterId") or ""))
            )
            if known or _is_player(block):
                characters.append(known or self.name(value_at(block, "Name")))
            elif foe := self.creature(block, combatant):
                groups[foe, value_at(combatant, "Hidden") is True] += 1
            if value_at(combatant, "Tags") or value_at(combatant, "CurrentNotes"):
                self.roster.warn("Combatants' tags and notes were left out of these encounters", quoted(name))
        where = f"The encounter {quoted(name)}"
        try:
            foes = [
                parse(FoeGroup, {"foe": foe, "count": count, "visibility": "hidden" if hidden else None})
                for (foe, hidden), count in groups.items()
            ]
            self.roster.fights.append(PlannedFight(where, parse(Prepared, {"name": name}).name, foes, characters))
        except Invalid as refusal:
            raise wrong(where, refusal.message, refusal.field) from None

    def _recruit(self, where: str, name: str, block: Any, now: Any) -> Recruit:
        """`now` is the character or combatant that has the stat block, and its present hit points."""
        if not isinstance(block, dict):
            raise wrong(where, "It has no stat block.")
        recruit = Recruit(where, {"name": name, "system": stat_blocks.SYSTEM, "sheet": {}})
        sheet = recruit.fields["sheet"]

        def number(record: Any, path: str) -> int | None:
            if (value := value_at(record, path)) in (None, ""):
                return None
            if (whole := whole_number(str(value)[:40])) is None:
                raise wrong(f"{where}, {path}", f"It must be a whole number, not {quoted(value)}.")
            return whole

        def put(field: str, value: int | None, most: int | None = None) -> None:
            if value is not None:
                spec = _SPECS[field]
                sheet[field] = max(spec.least or 0, min(value, most or spec.most or value))
                if sheet[field] != value:
                    self.roster.warn(
                        f"{spec.label} was out of range", f"{quoted(name)} from {value:,} to {sheet[field]:,}"
                    )

        put("max_hp", number(block, "HP.Value"))
        if "max_hp" not in sheet:
            sheet["max_hp"] = _SPECS["max_hp"].default
            self.roster.warn(f"These have no hit points, and get {sheet['max_hp']}", quoted(name))
        put("armor_class", number(block, "AC.Value"))
        put("temp_hp", number(now, "TemporaryHP") or None)
        if (left := number(now, "CurrentHP")) != number(block, "HP.Value"):
            put("hp", left, sheet["max_hp"])
        if (constitution := number(block, "Abilities.Con")) is not None:
            put("constitution", stat_blocks.modifier(constitution))
        sheet |= stat_blocks.hit_dice(str(value_at(block, "HP.Notes") or "")) | {"monster": not _is_player(block)}
        dexterity = stat_blocks.modifier(10 if (score := number(block, "Abilities.Dex")) is None else score)
        recruit.fields["initiative"] = with_modifier("1d20", dexterity + (number(block, "InitiativeModifier") or 0))
        if block.get("InitiativeAdvantage") or block.get("InitiativeSpecialRoll"):
            self.roster.warn("These roll initiative with one plain die here", quoted(name))
        for field in stat_blocks.DEFENCES:
            if text := ", ".join(map(str, _list(block.get(f"Damage{field.capitalize()}")))):
                stat_blocks.put_defence(recruit, field, text, self.roster)
        return recruit
