"""Cards, their order, and the line above them."""

import re
import unicodedata
from dataclasses import replace

from healthweb.engine.card import Chip, Face, Gauge
from healthweb.engine.conditions import label
from healthweb.engine.direction import isolated, isolated_within
from healthweb.ui.models.cards import Card, Head
from healthweb.ui.models.forms import Outcome
from healthweb.ui.present.caching import once_each
from healthweb.ui.views.values import CharacterView, ConditionView
from healthweb.ui.views.view import View

PAGE_OF_CARDS = 24
NUMBERED = re.compile(r" ([0-9]{1,3})$")
BADGES = {"vague": "Shown as a word", "hidden": "Hidden"}


@once_each
def card(character: CharacterView) -> Card:
    shown = card_with_ladder(character)
    shown.ladder = []
    return shown


def card_with_ladder(character: CharacterView) -> Card:
    facts = character.facts
    if character.face:
        face = Face(**vars(character.face))
        face.level, face.aside = isolated_within(face.level), isolated_within(face.aside)
        chips = list(map(_condition_chip, character.conditions))
        chips += [replace(chip, text=isolated_within(chip.text)) for chip in face.chips]
        face.chips = sorted(chips, key=lambda chip: not chip.danger)
    else:
        dead = character.word == "Dead"
        face = Face(character.word, tone="dead" if dead else "", moment="dies" if dead else "")
    return Card(
        **vars(face),
        id=character.id,
        name=character.name,
        initials=initials(character.name),
        portrait=character.portrait,
        status=facts["status"] if facts else "",
        word=character.word,
        side=character.side,
        vague=bool(character.word) and not facts,
        alias=character.alias,
        off_stage=character.off_stage,
        badge=BADGES.get(character.visibility, ""),
    )


def _condition_chip(condition: ConditionView) -> Chip:
    text = label(condition.name, condition.value)
    if condition.at:
        return Chip(f"{text} ·", condition.at, kind="condition")
    return Chip(f"{text} · {condition.ends}" if condition.ends else text, kind="condition")


def every_card(view: View) -> dict[str, Card]:
    return view.each(card)


def initials(name: str) -> str:
    """A numbered copy shows its number."""
    if numbered := NUMBERED.search(name):
        return numbered[1]
    words = [
        kept for word in name.split() if (kept := "".join(filter(str.isalnum, unicodedata.normalize("NFC", word))))
    ]
    return "".join(word[0] for word in words[:1] + words[1:][-1:]).upper() or name[0]


def outcome(before: CharacterView, after: CharacterView) -> Outcome:
    """A card as it would stand, with the marks that would change picked out."""
    was, new = card(before), card(after)
    gauges = [replace(gauge, fresh=_fresh(old, gauge)) for old, gauge in zip(was.gauges, new.gauges, strict=False)]
    return Outcome("" if was.level == new.level else was.level, replace(new, gauges=gauges + new.gauges[len(gauges) :]))


def _fresh(old: Gauge, new: Gauge) -> str:
    return "".join("1" if _is_fresh(old.marks, new.marks, place) else "0" for place in range(len(new.marks)))


def _is_fresh(old: str, new: str, place: int) -> bool:
    """A mark pushed down the track is not new; a box that was emptied is."""
    if new[place] == ".":
        return old[place : place + 1] not in (".", "")
    return new.count(new[place], 0, place + 1) > old.count(new[place])


def listing(view: View) -> list[str]:
    """Those whom the viewer sees: in turn order during an encounter, then the rest."""
    encounter = view.encounter
    return list(dict.fromkeys([*(encounter.order if encounter else ()), *view.names]))


def head(view: View) -> Head:
    shown = Head(view.name, view.code, clock=view.clock.time, epoch=view.clock.epoch, announcement=view.announcement)
    shown.calendar = "" if view.calendar is None else str(view.calendar)
    shown.round_seconds = view.rules.round_seconds
    shown.title = f"{isolated(view.name)} · Healthweb"
    if encounter := view.encounter:
        shown.fighting, shown.round, shown.turn = True, encounter.round, encounter.turn or ""
        shown.turn_name = isolated(view.name_of(shown.turn) or "")
        following = view.next_up
        shown.next_name = isolated(view.name_of(following) or "") if following and following != shown.turn else ""
    return shown
