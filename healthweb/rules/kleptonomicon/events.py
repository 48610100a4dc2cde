"""What happens to a character unasked: at turns, at an Episode's end, and after a correction. Time does nothing."""

from collections.abc import Collection

from healthweb.engine.errors import Invalid
from healthweb.rules.kleptonomicon import beats, falling, traps
from healthweb.rules.kleptonomicon.kinds import check_defence
from healthweb.rules.kleptonomicon.sheet import POOLS, Adventurer, KleptoPlay


def correct(play: KleptoPlay, before: Adventurer, typed: Collection[str]) -> None:
    """A changed maximum keeps the harm taken, but by itself neither kills nor brings back to life."""
    for pool in POOLS:
        most = play.sheet.most(pool)
        if pool in typed or most == before.most(pool) or (pool == "vitality" and before.dead):
            continue
        left = max(most - before.missing(pool), 1 if pool == "vitality" else 0)
        play.update(**{pool: left})
        play.say(f"{play.who} now has {left:,} of {most:,} {pool.capitalize()}.", "shield-health-and-vitality")


def settle(play: KleptoPlay, before: Adventurer | None) -> None:
    sheet = play.sheet
    for field in ("resistances", "immunities", "weaknesses"):
        for defence in getattr(sheet, field):
            check_defence(defence, f"sheet.{field}")
    for pool in POOLS:
        if (written := getattr(sheet, pool) or 0) > (most := sheet.most(pool)):
            raise Invalid(f"That is {written:,} {pool.capitalize()}, and the maximum is {most:,}.", f"sheet.{pool}")
    play.update(health=sheet.left("health"), vitality=sheet.left("vitality"))
    if sheet.dead:
        play.update(fall=None, trap=None)
    if before and before.dead != sheet.dead:
        play.say(f"{play.who} is {'dead' if sheet.dead else 'alive again'}.", "shield-health-and-vitality")
    if before and before.off_stage != sheet.off_stage:
        falling.hold_or_resume(play)


def turn_begins(play: KleptoPlay) -> None:
    beats.renew(play)
    if fall := play.sheet.fall:
        falling.hang(play, fall, f"{play.who} is still falling")
    traps.spring(play)


def turn_ends(play: KleptoPlay) -> None:
    falling.drop(play)
    if fall := play.sheet.fall:
        play.update(fall=fall.but(spent=0, dropped=False))


def leaves_encounter(play: KleptoPlay) -> None:
    play.update(beats=0)
    if (fall := play.sheet.fall) and not play.sheet.off_stage:
        falling.land(play, fall.whole)


def story_ends(play: KleptoPlay) -> None:
    sheet = play.sheet
    if sheet.hurt or sheet.shield:
        play.update(health=sheet.max_health, vitality=sheet.max_vitality, shield=0)
        play.say(f"{play.who} ends the Episode at full Health and Vitality, with no Shield.", "recovery")
