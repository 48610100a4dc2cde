"""Asking for one part of a definition. Each question both joins the form and writes its answer into the part."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from healthweb.engine.direction import isolated
from healthweb.ui.models.builder import Block, Entry, Press, Section
from healthweb.ui.present.builder_answers import IMPLIED_TITLE, NO, UNITS, YES

Path = tuple[str | int, ...]
UNIT_LABELS = dict(zip(UNITS, ("Turns of 3 seconds", "Minutes", "Hours", "Days", "Years"), strict=True))
REMOVED = "removed"
"""The answer that holds the place of the last item removed. Its own answers stay, so it can be put back."""


def sets(label: str, answers: Mapping[str, str], **more: Any) -> Press:
    return Press(label, json.dumps(answers), **more)


def choice_entry(place: str, label: str, options: Mapping[str, str], chosen: str, note: str = "") -> Entry:
    presses = [sets(called, {place: value}, on=value == chosen) for value, called in options.items()]
    return Entry(place, label, "choice", note=note, options=presses)


@dataclass(frozen=True)
class Part:
    answers: Mapping[str, str]
    places: dict[Path, tuple[str, Entry | Block]]
    """Where in the form each path of the definition is asked, in words and as a model. All parts share it."""
    asks: list[Entry]
    """Where its next question goes."""
    called: str = ""
    under: str = ""
    path: Path = ()
    written: dict[str, Any] = field(default_factory=dict)

    def into(self, asks: list[Entry]) -> "Part":
        return replace(self, asks=asks)

    def block(self, blocks: list[Block], name: str) -> "Part":
        blocks.append(block := Block(f"{self.under}+{name}"))
        return self.into(block.asks)

    def inner(self, name: str) -> "Part":
        written = self.written[name] = {}
        return replace(self, under=f"{self.under}{name}.", path=(*self.path, name), written=written)

    def answer(self, name: str) -> str:
        return self.answers.get(self.under + name, "")

    def _ask(self, name: str, entry: Entry) -> None:
        self.asks.append(entry)
        self.places[*self.path, name] = ", ".join(filter(None, [self.called, entry.label])), entry

    def text(
        self,
        name: str,
        label: str,
        usual: str = "",
        *,
        note: str = "",
        kind: Literal["text", "sentence", "paragraphs"] = "text",
    ) -> None:
        typed = self.answer(name)
        self._ask(name, Entry(self.under + name, label, kind, typed, usual, note))
        if value := typed if typed.strip() else usual:
            self.written[name] = value

    def title(self, label: str, usual: str) -> None:
        self.text("title", label, usual)
        if (self.written["name"], self.written["title"]) == (self.answer("name"), self.answer(IMPLIED_TITLE)):
            del self.written["title"]

    def number(self, name: str, label: str, usual: int | None = None, *, note: str = "") -> None:
        typed = self.answer(name)
        self._ask(name, Entry(self.under + name, label, "number", typed, "" if usual is None else str(usual), note))
        if (value := _whole(typed) if typed.strip() else usual) is not None:
            self.written[name] = value

    def pick(self, name: str, label: str, options: Mapping[str, str], *, note: str = "", usual: str = "") -> str:
        """A choice that writes nothing. With no `usual`, the first option is."""
        chosen = self.answer(name) if self.answer(name) in options else usual or next(iter(options))
        self._ask(name, choice_entry(self.under + name, label, options, chosen, note))
        return chosen

    def choice(self, name: str, label: str, options: Mapping[str, str], *, note: str = "") -> str:
        if chosen := self.pick(name, label, options, note=note):
            self.written[name] = chosen
        return chosen

    def refer(
        self, name: str, label: str, options: Mapping[str, str], names: Mapping[str, str], *, usual: str = ""
    ) -> None:
        """A choice among other parts, by key. `names` gives what the definition calls them."""
        if chosen := self.pick(name, label, options, usual=usual):
            self.written[name] = names.get(chosen, chosen)

    def wants(self, name: str, label: str, *, note: str = "") -> bool:
        return self.pick(name, label, {NO: "No", YES: "Yes"}, note=note) == YES

    def switch(self, name: str, label: str, *, note: str = "") -> bool:
        self.written[name] = self.wants(name, label, note=note)
        return self.written[name]

    def number_or_word(self, name: str, label: str, words: Mapping[str, str], number_label: str, usual: int) -> None:
        if word := self.pick(f"{name}.word", label, {"": "A number", **words}):
            self.written[name] = word
        else:
            self.number(name, number_label, usual)

    def span(self, name: str, label: str, usual_unit: str) -> None:
        place, typed, unit = self.under + name, self.answer(name), self.answer(f"{name}.unit")
        unit = unit if unit in UNITS else usual_unit
        units = choice_entry(f"{place}.unit", label, UNIT_LABELS, unit).options
        self._ask(name, Entry(place, label, "span", typed, "1", options=units))
        self.written[name] = {unit: _whole(typed) if typed.strip() else 1}


def _whole(typed: str) -> int | str:
    """What is no number is passed on, for the definition's own check to refuse."""
    try:
        return int(typed.replace("−", "-"))
    except ValueError:
        return typed


