"""A cell that gives a field of a sheet, as we write it and as other people do."""

import re
from dataclasses import dataclass

from healthweb.engine.errors import Invalid
from healthweb.engine.typed import Column, from_text, whole_number
from healthweb.engine.words import folded, quoted
from healthweb.rosters import stat_blocks
from healthweb.rosters.layout import Fields
from healthweb.rosters.pools import Pool
from healthweb.rosters.roster import Recruit, Roster

_NOTHING = ("-", "–", "—", "--", "n/a", "na", "none", "?")
_REMARKED = re.compile(r"([^(]{1,20}?)\s*\(.*\)")
_AND = re.compile(r"(?<=[\s,])(?:and|or|\+)(?=\s)|&", re.IGNORECASE)
_LEFT_OF_MOST = re.compile(r"([-−]?[0-9]{1,9})\s*(?:/|of)\s*([0-9]{1,9})")


@dataclass
class SheetCell:
    recruit: Recruit
    fields: Fields
    column: Column
    source: str
    roster: Roster

    def read(self, text: str) -> None:
        self._put(self.column, text)

    def read_entry(self, entry: str, text: str) -> None:
        column, sheet = self.column, self.recruit.fields["sheet"]
        if text.lower() in _NOTHING:
            self._warn("was taken for an empty cell", text)
            return
        new, old = from_text(column.spec, f"{entry}: {text}", column.label), sheet.get(column.name)
        if isinstance(old, dict) and folded(entry) in map(folded, old):
            raise Invalid(f"Another column already gives {quoted(entry)} in {column.label}.")
        sheet[column.name] = new if old is None else old | new if isinstance(old, dict) else old + new
        self.recruit.sources[f"sheet.{column.name}"] = self.source

    def read_loosely(self, text: str, *, holds_scores: bool, guessed: bool) -> None:
        """In a column that was only guessed at, a cell that cannot be read is left out, and refuses nothing."""
        kind, is_fifth = self.column.spec.kind, self.fields.system == stat_blocks.SYSTEM
        if kind in ("amount", "words", "pairs") and text.lower() in _NOTHING:
            self._warn("was taken for an empty cell", text)
        elif is_fifth and self.column.name in stat_blocks.DEFENCES and stat_blocks.is_qualified(text):
            stat_blocks.put_defence(self.recruit, self.column.name, text, self.roster)
        elif is_fifth and self.column.name == "hit_dice" and (dice := stat_blocks.hit_dice(text)):
            self.recruit.fields["sheet"] = dice | self.recruit.fields["sheet"]
            self.roster.warn(f"The {self.source} gave both the number of hit dice and their size.")
        elif self.column.name in stat_blocks.DEFENCES and kind == "words" and _AND.search(text) and '"' not in text:
            self._warn("was read as several types", text)
            self.read(_AND.sub(",", text))
        elif kind == "amount":
            self._read_amount(
                text, is_score=is_fifth and holds_scores and self.column.name == "constitution", guessed=guessed
            )
        else:
            self.read(text)

    def _read_amount(self, text: str, *, is_score: bool, guessed: bool) -> None:
        remarked = _REMARKED.fullmatch(text[:300])
        if remarked and (whole_number(remarked[1]) is not None or _LEFT_OF_MOST.fullmatch(remarked[1])):
            self._warn("was read without what is in brackets", text)
            text = remarked[1]
        pool = next((pool for pool in self.fields.pools if self.column in (pool.left, pool.maximum)), None)
        number = whole_number(text)
        if (both := _LEFT_OF_MOST.fullmatch(text)) and (pair := pool or self._with_its_maximum()):
            self._put_unless_known(pair.left, both[1])
            self._put_unless_known(pair.maximum, both[2])
        elif pool and number is not None:
            self._put_unless_known(self.column, text)
        elif number is None and guessed:
            self._warn("is no number, and was left out", text)
        elif number is not None and is_score:
            self.roster.warn(f"The {self.source} seems to hold scores, so each became its modifier.")
            self.read(str(stat_blocks.modifier(number)))
        else:
            self.read(text)

    def _with_its_maximum(self) -> Pool | None:
        """For a number such as Blood, which has a maximum but is not health."""
        most = self.fields.all.get(f"max_{self.column.name}")
        return Pool(most.column, self.column) if most and most.column else None

    def _warn(self, what: str, text: str) -> None:
        self.roster.warn(f"In the {self.source}, this {what}", f"{quoted(text)} in {self.recruit.where.lower()}")

    def _put_unless_known(self, column: Column, text: str) -> None:
        """A cell such as "12/20" may stand beside a column that gives the 20 again."""
        if self.recruit.fields["sheet"].get(column.name) != whole_number(text):
            self._put(column, text)

    def _put(self, column: Column, text: str) -> None:
        if other := self.recruit.sources.get(f"sheet.{column.name}"):
            raise Invalid(f"It gives {column.label}, and so does {other}.")
        column.put(self.recruit.fields["sheet"], text)
        self.recruit.sources[f"sheet.{column.name}"] = self.source
