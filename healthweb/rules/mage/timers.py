"""How long things take, and keeping the sheet's deadlines true to its marks."""

from healthweb.engine.recovery import next_worsening, row_under_care, time_to_heal
from healthweb.engine.time import DAY, Stopwatch, duration
from healthweb.rules.mage.sheet import BOXES, INJURED, WOUNDED, Care, Mage, MagePlay

CARE_STEPS: dict[Care, int] = {"none": 0, "basic": 0, "good": 1, "best": 2}
CARE: dict[Care, str] = {"none": "no care", "basic": "basic care", "good": "good care", "best": "the best care"}
BASHING_TIMES = sorted({box.bashing_heals for box in BOXES})
LETHAL_TIMES = sorted({box.lethal_heals for box in BOXES})
FIRST_CONVALESCENCE = 60 * DAY
MOST_DOUBLINGS = 20
"""Past this a convalescence outlasts the clock itself."""


def box_time(sheet: Mage, place: int, care: Care) -> int:
    """How long the mark in the box at `place` (0 is the top) takes to heal."""
    box = sheet.boxes[place]
    times, plain = (LETHAL_TIMES, box.lethal_heals) if place < sheet.deep else (BASHING_TIMES, box.bashing_heals)
    return row_under_care(times, plain, CARE_STEPS[care])


def heals_at(sheet: Mage) -> int | None:
    return sheet.healing.reaches(box_time(sheet, sheet.marks - 1, sheet.care)) if sheet.marks else None


def convalescence_owed(sheet: Mage) -> int:
    """What this story's patch-ups will cost when it ends."""
    return FIRST_CONVALESCENCE * 2 ** min(sheet.patches - 1, MOST_DOUBLINGS) if sheet.patches else 0


def convalescence_left(sheet: Mage, now: int) -> int:
    return sheet.convalescence - sheet.convalescing.read(now)


def marks_time(sheet: Mage, now: int, care: Care) -> int:
    """The time until the track is clear, resting under `care`, if nothing worsens."""
    return time_to_heal([box_time(sheet, place, care) for place in range(sheet.marks)], sheet.healing, now)


def recovery(sheet: Mage, now: int, care: Care) -> int:
    return max(marks_time(sheet, now, care), convalescence_left(sheet, now), convalescence_owed(sheet))


def heals_badly(sheet: Mage) -> bool:
    """Whether healing with no care would leave the character impaired."""
    serious = sheet.reach(sheet.marks, WOUNDED) or sheet.reach(sheet.deep, INJURED)
    return serious and not sheet.impaired and not sheet.tended


def prospect(sheet: Mage, now: int, care: Care) -> str:
    """How the marks would heal under `care`: "11 days, then impaired"."""
    if care == "none" and sheet.worsening:
        return "keeps worsening"
    return duration(marks_time(sheet, now, care)) + (", then impaired" if care == "none" and heals_badly(sheet) else "")


def sync_timers(play: MagePlay, *, restart: bool = False) -> None:
    """Start and stop what should now be running. With `restart`, the box in progress begins again."""
    sheet, now = play.sheet, play.now
    at_rest = sheet.at_rest and not sheet.dead
    can_heal = sheet.bashing > 0 or (sheet.deep > 0 and not sheet.worsening)
    play.update(
        worsens_at=next_worsening(sheet.worsening, sheet.worsens_at, now),
        healing=(Stopwatch() if restart else sheet.healing).run(at_rest and can_heal, now),
        convalescing=sheet.convalescing.run(at_rest, now) if sheet.convalescence else Stopwatch(),
    )
    if sheet.worsening and sheet.worsens_at is None:
        play.say(
            f"{play.who}'s lethal or aggravated marks reach Injured: until stabilised, they add 1 lethal a day.",
            "worsening",
        )


def tell_recovery(play: MagePlay) -> None:
    sheet = play.sheet
    marks, whole = marks_time(sheet, play.now, sheet.care), recovery(sheet, play.now, sheet.care)
    if sheet.worsening:
        play.say(f"{play.who} goes on worsening until stabilised.", "worsening")
        return
    if 0 < marks < whole:
        convalescence = f"Convalescing from the patch-up takes {duration(whole)}, whatever the care."
        play.say(f"With rest, {play.who}'s wounds heal in {duration(marks)}. {convalescence}", "recovery")
    elif whole:
        play.say(f"With rest, {play.who} needs {duration(whole)} to recover.", "recovery")
    if sheet.care == "none" and heals_badly(sheet):
        play.say("Without at least basic care, it heals badly and leaves them impaired.", "recovery")
