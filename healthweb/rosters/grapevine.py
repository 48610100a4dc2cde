"""Grapevine 3's exchange and game files, saved as XML."""

import re
from collections import Counter
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from healthweb.engine.errors import Invalid
from healthweb.engine.typed import NO, YES, whole_number
from healthweb.engine.words import count, folded, listed, quoted
from healthweb.rosters.roster import Recruit, Roster, wrong
from healthweb.rosters.text import not_a_roster

BINARY = (b"\x04\x00GVBE", b"\x04\x00GVBG")
OUR_LINES = ("vampire", "mortal", "mage")
OTHER_LINES = ("changeling", "demon", "fera", "hunter", "kueijin", "mummy", "various", "werewolf", "wraith")
RANKS = ("apprentice", "initiate", "disciple", "adept", "master")
MOST_TAGS = 400_000
DEAD = ("dead", "deceased", "destroyed", "final death", "killed")
TORPID = ("torpor", "in torpor", "torpid", "torpored")

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
_VAMPIRE_TAG = re.compile(r'<vampire(?:\s++[\w:.-]++\s*+=\s*+(?:"[^"<]*+"|\'[^\'<]*+\'))++', re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s+([\w:.-]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def refuse_binary() -> Invalid:
    return Invalid("This is Grapevine's binary form, which only it can read: save it from Grapevine as XML.")


def read_characters(text: str, roster: Roster) -> None:
    root = _root(text)
    for element in root:
        if _tag(element) in OUR_LINES:
            roster.add(_Character(element, roster).recruit())
    skipped = Counter(tag for element in root if (tag := _tag(element)) in OTHER_LINES)
    lines = listed(f"{many} {line}" for line, many in skipped.items())
    if not roster.recruits:
        raise Invalid("This file has no vampire, mortal or mage" + (f", only {lines}." if skipped else "."))
    if skipped:
        roster.warn(f"Skipped {count(skipped.total(), 'character')} of other game lines: {lines}.")
    roster.warn("Grapevine's other fields (clans, powers, experience, players, plots) have no place on our sheets.")


def _root(text: str) -> Element:
    if text.count("<") > MOST_TAGS:
        raise not_a_roster("This XML is far larger than a roster.")
    try:
        # The text is already decoded, whatever it declares; and Grapevine writes control characters into notes.
        text = _NOT_IN_XML.sub(" ", _DECLARATION.sub("", text)).lstrip(" \t")
        root = fromstring(_VAMPIRE_TAG.sub(_without_aura, text))
    except DefusedXmlException:
        raise Invalid("This XML declares entities, which Grapevine never does, so it was not read.") from None
    except ParseError as error:
        raise Invalid(f"This is not well-formed XML, or it was cut short ({error}).") from None
    if _tag(root) != "grapevine":
        raise not_a_roster("This XML is not Grapevine's.")
    return root


def _without_aura(tag: re.Match[str]) -> str:
    """Grapevine writes a vampire's `aura` twice, which XML forbids. We use neither."""
    return _ATTRIBUTE.sub(lambda attribute: "" if attribute[1].lower() == "aura" else attribute[0], tag[0])


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _attribute(element: Element, name: str) -> str:
    return next((value.strip() for key, value in element.attrib.items() if key.lower() == name), "")


class _Character:
    def __init__(self, element: Element, roster: Roster) -> None:
        self.element, self.roster, self.line = element, roster, _tag(element)
        self.name = _attribute(element, "name")
        self.where = f"The {self.line} {quoted(self.name)}" if self.name else f"A {self.line}"
        self.sheet: dict[str, Any] = {}
        self.sources = {"name": "its name"}

    def recruit(self) -> Recruit:
        if self.line == "mage":
            self._mage()
        else:
            self._live_action()
        self._status()
        npc = _attribute(self.element, "npc").lower() or "no"
        if npc not in YES + NO:
            raise wrong(f"{self.where}, npc", f"It must be yes or no, not {quoted(npc)}.")
        system = "mage" if self.line == "mage" else "masquerade"
        fields = {"name": self.name, "npc": npc in YES, "system": system, "sheet": self.sheet}
        return Recruit(self.where, fields, sources=self.sources)

    def _status(self) -> None:
        status = _attribute(self.element, "status")
        if folded(status) in DEAD:
            self._put("dead", "status", True)
        elif folded(status) in TORPID and self.line == "vampire":
            self._put("torpor", "status", True)
            self.roster.warn("Grapevine does not say when a torpor began, so it begins now", quoted(self.name))
        elif folded(status) not in ("", "active"):
            self.roster.warn(f"The status {quoted(status)} has no meaning here, so these are active", quoted(self.name))

    def _mage(self) -> None:
        self._take("willpower", "willpower")
        self._take("quintessence", "tempquintessence", "quintessence")
        self._put("medicine", "Abilities", self._total("Abilities", "medicine"))
        spheres = {re.sub(r"\s*:\s*", ":", name) for name, _ in self._traits("Spheres")}
        self._put(
            "life", "Spheres", max((dots for dots, rank in enumerate(RANKS, 1) if f"life:{rank}" in spheres), default=0)
        )

    def _live_action(self) -> None:
        self.sheet["kindred"] = self.line == "vampire"
        self._take("willpower", "tempwillpower", "willpower")
        self._humanity("pathtraits" if self.line == "vampire" else "humanity")
        if self.line == "vampire":
            self._blood()
        for category in ("Physical", "Social", "Mental"):
            if traits := self._traits(category):
                atomic = any(_attribute(found, "atomic").lower() in YES for found in self._lists(category))
                self._put(category.lower(), category, len(traits) if atomic else self._total(category))
        levels = {level: self._total("Health Levels", level) for level in ("healthy", "bruised", "wounded")}
        if any(levels.values()):
            for level, boxes in levels.items():
                self._put(level, "Health Levels", boxes)
        if self.line == "mortal" and any(
            _attribute(self.element, name) not in ("", "0") for name in ("blood", "tempblood")
        ):
            self.roster.warn("A mortal has no Blood here, so theirs was left out", quoted(self.name))
        if self._traits("Health Levels") and not all(levels.values()):
            self.roster.warn(f"{self.where} lacks some of the Healthy, Bruised and Wounded levels. Check the track.")

    def _humanity(self, attribute: str) -> None:
        self._take("humanity", attribute)
        if "humanity" in self.sheet:
            self.roster.warn("Grapevine's Humanity and Path Traits run from 1 to 5, so they were doubled.")
            if self.sheet["humanity"] > 5:
                self.roster.warn(f"{self.where} has {self.sheet['humanity']} of those Traits, and so Humanity 10.")
            self.sheet["humanity"] = min(10, 2 * self.sheet["humanity"])

    def _blood(self) -> None:
        self._take("max_blood", "blood")
        self._take("blood", "tempblood")
        self.roster.fit_blood(self.where, self.sheet)

    def _number(self, text: str, source: str) -> int:
        if (number := whole_number(text[:40])) is None:
            raise wrong(f"{self.where}, {source}", f"It must be a whole number, not {quoted(text)}.")
        return number

    def _put(self, field: str, source: str, value: int) -> None:
        self.sheet[field], self.sources[f"sheet.{field}"] = value, source

    def _take(self, field: str, *attributes: str) -> None:
        """From the first of these that is there."""
        if name := next((attribute for attribute in attributes if _attribute(self.element, attribute)), None):
            self._put(field, name, self._number(_attribute(self.element, name), name))

    def _lists(self, name: str) -> list[Element]:
        return [
            child
            for child in self.element
            if _tag(child) == "traitlist" and folded(_attribute(child, "name")) == folded(name)
        ]

    def _traits(self, list_name: str) -> list[tuple[str, str]]:
        traits = (trait for found in self._lists(list_name) for trait in found if _tag(trait) == "trait")
        return [(folded(_attribute(trait, "name")), _attribute(trait, "val") or "1") for trait in traits]

    def _total(self, list_name: str, only: str | None = None) -> int:
        traits = self._traits(list_name)
        return sum(
            self._number(value, f"{list_name}, {quoted(name)}") for name, value in traits if only in (None, name)
        )
