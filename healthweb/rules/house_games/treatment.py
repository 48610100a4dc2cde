"""Help: stabilising the dying, first aid, care, and healing by a power or by fiat."""

from collections.abc import Mapping
from typing import Any

from healthweb.engine.action import About, Favour, Hint
from healthweb.engine.card import Facts
from healthweb.engine.dice import Roll, Rolled
from healthweb.engine.errors import Refused
from healthweb.engine.favours import WOUNDED, Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.values import Amount
from healthweb.engine.words import count, dice
from healthweb.rules.house_games.sheet import SUCCESSES_TO_STABILISE, Care, SurvivorLook, SurvivorPlay
from healthweb.rules.house_games.timers import CARE, bill_for_care, prospect, sync_timers, tell_recovery
from healthweb.rules.house_games.wounds import mend, pull_through, state_phrase

DYING_DIFFICULTY = 7
FIRST_AID_DIFFICULTY = 6
UNCONSCIOUS_HINDRANCE = 5


def _hindrance(look: SurvivorLook) -> int:
    """The dice that the patient's wounds take off the healer's pool. Pain relief does not help the healer."""
    rung = look.sheet.rung
    if not look.house.wounds_hinder_treatment or rung is None:
        return 0
    return UNCONSCIOUS_HINDRANCE if rung.penalty is None else -rung.penalty


