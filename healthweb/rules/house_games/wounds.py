"""Moving down the ladder and back up it, and dying."""

from healthweb.engine.words import count, dice
from healthweb.rules.house_games.sheet import MOST_STEPS, WOUNDED, Survivor, SurvivorPlay
from healthweb.rules.house_games.timers import cut_countdown, sync_timers, tell_countdown


def state_phrase(sheet: Survivor) -> str:
    """Ends a sentence about the character: "is Mauled (−2 dice)"."""
    if sheet.dying:
        return f"is dying, {count(sheet.steps_past, 'step')} past Incapacitated"
    if sheet.mortally_hurt:
        return f"is {count(sheet.steps_past, 'step')} past Incapacitated, but kept alive off stage"
    return f"is {sheet.level}" + (f" ({dice(sheet.penalty)})" if sheet.penalty else "")


def hit(play: SurvivorPlay, amount: int, avenue: str) -> None:
    before, what_happened = play.sheet, f"{play.who} takes {amount:,} damage"
    play.update(avenue=avenue, treated=False, care="none")
    if amount > before.length:
        meet_death(play, avenue, what_happened)
        play.say(f"One hit of more than the ladder's {before.length} levels is a killing blow.", "damage")
    else:
        sink(play, max(amount, before.wound_level + 1), what_happened, "damage")
        if amount <= before.wound_level < before.length:
            play.say(f"{play.who} was already {before.level}, so a hit of that size adds one level.", "damage")
    if play.sheet.dead:
        return
    tell_care_ended(play, before)
    if amount >= before.number_of(WOUNDED):
        play.offer(f"{play.who} took a hit of {amount:,}. Does it leave a scar, or maim?", "Scar")


def tell_care_ended(play: SurvivorPlay, before: Survivor) -> None:
    if before.wound_level and (before.care != "none" or (before.treated and not play.sheet.treated)):
        ended = "treatment" if before.care == "none" else "care" if play.sheet.treated else "treatment and care"
        play.say(f"The new wound ends {play.who}'s {ended}.", "care")


def sink(play: SurvivorPlay, level: int, what_happened: str, rule: str) -> None:
    """Move down to `level`. `what_happened` opens the sentence that tells the table."""
    if level > play.sheet.length + MOST_STEPS:
        meet_death(play, play.sheet.avenue, what_happened)
        play.say("The fourth step past Incapacitated is death.", "dying")
        return
    play.update(wound_level=level)
    play.say(f"{what_happened} and {state_phrase(play.sheet)}.", rule)
    sync_timers(play, restart=True)
    if play.sheet.dying:
        cut_countdown(play)
    tell_countdown(play)


def meet_death(play: SurvivorPlay, avenue: str, what_happened: str) -> None:
    """Every death comes through here, so that any can be cheated."""
    if play.sheet.cheats(avenue):
        play.update(care="none")
        pull_through(play)
        play.say(f"{what_happened} but cheats death, and is left Incapacitated and treated.", "cheating-death")
        play.explain(f"Death by the {avenue} avenue cannot take {play.who}.", "cheating-death")
        return
    play.update(dead=True, treated=False, care="none")
    sync_timers(play)
    play.say(f"{what_happened} and dies.", "dying")
    if play.sheet.cheats_death:
        play.explain(f"This death came by the {avenue} avenue, which {play.who} cannot cheat.", "cheating-death")


def pull_through(play: SurvivorPlay) -> None:
    """Where the stabilised, the resurrected and those who cheat death all end up."""
    play.update(dead=False, wound_level=play.sheet.length, treated=True)
    sync_timers(play, restart=True)


def mend(play: SurvivorPlay, amount: int) -> int:
    """Move up to `amount` levels back, and return how many there were."""
    healed = min(amount, play.sheet.wound_level)
    if healed:
        play.update(wound_level=play.sheet.wound_level - healed)
        sync_timers(play, restart=True)
    return healed
