"""The changes that many rules share: regaining hit points, dropping, becoming stable, and death."""

from healthweb.engine.conditions import carried
from healthweb.engine.direction import isolated
from healthweb.engine.time import HOUR
from healthweb.engine.words import count
from healthweb.rules.fifth_edition.sheet import SAVES_NEEDED, UNCONSCIOUS, Creature, CreaturePlay

MOST_HOURS_TO_WAKE = 4


def hit_points(number: int) -> str:
    return count(number, "hit point")


def hit_dice(number: int) -> str:
    return count(number, "hit die", "hit dice")


def points_phrase(sheet: Creature) -> str:
    """Ends a sentence about someone who has hit points: "12 of 26, Bloodied"."""
    return f"{sheet.points:,} of {sheet.maximum:,}{', Bloodied' if sheet.bloodied else ''}"


def saves_so_far(sheet: Creature) -> str:
    return f"{count(sheet.successes, 'success', 'successes')} and {count(sheet.failures, 'failure')}"


def clear_dying(play: CreaturePlay) -> None:
    play.update(successes=0, failures=0, stable=False, wakes_at=None, save_owed=False)


def regain(play: CreaturePlay, amount: int) -> int:
    """Returns how many there was room for."""
    gained = min(amount, play.sheet.maximum - play.sheet.points)
    if gained:
        play.update(hp=play.sheet.points + gained)
        clear_dying(play)
    return gained


def end_knock_out(play: CreaturePlay) -> bool:
    """Returns whether there was one."""
    sheet = play.sheet
    if sheet.knocked_out:
        unconscious = carried(sheet, UNCONSCIOUS)
        play.update(conditions=tuple(held for held in sheet.conditions if held is not unconscious))
    play.update(knocked_out_until=None)
    return sheet.knocked_out


def come_round(play: CreaturePlay) -> None:
    if end_knock_out(play):
        play.say(f"{play.who} is no longer Unconscious.", "dropping-to-0")


def end_concentration(play: CreaturePlay) -> None:
    if spell := play.sheet.concentrating:
        play.update(concentrating=None, concentration_dcs=())
        play.say(f"{play.who} is no longer concentrating on {isolated(spell)}.", "concentration")


def drop(play: CreaturePlay, told: str, rule: str) -> None:
    """To 0 hit points, where being unconscious is the status and not a condition."""
    play.update(hp=0)
    end_knock_out(play)
    play.say(told, rule)
    end_concentration(play)


def die(play: CreaturePlay, told: str, rule: str) -> None:
    play.update(dead=True, temp_hp=0, stable=False, wakes_at=None, save_owed=False, rests_at=None)
    drop(play, told, rule)


def fail_saves(play: CreaturePlay, failures: int) -> bool:
    """Returns whether that makes three."""
    play.update(failures=min(SAVES_NEEDED, play.sheet.failures + failures))
    return play.sheet.failures == SAVES_NEEDED


def become_stable(play: CreaturePlay, hours: int | None, told: str) -> None:
    """`told` begins the sentence. With no `hours`, they are rolled."""
    hours = hours or play.throw(MOST_HOURS_TO_WAKE)
    clear_dying(play)
    play.update(stable=True, wakes_at=play.now + (hours or MOST_HOURS_TO_WAKE) * HOUR)
    wait = count(hours, "hour") if hours else f"1d{MOST_HOURS_TO_WAKE} hours"
    play.say(f"{told} is stable. They wake with 1 hit point in {wait}.", "death-saves")
    if hours:
        play.report(hours=hours)