@dataclass(frozen=True)
class Items:
    """One of a part's lists."""

    owner: Part
    name: str
    noun: str
    most: int
    least: int = 0
    naming: str = "name"
    """The answer that an item is called by."""

    @property
    def _place(self) -> str:
        return self.owner.under + self.name

    @property
    def keys(self) -> list[str]:
        given = [key for key in self.owner.answer(self.name).split() if key.isdecimal() and len(key) < 6]
        return list(dict.fromkeys(given))[: self.most] or [str(key) for key in range(1, self.least + 1)]

    def title(self, key: str) -> str:
        return self.owner.answer(f"{self.name}.{key}.{self.naming}").strip() or self.usual_title(key)

    def place_of(self, key: str) -> str:
        return f"{self._place}.{key}"

    def usual_title(self, key: str) -> str:
        return f"{self.noun.capitalize()} {key}"

    @property
    def titles(self) -> dict[str, str]:
        return {key: self.title(key) for key in self.keys}

    def part(self, key: str, entries: list[Entry]) -> Part:
        """The next item."""
        owner, written = self.owner, {}
        siblings = owner.written.setdefault(self.name, [])
        path = (*owner.path, self.name, len(siblings))
        siblings.append(written)
        called = ", ".join(filter(None, [owner.called, isolated(self.title(key)[:60])]))
        return Part(owner.answers, owner.places, entries, called, f"{self._place}.{key}.", path, written)

    def section(self, key: str) -> Section:
        return Section(self.place_of(key), self.title(key), tools=self._item_tools(key))

    def blocks(self, blocks: list[Block], heading: str, note: str) -> Iterator[tuple[str, Part, Part]]:
        """For each item: its key, its part, and the same part for what is folded away."""
        blocks.append(head := Block(self._place, "list", heading, note))
        self.owner.places[*self.owner.path, self.name] = f"{self.owner.called}, {heading}", head
        for key in self.keys:
            blocks.append(block := Block(self.place_of(key), "item", self.title(key), tools=self._item_tools(key)))
            part = self.part(key, block.asks)
            self.owner.places[part.path] = part.called, block
            yield key, part, part.into(block.folded)
        if self.keys:
            blocks.append(Block(f"{self._place}+tools", tools=self.tools()))
        else:
            head.tools = self.tools()

    def listing(self, keys: list[str]) -> dict[str, str]:
        return {self._place: " ".join(keys)}

    def _item_tools(self, key: str) -> list[Press]:
        keys, title, place = self.keys, self.title(key), self.place_of(key)
        others, position, tools = [other for other in keys if other != key], keys.index(key), []
        if position:
            raised = self.listing([*others[: position - 1], key, *others[position - 1 :]])
            tools.append(sets("Move up", raised, spoken=f"Move up {title}", focus=place))
        if len(keys) > self.least:
            answers = self.listing(others) | {REMOVED: f"{place} {' '.join(keys)}"}
            tools.append(sets("Remove", answers, spoken=f"Remove {title}", focus=REMOVED))
        return tools

    def tools(self) -> list[Press]:
        keys, within = self.keys, f"{self._place}."
        if len(keys) == self.most:
            return []
        place, _, order = self.owner.answers.get(REMOVED, "").partition(" ")
        used = {
            name.removeprefix(within).partition(".")[0]
            for name in [*self.owner.answers, place]
            if name.startswith(within)
        }
        new = str(max((int(key) for key in {*used, *keys} if key.isdecimal()), default=0) + 1)
        article = "an" if self.noun[0] in "aeiou" else "a"
        tools = [sets(f"Add {article} {self.noun}", self.listing([*keys, new]), focus=within + new)]
        holder, _, removed = place.rpartition(".")
        if holder == self._place and removed in order.split() and removed not in keys:
            position = order.split().index(removed)
            answers = self.listing([*keys[:position], removed, *keys[position:]]) | {REMOVED: ""}
            tools.append(sets(f"Put back {isolated(self.title(removed))}", answers, place=REMOVED, focus=place))
        return tools