class Stabilize(Requestable):
    """The dying need 5 successes in all, and the game master may raise the difficulty. Anyone else needs 1."""

    about = About("stabilize", "Stabilise", "Treat", favour=Favour("Stabilise", "stabilise {}"))
    wanted_when = WOUNDED

    roll: Roll = ask("Wits + Medicine")

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["worsening"] or facts["status"] == "dying"

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        if facts is None:
            return {"roll": Hint(note=f"difficulty {FIRST_AID_DIFFICULTY}, or {DYING_DIFFICULTY} for the dying")}
        return {"roll": Hint(difficulty=DYING_DIFFICULTY if facts["status"] == "dying" else FIRST_AID_DIFFICULTY)}

    @classmethod
    def offered(cls, look: SurvivorLook) -> bool:
        return look.sheet.worsening or look.sheet.mortally_hurt

    @classmethod
    def why_not(cls, look: SurvivorLook) -> str:
        return f"{look.who} is {'already treated' if look.sheet.treated else 'neither dying nor worsening'}."

    @classmethod
    def hints(cls, look: SurvivorLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        fewer = _hindrance(look)
        hindered = f", leave out {dice(fewer)} but keep at least 1 (“Roll for me” does that for you)" if fewer else ""
        if look.sheet.mortally_hurt:
            needed = SUCCESSES_TO_STABILISE - look.sheet.successes
            return {"roll": Hint(difficulty=DYING_DIFFICULTY, note=f"{needed} more needed{hindered}")}
        return {"roll": Hint(difficulty=FIRST_AID_DIFFICULTY, note=f"first aid{hindered}")}

    def apply(self, play: SurvivorPlay) -> None:
        pool, fewer = self.roll.pool, _hindrance(play)
        roll = self.roll.but(pool=max(1, pool - fewer)) if pool else self.roll
        if play.sheet.mortally_hurt:
            self._save_a_life(play, play.roll(roll, DYING_DIFFICULTY))
        else:
            self._give_first_aid(play, play.roll(roll, FIRST_AID_DIFFICULTY))
        if roll.pool != pool:
            play.explain(f"By house rule, the wounds cut the pool from {pool} to {roll.pool}.", "stabilising")

    @staticmethod
    def _save_a_life(play: SurvivorPlay, rolled: Rolled) -> None:
        had = play.sheet.successes
        gathered = 0 if rolled.botch else had + rolled.successes
        if gathered >= SUCCESSES_TO_STABILISE:
            pull_through(play)
            play.say(f"{play.who} is stabilised: Incapacitated, but no longer dying.", "stabilising")
            tell_recovery(play)
        else:
            play.update(successes=gathered)
            tally = f"{gathered} of {SUCCESSES_TO_STABILISE} successes to stabilise"
            play.say(
                f"{play.who} is {'still dying' if play.sheet.dying else 'not yet stable'}, with {tally}.", "stabilising"
            )
            if rolled.botch and had:
                play.say(f"A botch loses the {count(had, 'success', 'successes')} gathered.", "stabilising")
        play.explain(f"Wits + Medicine, needing {SUCCESSES_TO_STABILISE - had} more: {rolled}.", "stabilising")

    @staticmethod
    def _give_first_aid(play: SurvivorPlay, rolled: Rolled) -> None:
        was_worsening = play.sheet.worsening
        if rolled.successes:
            play.update(treated=True)
            sync_timers(play)
            play.say(f"{play.who} is treated{', and stops worsening' if was_worsening else ''}.", "stabilising")
            tell_recovery(play)
        else:
            play.say(f"First aid does nothing for {play.who}.", "stabilising")
        play.explain(f"Wits + Medicine, needing 1 success: {rolled}.", "stabilising")


def _in_peril(look: SurvivorLook) -> str:
    return "dying" if look.sheet.dying else "past Incapacitated"


class SetCare(Requestable):
    """Care counts as treatment, and shortens recovery."""

    about = About("set_care", "Care", "Treat", favour=Favour("Care for", "care for {}"))
    wanted_when = WOUNDED

    care: Care = ask("Care", help="Excellent takes Medicine 4 and a fine facility", phrase="care set to {}")

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["status"] != "dying" and (facts["wound_level"] > 0 or facts["care"] != "none")

    @classmethod
    def offered(cls, look: SurvivorLook) -> bool:
        return not look.sheet.mortally_hurt and (look.sheet.wound_level > 0 or look.sheet.care != "none")

    @classmethod
    def why_not(cls, look: SurvivorLook) -> str:
        if look.sheet.mortally_hurt:
            return f"{look.who} is {_in_peril(look)}, and must be stabilised first."
        return f"{look.who} is unhurt, and needs no care."

    @classmethod
    def hints(cls, look: SurvivorLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        examples: dict[str, str] = {care: prospect(look.sheet, look.now, care) for care in CARE}
        return {"care": Hint(examples=examples if look.sheet.wound_level else {})}

    def apply(self, play: SurvivorPlay) -> None:
        if play.sheet.mortally_hurt:
            raise Refused(f"{play.who} is {_in_peril(play)}, and must be stabilised before care can help.")
        if self.care != play.sheet.care:
            play.update(care=self.care, treated=True, healing=play.sheet.healing.lap(play.now))
            sync_timers(play)
        treated = ", and is treated" if play.sheet.treated else ""
        meanwhile = " while off stage" if play.sheet.present_care != self.care else ""
        play.say(f"{play.who} has {CARE[play.sheet.present_care]}{meanwhile}{treated}.", "care")
        if play.sheet.worsening:
            play.say(f"{play.who} is untreated, and goes on worsening.", "worsening")
        tell_recovery(play)
        bill_for_care(play)


class Heal(Requestable):
    """Simply move back up the ladder. Steps past Incapacitated count as levels."""

    about = About("heal", "Heal", "Heal", effect="healing")
    wanted_when = WOUNDED

    amount: Amount = ask("Levels")

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts["wound_level"] > 0

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"amount": Hint(options=range(1, facts["wound_level"] + 1))} if facts else {}

    @classmethod
    def offered(cls, look: SurvivorLook) -> bool:
        return look.sheet.wound_level > 0

    @classmethod
    def why_not(cls, look: SurvivorLook) -> str:
        return f"{look.who} is unhurt."

    @classmethod
    def hints(cls, look: SurvivorLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"amount": Hint(options=range(1, look.sheet.wound_level + 1))}

    def apply(self, play: SurvivorPlay) -> None:
        healed = mend(play, self.amount)
        levels = count(healed, "level") if healed else "nothing"
        play.say(f"{play.who} heals {levels} and {state_phrase(play.sheet)}.", "recovery")
        if healed and play.sheet.dying:
            play.say("The countdown runs on as it was.", "dying")
        elif healed and play.sheet.worsening:
            play.say(f"{play.who} is still untreated, and goes on worsening.", "worsening")
