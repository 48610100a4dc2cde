"""Help: first aid, care, rest, patching up, and healing by magick or by fiat."""

from collections.abc import Mapping
from typing import Any

from healthweb.engine.action import About, Action, Favour, Hint
from healthweb.engine.card import Facts
from healthweb.engine.dice import Roll
from healthweb.engine.errors import Refused
from healthweb.engine.favours import WOUNDED, Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.mark_healing import RemoveMarks, is_marked, kinds_on_track
from healthweb.engine.time import duration
from healthweb.engine.tracks import Mark, marked_kinds
from healthweb.engine.values import Amount, CharacterRef
from healthweb.rules.mage.sheet import CRIPPLED, Care, MageLook, MagePlay
from healthweb.rules.mage.timers import CARE, convalescence_owed, prospect, sync_timers, tell_recovery
from healthweb.rules.mage.wounds import mend, offer_scar, state_phrase, wound

FIRST_AID_DIFFICULTY = 6
PATCH_UP_DIFFICULTY = 8
ONLY_AFTER_EFFECTS = Hint(value=0, fixed=True, note="Only after-effects are left")


class Heal(RemoveMarks):
    """Simply remove marks."""

    def apply(self, play: MagePlay) -> None:
        healed = mend(play, self.kind, self.amount)
        play.say(f"{play.who} heals {healed or 'no'} {self.kind} and {state_phrase(play.sheet)}.", "recovery")


def _is_conscious(look: MageLook) -> bool:
    return not look.sheet.full


def _healer(play: MagePlay, named: str | None, *, changes: bool = False) -> MagePlay | None:
    healer = play.other(named, changes=changes) if named else None
    if healer and not _is_conscious(healer):
        raise Refused(f"{healer.who} is unconscious, and cannot heal anyone.")
    return healer


def _as_a_life_mage(look: MageLook) -> str:
    sheet = look.sheet
    return f"Life {sheet.life}, {sheet.quintessence} Quintessence" if sheet.life else ""


def _as_a_medic(look: MageLook) -> str:
    return f"Medicine {look.sheet.medicine}" if look.sheet.medicine else ""


