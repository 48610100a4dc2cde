"""Actors exported from Foundry VTT's World of Darkness 20 system: one, or a list of them."""

import re
from typing import Any

from healthweb.engine.errors import Invalid
from healthweb.engine.typed import whole_number
from healthweb.engine.words import quoted, some
from healthweb.rosters.json_files import value_at
from healthweb.rosters.roster import Recruit, Roster, wrong
from healthweb.rosters.text import not_a_roster

KINDS = ("mage", "mortal", "vampire")
LEVELS = ("hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
MARKS = ("aggravated", "lethal", "bashing")
PLAIN_VARIANTS = ("", "general", *KINDS)
MAGE_BOXES, VAMPIRE_BOXES = 7, 8


def read_actors(documents: list[Any], roster: Roster) -> None:
    if not documents or not all(isinstance(value_at(document, "type"), str) for document in documents):
        raise not_a_roster("This JSON is not a Foundry actor: it has no “type”.")
    others = []
    for document in documents:
        actor = _Actor(document)
        if actor.kind in KINDS:
            roster.add(actor.recruit(roster))
        else:
            others.append(f"{actor.where} is a {quoted(actor.kind.capitalize())}")
    if others and not roster.recruits:
        raise Invalid(f"{some(others)}. Healthweb imports Foundry's mages, mortals and vampires.", "type")
    if others:
        roster.warn(f"Skipped, since only mages, mortals and vampires are imported: {some(others)}.")
    roster.warn(
        "Foundry's other fields (most Attributes and Abilities, powers, other gear) have no place on our sheets."
    )


class _Actor:
    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document
        self.system = document.get("system", document.get("data", {}))
        self.where = f"The actor {quoted(document['name'])}" if document.get("name") else "An actor"
        if not isinstance(self.system, dict) or not isinstance(document.get("items") or [], list):
            raise wrong(self.where, "Its “system” or its “items” is not as Foundry writes it.")
        game = value_at(document, "_stats.systemId") or value_at(document, "flags.exportSource.system")
        if game not in (None, "worldofdarkness"):
            raise wrong(self.where, f"It is from Foundry's {quoted(game)} system, not World of Darkness 20.")
        kind = document["type"].strip().lower()
        self.has_items = kind == "pc"
        self.kind = str(value_at(self.system, "settings.splat") or "mortal").strip().lower() if self.has_items else kind
        numbers = re.findall(r"[0-9]{1,4}", str(value_at(self.system, "settings.version") or ""))
        self.version = tuple(map(int, numbers[:2])) or (99,)
        self.sheet: dict[str, Any] = {}
        self.sources = {"name": "its name"}

    def recruit(self, roster: Roster) -> Recruit:
        self._take("willpower", *self._advantage("willpower", "permanent"))
        boxes = self._vampire(roster) if self.kind == "vampire" else self._mage(roster)
        self._armour(roster)
        if (variant := str(value_at(self.system, "settings.variant") or "").strip()).lower() not in PLAIN_VARIANTS:
            roster.warn(
                f"{self.where} is of the variant {quoted(variant)}, and comes in as a plain {self.kind}, "
                "without whatever that variant adds."
            )
        for mark in MARKS:
            self._take(mark, self._field(f"health.damage.{mark}"))
            if self.sheet.get(mark, 0) > boxes:
                roster.warn(f"{self.where} has more damage than our track has boxes. The lightest was dropped.")
                self.sheet[mark] = boxes
            boxes -= max(0, self.sheet.get(mark, 0))
        system = "masquerade" if self.kind == "vampire" else "mage"
        fields = {"name": self.document.get("name", ""), "system": system, "sheet": self.sheet}
        return Recruit(self.where, fields, sources=self.sources)

    def _armour(self, roster: Roster) -> None:
        """All that is worn adds up."""
        for item in self.document.get("items") or []:
            if str(value_at(item, "type")).lower() != "armor":
                continue
            piece, which = item.get("system", item.get("data")), quoted(item.get("name", "armour"))
            if value_at(piece, "isequipped") not in (True, "true"):
                roster.warn(f"{self.where} has armour that is not worn, and was left out", which)
            elif self.kind == "vampire":
                roster.warn(f"{self.where} wears armour, which Masquerade's sheet has no place for", which)
            else:
                armour, self.sources["sheet.armor"] = self.sheet.setdefault("armor", {}), "its armour"
                for mark in MARKS:
                    soak = self._number((f"the item {which}", value_at(piece, f"soak.{mark}")))
                    armour[mark] = armour.get(mark, 0) + (soak[1] if soak else 0)

    def _mage(self, roster: Roster) -> int:
        self.sheet["awakened"] = self.kind == "mage"
        self._take("stamina", self._field("attributes.stamina.value"))
        self._take(
            "quintessence", *self._item("advantage", "quintessence", "temporary"), self._field("quintessence.temporary")
        )
        self._take("life", *self._item("sphere", "life", "value"), self._field("spheres.life.value"))
        medicine = self._by_version((3, 1), "abilities.medicine.value", "abilities.knowledge.medicine.value")
        self._take("medicine", *self._item("ability", "medicine", "value"), *medicine)
        self.sheet["extra_boxes"], self.sources["sheet.extra_boxes"] = self._extra("bruised"), "health.bruised"
        if any(map(self._extra, LEVELS)):
            roster.warn(f"{self.where} has extra boxes below Bruised, which our track cannot have. They were left out.")
        return MAGE_BOXES + self.sheet["extra_boxes"]

    def _vampire(self, roster: Roster) -> int:
        self._take("humanity", *self._advantage("path", "permanent"), *self._item("advantage", "humanity", "permanent"))
        self._take("blood", *self._advantage("bloodpool", "temporary"))
        self._take("max_blood", *self._advantage("bloodpool", "max"))
        roster.fit_blood(self.where, self.sheet)
        if any(map(self._extra, ("bruised", *LEVELS))):
            roster.warn(f"{self.where} has extra health boxes, which were left out. Add them on the sheet.")
        roster.warn(
            "Foundry has no Trait counts, so vampires get 5 Physical, 5 Social and 5 Mental. Correct their sheets."
        )
        return VAMPIRE_BOXES

    def _field(self, path: str) -> tuple[str, Any]:
        return path, value_at(self.system, path)

    def _by_version(self, since: tuple[int, int], new: str, old: str) -> list[tuple[str, Any]]:
        """An upgraded actor can have both, and one of them stale."""
        return [self._field(path) for path in ((new, old) if self.version >= since else (old, new))]

    def _advantage(self, name: str, part: str) -> list[tuple[str, Any]]:
        return self._item("advantage", name, part) + self._by_version(
            (2, 2), f"advantages.{name}.{part}", f"{name}.{part}"
        )

    def _item(self, kind: str, name: str, part: str) -> list[tuple[str, Any]]:
        return [
            (f"the item {name}", value_at(item, f"system.{part}"))
            for item in (self.document.get("items") or [] if self.has_items else [])
            if str(value_at(item, "type")).lower() == kind
            and str(value_at(item, "system.id")).lower().rpartition(".")[2] == name
        ]

    def _number(self, *candidates: tuple[str, Any]) -> tuple[str, int] | None:
        """The first that is there. Foundry's forms save some numbers as text."""
        for source, value in candidates:
            if value is not None and value != "":
                if (number := whole_number(str(value)[:40])) is None:
                    raise wrong(f"{self.where}, {source}", f"It must be a whole number, not {quoted(value)}.")
                return source, number
        return None

    def _take(self, field: str, *candidates: tuple[str, Any]) -> None:
        if found := self._number(*candidates):
            self.sources[f"sheet.{field}"], self.sheet[field] = found

    def _extra(self, level: str) -> int:
        found = self._number(self._field(f"health.{level}.total"), self._field(f"health.{level}.value"))
        return max(0, found[1] - 1) if found else 0
