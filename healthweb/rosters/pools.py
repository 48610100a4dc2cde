"""Pools such as hit points, which other people's sheets give as what is left, as a maximum, or as both."""

from dataclasses import dataclass, replace
from typing import Any

from healthweb.data_games.sheet import DataSheet, size_field, wound_fields
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import WOUNDS
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import Column, columns
from healthweb.rosters.guessing import health_header


@dataclass(frozen=True)
class Pool:
    maximum: Column
    left: Column
    lost: str | None = None
    """For a game that is data, whose sheet holds this field in place of `left`."""

    def fill_maximum(self, sheet: dict[str, Any]) -> bool:
        """From what is left, if there is none beside it. Returns whether it did."""
        if self.maximum.name in sheet or sheet.get(self.left.name, 0) < 1:
            return False
        sheet[self.maximum.name] = sheet[self.left.name]
        return True

    def fit(self, sheet: dict[str, Any]) -> int | None:
        """Other programs let what is left go below 0, or above the maximum. Returns what it was, if it did."""
        left, most = sheet.get(self.left.name, 0), sheet.get(self.maximum.name, self.maximum.spec.default)
        if 0 <= left <= most or most < 0:
            return None
        sheet[self.left.name] = max(0, min(left, most))
        return left

    def count_lost(self, sheet: dict[str, Any]) -> None:
        if self.lost is None or self.left.name not in sheet:
            return
        left, most = sheet.pop(self.left.name), sheet.get(self.maximum.name, self.maximum.spec.default)
        if not 0 <= left <= most:
            raise Invalid(f"{self.left.label} must be from 0 to {most:,}, not {left:,}.", f"sheet.{self.left.name}")
        if sheet.setdefault(self.lost, most - left) != most - left:
            raise Invalid("What is left and what is lost do not add up to the maximum.", f"sheet.{self.left.name}")


def pools(rules: RuleSet[Any, Any]) -> list[Pool]:
    """The first is the one that "hp" or "health" means."""
    by_name, found = {column.name: column for column in columns(rules.sheet)}, []
    if issubclass(rules.sheet, DataSheet):
        for track in rules.sheet.game.tracks:
            if track.type == "pool" and track.start == "full" and (track.harm or health_header(track.label)):
                size = by_name[size_field(track)]
                left = replace(size, path=(f"{track.name}_left",), label=f"{track.label} left")
                found.append(Pool(size, left, wound_fields(track)[0]))
        return sorted(found, key=lambda pool: not health_header(pool.maximum.label))
    wounds = [column for column in by_name.values() if column.section == WOUNDS]
    return [Pool(by_name[f"max_{left.name}"], left) for left in wounds if f"max_{left.name}" in by_name]
