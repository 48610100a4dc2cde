"""Putting marks on the track, and taking them off."""

from healthweb.engine.tracks import Mark
from healthweb.engine.words import count, dice, listed
from healthweb.rules.mage.sheet import MAULED, Mage, MagePlay
from healthweb.rules.mage.timers import sync_timers


def state_phrase(sheet: Mage) -> str:
    """Ends a sentence about the character: "is Mauled (−2 dice)"."""
    if sheet.dead:
        return "dies"
    if not sheet.penalty:
        return f"is {sheet.level}"
    why = "" if sheet.box and sheet.box.penalty else ", from being patched up"
    return f"is {sheet.level} ({dice(sheet.penalty)}{why})"


def wound(play: MagePlay, kind: Mark, amount: int, what_happened: str) -> None:
    """Land levels one at a time. `what_happened` opens the sentence that tells the table."""
    before = sheet = play.sheet
    kills_outright = (
        kind != "bashing" and before.marks + amount > len(before.boxes) and play.house.lethal_overflow_kills
    )
    for _ in range(amount):
        sheet = _land(sheet, kind, kills_outright)
        if sheet.dead:
            break
    play.update(**dict(sheet))

    play.say(f"{what_happened} and {state_phrase(sheet)}.", "the-track")
    _explain_overflow(play, before, kind, amount)
    if sheet.deep > before.deep:
        end_care(play, before)
    sync_timers(play, restart=True)


def end_care(play: MagePlay, before: Mage) -> None:
    """A new wound is neither stable nor cared for, whether it was dealt or typed."""
    play.update(stabilised=False, care="none")
    if not play.sheet.dead and before.stabilised and before.marks and (before.deep or before.care != "none"):
        ended = ["stabilisation"] if before.deep else []
        if before.care != "none":
            ended.append("care")
        play.say(f"The new wound ends {play.who}'s {listed(ended)}.", "care")


def _land(sheet: Mage, kind: Mark, kills_outright: bool) -> Mage:
    if not sheet.full:
        return sheet.but(**{kind: sheet.marks_of(kind) + 1})
    if not sheet.bashing or kills_outright:
        return sheet.but(dead=True)
    worse: Mark = "lethal" if kind == "bashing" else kind
    return sheet.but(bashing=sheet.bashing - 1, **{worse: sheet.marks_of(worse) + 1})


def _explain_overflow(play: MagePlay, before: Mage, kind: Mark, amount: int) -> None:
    sheet = play.sheet
    free = len(before.boxes) - before.marks
    turned = before.bashing + (min(free, amount) if kind == "bashing" else 0) - sheet.bashing
    if turned:
        marks = count(turned, "bashing mark")
        play.say(f"The track is full, so it turns {marks} {'lethal' if kind == 'bashing' else kind}.", "a-full-track")
    if sheet.dead and sheet.bashing:
        play.say(f"By house rule, {kind} damage on a full track kills.", "a-full-track")
    elif sheet.dead:
        play.say("With the track full and no bashing mark left, one more level kills.", "a-full-track")
    elif kind != "bashing" and before.bashing and not turned:
        play.say("Worse marks stand first, and push the bashing down the track.", "the-track")


def offer_scar(play: MagePlay) -> None:
    if not play.sheet.dead and play.sheet.reach(play.sheet.marks, MAULED):
        play.offer(f"A deep wound left {play.who} Mauled or worse. Does it leave a scar?", "Scar")


def mend(play: MagePlay, kind: Mark, amount: int) -> int:
    """Remove up to `amount` marks, and return how many there were."""
    healed = min(amount, play.sheet.marks_of(kind))
    if healed:
        play.update(**{kind: play.sheet.marks_of(kind) - healed})
        sync_timers(play, restart=True)
    return healed
