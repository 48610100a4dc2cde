"""Each character's track, pools and Traits as they stand, for a printed card."""

import itertools

from healthweb.engine.calendar import Calendar
from healthweb.engine.card import Chip, Gauge, Rung
from healthweb.engine.fields import specs
from healthweb.engine.time import moment
from healthweb.ui.models.printed import PencilSheet, Tally
from healthweb.ui.present.cards import card_with_ladder
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View

MOST_BOXES = 30
MOST_CHIPS = 6
SPENT = "X"
BEFORE_A_TIME = {"in": "at", "for": "until", "·": "until"}
"""In place of the word that leads into a countdown."""


def pencil_sheets(view: View) -> dict[str, PencilSheet]:
    """For the game master: by id, those of the players' characters."""
    return {key: _pencil_sheet(view, character) for key, character in view.characters.items() if not character.npc}


def _pencil_sheet(view: View, character: CharacterView) -> PencilSheet:
    card = card_with_ladder(character)
    gauges = card.gauges[1:] if card.ladder else card.gauges
    track = _levels(card.ladder) + [_boxes(gauge) for gauge in gauges if gauge.kind == "boxes"]
    pools = [tally for gauge in gauges if gauge.kind != "boxes" for tally in _pool_of(gauge)] + _traits(view, character)
    chips = [_chip(chip, view.calendar) for chip in card.chips[:MOST_CHIPS]]
    if more := card.chips[MOST_CHIPS:]:
        chips.append(f"and {len(more)} more")
    level = f"{card.level} until {moment(card.aside_at, view.calendar)}" if card.aside_at else card.level
    return PencilSheet(
        standing=" · ".join([f"{moment(view.now, view.calendar)}: {level}", *chips]),
        track=track,
        pools=pools,
        numbers=_numbers(character, [tally.label for tally in pools] + [chip.text for chip in card.chips]),
    )


def _chip(chip: Chip, calendar: Calendar) -> str:
    """Paper cannot count down."""
    if not chip.at:
        return chip.text
    opening, _, last = chip.text.rpartition(" ")
    return (
        f"{opening} {BEFORE_A_TIME[last]} {moment(chip.at, calendar)}"
        if last in BEFORE_A_TIME
        else f"{chip.text} {moment(chip.at, calendar)}"
    )


def _levels(ladder: list[Rung]) -> list[Tally]:
    levels = itertools.groupby(ladder, lambda rung: (rung.label, rung.note))
    return [Tally(label, note, [rung.mark.strip(".") for rung in rungs]) for (label, note), rungs in levels]


def _boxes(gauge: Gauge) -> Tally:
    return Tally(gauge.label, marks=[mark.strip(".") for mark in gauge.marks])


def _pool_of(gauge: Gauge) -> list[Tally]:
    if gauge.kind == "pips":
        return [_pool(gauge.label, gauge.marks.count("o"), len(gauge.marks))]
    pool = _pool(gauge.label.removesuffix(f" of {gauge.most:,}"), gauge.value, gauge.most)
    if gauge.extra:
        pool.note = gauge.spoken.removeprefix(f"{gauge.label} ")  # which alone says what the extra is
    return [pool]


def _pool(label: str, left: int, most: int) -> Tally:
    boxes = max(left, most)
    marks = ["" if place < left else SPENT for place in range(boxes)] if boxes <= MOST_BOXES else []
    return Tally(label, f"{left:,} of {most:,}", marks)


def _traits(view: View, character: CharacterView) -> list[Tally]:
    contest, sheet = character.rules.contest, character.sheet or {}
    if contest is None:
        return []
    left, _ = view.traits(character)
    return [_pool(label, left[name], sheet.get(name, left[name])) for name, label in contest.categories.items()]


def _numbers(character: CharacterView, told: list[str]) -> str:
    """Those of the sheet, but for any that the card has in another form: with "Blood" goes "Maximum Blood"."""
    sheet, named = character.sheet or {}, {*told, *(text.partition(" ")[0] for text in told)}
    amounts = [spec for spec in specs(character.rules.sheet) if spec.kind == "amount" and not spec.style.section]
    return " · ".join(
        f"{spec.label} {sheet[spec.name]:,}"
        for spec in amounts
        if sheet[spec.name] and named.isdisjoint({spec.label, spec.label.rpartition(" ")[2]})
    )
