"""What time, the end of a story and a correction by hand do to a Mage character."""

from healthweb.engine.ruleset import Passage
from healthweb.engine.time import DAY, Stopwatch, duration, earliest
from healthweb.engine.tracks import Mark, fit_marks
from healthweb.rules.mage.sheet import INJURED, WOUNDED, Mage, MagePlay
from healthweb.rules.mage.timers import convalescence_left, convalescence_owed, heals_at, sync_timers
from healthweb.rules.mage.wounds import end_care, mend, state_phrase, wound


def convalesced_at(sheet: Mage) -> int | None:
    return sheet.convalescing.reaches(sheet.convalescence)


def due(sheet: Mage) -> int | None:
    return earliest(heals_at(sheet), convalesced_at(sheet), sheet.worsens_at)


def fall_due(play: MagePlay, _passage: Passage) -> None:
    if heals_at(play.sheet) == play.now:
        _heal_lowest_box(play)
    if convalesced_at(play.sheet) == play.now:
        play.update(convalescence=0)
        sync_timers(play)
        play.say(f"{play.who}'s convalescence is over.", "patching-up")
    if play.sheet.worsens_at == play.now:
        play.update(worsens_at=play.now + DAY)
        wound(play, "lethal", 1, f"Untreated for a day, {play.who} worsens by 1 lethal")


def _heal_lowest_box(play: MagePlay) -> None:
    sheet = play.sheet
    kind: Mark = "bashing" if sheet.bashing else "lethal" if sheet.lethal else "aggravated"
    mend(play, kind, 1)
    play.say(f"{play.who} heals 1 {kind} and {state_phrase(play.sheet)}.", "recovery")
    serious = sheet.reach(sheet.marks, WOUNDED if kind == "bashing" else INJURED)
    if serious and sheet.present_care == "none" and not sheet.impaired:
        play.update(impaired=True)
        play.say(f"It healed without care, so {play.who} is impaired until Life magick mends it.", "recovery")


def story_ends(play: MagePlay) -> None:
    owed = convalescence_owed(play.sheet)
    if owed > convalescence_left(play.sheet, play.now):
        play.update(convalescence=owed, convalescing=Stopwatch())
        play.say(f"The patching up takes its toll: {play.who} must convalesce for {duration(owed)}.", "patching-up")
    play.update(patch_attempts=0, patches=0)
    sync_timers(play)


def settle(play: MagePlay, before: Mage | None) -> None:
    fit_marks(play, len(play.sheet.boxes), before)
    if before and (play.sheet.deep > before.deep or (play.sheet.marks and not before.marks)):
        end_care(play, before)
    sync_timers(play, restart=before is None or before.drawn(0) != play.sheet.drawn(0))
    if before and before.extra_boxes != play.sheet.extra_boxes:
        play.update(healing=play.sheet.healing.lap(play.now))
