"""The four boxes: filling them, emptying them, and correcting them by hand."""

from healthweb.engine.words import count
from healthweb.rules.scale.gear import still_ruined
from healthweb.rules.scale.sheet import BOXES, DOWN, Hero, HeroPlay


def mend(play: HeroPlay, amount: int) -> None:
    before = play.sheet
    healed = min(amount, before.wounds)
    if not healed:
        play.say(f"{play.who} heals no Wounds.", "recovery")
        return
    play.update(wounds=before.wounds - healed)
    now = f"now has {count(play.sheet.wounds, 'Wound')}" if play.sheet.wounds else "is unhurt"
    play.say(f"{play.who} heals {count(healed, 'Wound')} and {now}.", "recovery")
    if before.down:
        ended = "Down or dying" if before.fate == "dying" else "Down"
        _get_up(play)
        lasting = "" if play.sheet.fate == "none" else f", but is still {play.sheet.fate}"
        play.say(f"{play.who} is no longer {ended}{lasting}.", "recovery")


def _get_up(play: HeroPlay) -> None:
    play.withdraw(DOWN)
    if play.sheet.fate in ("none", "dying"):
        play.update(fate="none", story="")


def settle(play: HeroPlay, before: Hero | None) -> None:
    sheet = play.sheet
    new_fate = before is None or before.fate != sheet.fate
    play.update(ruined=still_ruined(sheet, before), story="" if new_fate else sheet.story)
    if sheet.down:
        return
    if sheet.fate == "dying" and new_fate:
        play.update(wounds=BOXES)
        play.say(f"{play.who} is dying, and so is Down.", "going-down")
    else:
        _get_up(play)