class LifeMagick(Requestable):
    """Heal with vulgar magick, which also mends impairment and what patching up left behind."""

    about = About(
        "life_magick",
        "Life magick",
        "Heal",
        effect="healing",
        favour=Favour("Life magick", "heal {} with Life magick"),
        done_by="healer",
    )
    wanted_when = WOUNDED

    kind: Mark = ask("Kind")
    amount: Amount = ask("Levels", suggest=range(8))
    healer: CharacterRef | None = ask("Healer", None, help="Needs Life 3.", may_be_self=True, remember=True)

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return is_marked(facts) or facts["impaired"] or facts["long_term_effects"]

    @classmethod
    def can_give(cls, giver: Giver) -> bool:
        return giver.sheet["life"] >= 3 and giver.facts["status"] == "active"

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        if facts and not is_marked(facts):
            return {"kind": Hint(value="lethal", fixed=True), "amount": ONLY_AFTER_EFFECTS}
        price = "Each costs you 1 Quintessence" if answers.get("kind") == "aggravated" else ""
        return {"kind": kinds_on_track(facts), "amount": Hint(note=price)}

    @classmethod
    def own_hints(cls, facts: Facts, answers: Mapping[str, Any]) -> dict[str, Hint]:
        if answers.get("kind") != "aggravated" or answers.get("amount") == 0 or "*" not in facts["track"]:
            return {}
        note = "Another healer would pay Quintessence, so they tap your name on their own phone, and ask."
        return {"healer": Hint(options=(), note=note, may_name=_is_conscious)}

    @classmethod
    def offered(cls, look: MageLook) -> bool:
        return look.sheet.marks > 0 or look.sheet.impaired or look.sheet.long_term_effects

    @classmethod
    def why_not(cls, look: MageLook) -> str:
        return f"{look.who} has nothing left to mend."

    @classmethod
    def hints(cls, look: MageLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {
            "kind": marked_kinds(look.sheet),
            "amount": Hint() if look.sheet.marks else ONLY_AFTER_EFFECTS,
            "healer": Hint(describe=_as_a_life_mage, may_name=_is_conscious),
        }

    def apply(self, play: MagePlay) -> None:
        before = play.sheet
        cost = min(self.amount, before.aggravated) if self.kind == "aggravated" else 0
        healer = _healer(play, self.healer, changes=cost > 0)
        if healer and (healer.sheet.life < 3 or healer.sheet.quintessence < cost):
            needs = f"Life 3 and {cost} Quintessence" if cost else "Life 3"
            raise Refused(f"{healer.who} cannot work this healing: it takes {needs}.")

        play.update(impaired=False, long_term_effects=False, patches=0, convalescence=0)
        healed = mend(play, self.kind, self.amount)
        sync_timers(play)
        mended = f"heals {healed or 'no'} {self.kind}" if before.marks else "is made whole"
        play.say(f"By Life magick, {play.who} {mended} and {state_phrase(play.sheet)}.", "life-magick")
        if before.impaired:
            play.say(f"{play.who} is no longer impaired.", "life-magick")
        if before.long_term_effects:
            play.say("The after-effects of patching up are gone.", "life-magick")
        if healer and cost:
            healer.update(quintessence=healer.sheet.quintessence - cost)
            healer.say(f"{healer.who} pays {cost} Quintessence, 1 for each aggravated level.", "life-magick")
        elif not healer:
            price = f", and costs {cost} Quintessence: 1 for each aggravated level" if cost else ""
            play.explain(f"This is vulgar magick. It takes Life 3{price}.", "life-magick")


class Stabilize(Requestable):
    """First aid, to stop deep wounds from worsening."""

    about = About("stabilize", "Stabilise", "Treat", favour=Favour("Stabilise", "stabilise {}"))
    wanted_when = WOUNDED

    roll: Roll = ask("Intelligence + Medicine")

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["worsening"]

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"roll": Hint(difficulty=FIRST_AID_DIFFICULTY)}

    @classmethod
    def offered(cls, look: MageLook) -> bool:
        return look.sheet.worsening

    @classmethod
    def why_not(cls, look: MageLook) -> str:
        return f"{look.who} is {'already stable' if look.sheet.stable else 'not worsening'}."

    @classmethod
    def hints(cls, look: MageLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"roll": Hint(difficulty=FIRST_AID_DIFFICULTY)}

    def apply(self, play: MagePlay) -> None:
        rolled = play.roll(self.roll, FIRST_AID_DIFFICULTY)
        if rolled.successes:
            play.update(stabilised=True)
            sync_timers(play)
            play.say(f"{play.who} is stabilised.", "worsening")
            tell_recovery(play)
        else:
            play.say(f"First aid fails to stabilise {play.who}.", "worsening")
        play.explain(f"Intelligence + Medicine, needing 1 success: {rolled}.", "worsening")


