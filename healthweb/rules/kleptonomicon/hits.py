"""A hit, step by step: defences, then Shield, Health and Vitality."""

from dataclasses import dataclass, field

from healthweb.engine.lines import StandIn
from healthweb.engine.words import listed
from healthweb.rules.kleptonomicon.kinds import UNSTOPPABLE, Blow
from healthweb.rules.kleptonomicon.sheet import Adventurer, House, KleptoPlay

DAMAGE_A_VITALITY = 10


@dataclass
class Toll:
    """What a blow would cost, and the steps that led there."""

    shield: int = 0
    health: int = 0
    vitality: int = 0
    steps: list[tuple[str, str]] = field(default_factory=list)

    def because(self, text: str, rule: str = "taking-a-hit") -> None:
        self.steps.append((text, rule))

    @property
    def losses(self) -> str:
        """As in "3 Shield and 2 Health"; empty if there are none."""
        pools = {"Shield": self.shield, "Health": self.health, "Vitality": self.vitality}
        return listed(f"{lost:,} {pool}" for pool, lost in pools.items() if lost)


def toll_of(blow: Blow, sheet: Adventurer, house: House) -> Toll:
    toll = Toll()
    if blow.amount == 0:
        return toll
    if blow.major == "vital":
        toll.vitality = blow.amount
        toll.because("Vital damage touches nothing but Vitality.", "true-and-vital-damage")
    elif blow.major == "true":
        toll.because("True damage ignores every defence, and the Shield.", "true-and-vital-damage")
        _spread(toll, blow.amount, 0, sheet, house, spills=not house.true_damage_stops)
    else:
        _spread(toll, _past_defences(toll, blow, sheet), sheet.shield, sheet, house, spills=False)
    toll.vitality = min(toll.vitality, sheet.left("vitality"))
    return toll


def _past_defences(toll: Toll, blow: Blow, sheet: Adventurer) -> int:
    amount = blow.amount
    if immunity := next(filter(blow.matches, sheet.immunities), None):
        toll.because(f"Immunity to {immunity} stops all of it.", "defences")
        return 0
    weaknesses = [(extra, name) for name, extra in sheet.weaknesses.items() if extra and blow.matches(name)]
    if weaknesses:
        extra, name = max(weaknesses)
        amount += extra
        toll.because(f"Weakness to {name} adds {extra:,}, making {amount:,}.", "defences")
    if sheet.armor and (blow.major == "solid" or (blow.major == "fluid" and sheet.sealed)):
        stopped = min(sheet.armor, amount)
        amount -= stopped
        toll.because(f"Armour stops {stopped:,}, leaving {amount:,}.", "defences")
    elif sheet.armor:
        why = "is not sealed, so fluid damage gets in" if blow.major == "fluid" else "is no use against the ethereal"
        toll.because(f"The armour {why}.", "defences")
    if amount and (resistance := next(filter(blow.matches, sheet.resistances), None)):
        amount //= 2
        toll.because(f"Resistance to {resistance} halves it to {amount:,}.", "defences")
    return amount


def _spread(toll: Toll, amount: int, shield: int, sheet: Adventurer, house: House, *, spills: bool) -> None:
    if heavy := amount // DAMAGE_A_VITALITY:
        toll.vitality = heavy
        toll.because(f"A hit of {amount:,} costs {heavy:,} Vitality: 1 for each full {DAMAGE_A_VITALITY}.")
    toll.shield = min(shield, amount)
    toll.health = min(sheet.left("health"), amount - toll.shield)
    excess = amount - toll.shield - toll.health
    if not excess:
        return
    if spills:
        toll.vitality += excess
        toll.because(f"With no Health left to take it, {excess:,} comes off Vitality.", "true-and-vital-damage")
    elif sheet.left("health"):
        toll.because(f"Health stops at 0, so the other {excess:,} does nothing.")
    elif house.full_damage_at_zero:
        toll.vitality += excess
        toll.because(f"Health was already 0, so by house rule the {excess:,} that got through comes off Vitality.")
    else:
        toll.vitality += 1
        toll.because("Health was already 0, so what got through costs 1 Vitality.")


def hit(play: KleptoPlay, blow: Blow, what_happened: str, rule: str, stand_in: StandIn | None = None) -> None:
    """`what_happened` opens the sentence that tells the table, and so does the text of any `stand_in`."""
    before = play.sheet
    toll = toll_of(blow, before, play.house)
    play.update(
        shield=before.shield - toll.shield,
        health=before.left("health") - toll.health,
        vitality=before.left("vitality") - toll.vitality,
    )
    if play.sheet.dead:
        play.update(fall=None, trap=None)
        ending = f", loses {toll.losses}, and dies."
    else:
        ending = f" and loses {toll.losses}." if toll.losses else " and is unharmed."
    play.say(what_happened + ending, rule, stand_in.but(text=stand_in.text + ending) if stand_in else None)

    if toll.steps and blow.major not in UNSTOPPABLE:
        play.explain(f"The hit on {play.who} starts as {blow.amount:,} {blow.kind}.", "damage-types")
    for step in toll.steps:
        play.explain(*step)
    if play.sheet.dead:
        return
    if toll.health and play.sheet.health == 0:
        play.say(f"{play.who} is at 0 Health, and can still act.", "shield-health-and-vitality")
    if toll.vitality:
        play.offer(f"{play.who} lost Vitality. Does it leave a lasting condition?", "Lasting condition")