class SetCare(Requestable):
    """Put the patient under care, which stabilises them and can shorten their recovery."""

    about = About("set_care", "Care", "Treat", favour=Favour("Care for", "care for {}"))
    wanted_when = WOUNDED

    care: Care = ask("Care", phrase="care set to {}")

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return is_marked(facts) or facts["care"] != "none"

    @classmethod
    def offered(cls, look: MageLook) -> bool:
        return look.sheet.marks > 0 or look.sheet.care != "none"

    @classmethod
    def why_not(cls, look: MageLook) -> str:
        return f"{look.who} is unhurt, and needs no care."

    @classmethod
    def hints(cls, look: MageLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        times: dict[str, str] = {care: prospect(look.sheet, look.now, care) for care in CARE}
        return {
            "care": Hint(examples=times if look.sheet.marks else {}, note="Basic care takes someone with Medicine 2")
        }

    def apply(self, play: MagePlay) -> None:
        if self.care != play.sheet.care:
            play.update(care=self.care, stabilised=True, healing=play.sheet.healing.lap(play.now))
            sync_timers(play)
        stable = ", and is stable" if play.sheet.stable else ""
        meanwhile = " while off stage" if play.sheet.present_care != self.care else ""
        play.say(f"{play.who} has {CARE[play.sheet.present_care]}{meanwhile}{stable}.", "care")
        tell_recovery(play)


class SetRest(Action):
    """Nothing heals without rest."""

    about = About("set_rest", "Rest", "Treat")

    resting: bool = ask("Resting")

    @classmethod
    def offered(cls, look: MageLook) -> bool:
        return look.sheet.marks > 0 or look.sheet.convalescence > 0 or not look.sheet.resting

    @classmethod
    def why_not(cls, look: MageLook) -> str:
        return f"{look.who} is unhurt, and needs no rest."

    @classmethod
    def hints(cls, look: MageLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"resting": Hint(note="Resting now") if look.sheet.resting else Hint(value=True)}

    def apply(self, play: MagePlay) -> None:
        play.update(resting=self.resting)
        sync_timers(play)
        if self.resting:
            play.say(f"{play.who} rests, and healing goes on from where it stood.", "recovery")
        elif play.sheet.off_stage:
            play.say(f"{play.who} rests while off stage, and will stop on coming back.", "off-stage")
        else:
            play.say(f"{play.who} is not resting, so nothing heals.", "recovery")


def _bar_to_patching(look: MageLook) -> str:
    """Empty if there is none."""
    sheet = look.sheet
    if look.house.no_patching_up:
        return "The house rule “No patching up” is on."
    if not sheet.lethal:
        return f"{look.who} has no lethal mark to patch up."
    if sheet.stamina < 3:
        return f"{look.who} is too frail to be patched up: it takes Stamina 3."
    if sheet.reach(sheet.marks, CRIPPLED):
        return f"{look.who} is {sheet.level}, and too badly hurt to be patched up."
    if sheet.patch_attempts >= sheet.stamina:
        return f"{look.who} has had one attempt this story for each dot of Stamina, and can bear no more."
    return ""


class PatchUp(Requestable):
    """Field surgery with medical gear: lethal marks go now, and a long convalescence follows the story."""

    about = About("patch_up", "Patch up", "Treat", favour=Favour("Patch up", "patch up {}"), done_by="healer")
    wanted_when = ("Hurt", "Badly hurt")

    roll: Roll = ask("Wits + Medicine")
    healer: CharacterRef | None = ask("Healer", None, help="Needs Medicine 3.", may_be_self=True, remember=True)

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return "X" in facts["track"] and facts["status"] == "active" and facts["level"] != "Crippled"

    @classmethod
    def can_give(cls, giver: Giver) -> bool:
        return giver.sheet["medicine"] >= 3 and giver.facts["status"] == "active"

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"roll": Hint(difficulty=PATCH_UP_DIFFICULTY)}

    @classmethod
    def offered(cls, look: MageLook) -> bool:
        return not _bar_to_patching(look)

    @classmethod
    def why_not(cls, look: MageLook) -> str:
        return _bar_to_patching(look)

    @classmethod
    def hints(cls, look: MageLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        sheet = look.sheet
        attempt = f"attempt {sheet.patch_attempts + 1} of {sheet.stamina}"
        return {
            "roll": Hint(difficulty=PATCH_UP_DIFFICULTY, note=attempt),
            "healer": Hint(describe=_as_a_medic, may_name=_is_conscious),
        }

    def apply(self, play: MagePlay) -> None:
        healer = _healer(play, self.healer)
        if bar := _bar_to_patching(play):
            raise Refused(bar)
        if healer and healer.sheet.medicine < 3:
            raise Refused(f"{healer.who} is not skilled enough to patch anyone up.")
        rolled = play.roll(self.roll, PATCH_UP_DIFFICULTY)
        play.update(patch_attempts=play.sheet.patch_attempts + 1)
        if rolled.botch:
            wound(play, "lethal", 1, f"The patch-up is botched: {play.who} takes 1 lethal")
            offer_scar(play)
        elif rolled.successes:
            self._succeed(play, rolled.successes)
        else:
            play.say(f"The attempt to patch up {play.who} fails.", "patching-up")
        attempts = f"attempt {play.sheet.patch_attempts} of {play.sheet.stamina} this story"
        play.explain(f"Wits + Medicine, {attempts}: {rolled}.", "patching-up")

    @staticmethod
    def _succeed(play: MagePlay, successes: int) -> None:
        play.update(patches=play.sheet.patches + 1, long_term_effects=True)
        healed = mend(play, "lethal", successes)
        play.say(f"{play.who} is patched up, heals {healed} lethal and {state_phrase(play.sheet)}.", "patching-up")
        owed = duration(convalescence_owed(play.sheet))
        play.say(f"The penalty is at least −1 until the story ends, and for {owed} of rest after it.", "patching-up")
        play.offer(f"{play.who} was patched up. Roll Stamina at difficulty 8: a failure leaves a lasting Flaw.", "Flaw")
