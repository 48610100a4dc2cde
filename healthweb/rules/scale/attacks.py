"""Attacks: the gap in Scale and the margin decide what one does."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from healthweb.engine.action import ATTACK, About, Hint
from healthweb.engine.card import Facts
from healthweb.engine.conditions import give
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refusal
from healthweb.engine.favours import Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.lasting import End, Until, end_for, lasting
from healthweb.engine.values import CharacterRef, Name
from healthweb.engine.words import count, signed
from healthweb.rules.scale.conditions import USUAL
from healthweb.rules.scale.gear import protection
from healthweb.rules.scale.sheet import BOXES, DOWN, OVERWHELMED, TOP_SCALE, HeroLook, HeroPlay, House

Outcome = Literal["ignored", "miss", "hit", "overwhelmed"]

DECISIVE_GAP = 2
WOUNDING_MARGIN = 3
MARGINS = range(WOUNDING_MARGIN + 1)


def outcome_of(gap: int, margin: int) -> Outcome:
    if abs(gap) >= DECISIVE_GAP:
        return "overwhelmed" if gap > 0 else "ignored"
    return "hit" if margin > 0 else "miss"


def wounds_of(gap: int, margin: int, house: House) -> int:
    """What a hit deals, before gear."""
    solid = margin >= WOUNDING_MARGIN
    return solid + (gap > 0 and (solid or not house.scale_bonus_needs_three))


class Attack(Requestable):
    """Roll at the table, and give the margin. The gap in Scale does the rest."""

    about = About("attack", "Take a hit", "Attack", effect="harm", favour=ATTACK)
    deed: ClassVar[str] = "Attack {who} at Scale {scale}, margin {margin}"

    # Only the form reads the attacker's sheet. `apply` never looks them up, so naming one tells a player nothing.
    attacker: CharacterRef | None = ask(
        "Attacker", None, help="Fills in the Scale.", gm_only=True, remember=True, on_turn=True
    )
    scale: int = ask("Attack's Scale", ge=0, le=TOP_SCALE, phrase="Scale {}")
    margin: int = ask("Margin", ge=-1000, le=1000, help="Hits over the defence.", suggest=MARGINS)
    condition: Name = ask("Condition", USUAL[0], suggest=USUAL, phrase="leaving them {}")
    until: Until | None = ask("Lasts", None, kind="until")

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        scale = Hint(value=giver.facts["scale"], fixed=True, note="Your own") if giver else Hint()
        return {"scale": scale, **_condition_hints(answers)}

    @classmethod
    def hints(cls, look: HeroLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        hints = {
            "attacker": Hint(describe=lambda other: f"Scale {other.sheet.scale}"),
            "scale": _scale_hint(look, answers.get("attacker")),
            "until": Hint(value="scene"),
        }
        scale = answers.get("scale")
        if not isinstance(scale, int):
            return hints
        gap = scale - look.sheet.scale
        if abs(gap) >= DECISIVE_GAP:
            moot = Hint(value=0, note="Across this gap in Scale, it makes no difference.")
            return hints | {"margin": moot, "condition": Hint(hidden=True), "until": Hint(hidden=True)}
        outcomes = {str(margin): _in_brief(gap, margin, look.house) for margin in MARGINS}
        return hints | {"margin": Hint(examples=outcomes)} | _condition_hints(answers)

    def apply(self, play: HeroPlay) -> None:
        gap, end = self.scale - play.sheet.scale, end_for(play, self.until)
        outcome = outcome_of(gap, self.margin)
        play.report(outcome=outcome)
        if outcome == "hit":
            self._hit(play, wounds_of(gap, self.margin, play.house), end)
        elif outcome == "overwhelmed":
            play.say(f"{play.who} is overwhelmed.", "scale")
            play.say("Such force just wins. The game master says what becomes of them.", "scale")
            play.offer(f"{play.who} is overwhelmed. What does that mean? Choose a fate, or say here.", OVERWHELMED)
        elif outcome == "ignored":
            play.say(f"{play.who} shrugs off the attack.", "scale")
        else:
            play.say(f"The attack misses {play.who}.", "attacks")
        # A Scale taken from an attacker's sheet is not the target's player's to read.
        tell = play.confide if self.attacker else play.explain
        tell(f"Scale {self.scale} against Scale {play.sheet.scale}{self._why(gap, play.house)}.", "attacks")

    def _hit(self, play: HeroPlay, wounds: int, end: End) -> None:
        before = play.sheet
        piece = protection(before, self.scale) if wounds and not before.down else None
        if piece:
            play.update(ruined=(*before.ruined, piece))
        taken = min(wounds - bool(piece), BOXES - before.wounds)
        play.update(wounds=before.wounds + taken)

        if taken and play.sheet.down:
            play.say(f"{play.who} takes {count(taken, 'Wound')}, is {self.condition} and goes Down.", "going-down")
            play.say("Down is not dead: the game master chooses captured, dying or unmasked.", "going-down")
            play.offer(f"{play.who} is Down. Pick them and choose a fate, or say here what it means.", DOWN)
        elif taken:
            play.say(f"{play.who} takes {count(taken, 'Wound')} and is {self.condition}.", "attacks")
        else:
            play.say(f"{play.who} is hit, and is {self.condition}.", "attacks")
        if end:
            # A line of its own, so that if it names someone hidden, the rest reads as a hit with no end given.
            play.say(f"{isolated(self.condition)} lasts {lasting(end, play.now, play.id)}.", "conditions")
        give(play, self.condition, end)
        if piece:
            play.say(f"{play.who}'s {piece.name} stops 1 Wound and is ruined.", "gear")
        if wounds and before.down:
            play.say(f"{play.who} is already Down, and has no box left to fill.", "wounds")
        elif taken < wounds - bool(piece):
            play.say("There was only one box left to fill.", "wounds")

    def _why(self, gap: int, house: House) -> str:
        if gap >= DECISIVE_GAP:
            return ": two or more above wins at any margin, and leaves no Wound or Condition"
        if gap <= -DECISIVE_GAP:
            return ": two or more below has no effect at any margin"
        margin = f", with a margin of {signed(self.margin)}"
        if self.margin <= 0:
            return f"{margin}: a hit needs 1 or more"
        wounds = wounds_of(gap, self.margin, house)
        dealt = f"{margin}: a Condition and {count(wounds, 'Wound') if wounds else 'no Wound'}"
        if gap <= 0:
            return dealt
        if not wounds:
            return f"{dealt}, since by house rule the higher Scale adds one only from a margin of 3"
        return f"{dealt}, {'one of them ' if wounds > 1 else ''}for the higher Scale"


def _condition_hints(answers: Mapping[str, Any]) -> dict[str, Hint]:
    """A miss leaves no Condition, so the form does not ask for one."""
    margin = answers.get("margin")
    misses = isinstance(margin, int) and margin <= 0
    return {"condition": Hint(hidden=misses), "until": Hint(hidden=misses, value="scene")}


def _scale_hint(look: HeroLook, attacker: object) -> Hint:
    if isinstance(attacker, str):
        try:
            return Hint(value=look.other(attacker).sheet.scale, fixed=True)
        except Refusal:
            pass
    own = look.sheet.scale
    near = range(max(0, own - DECISIVE_GAP), min(TOP_SCALE, own + DECISIVE_GAP) + 1)
    examples = {str(own - DECISIVE_GAP): "ignored", str(own): "a peer", str(own + DECISIVE_GAP): "overwhelms"}
    return Hint(value=own, options=near, examples=examples)


def _in_brief(gap: int, margin: int, house: House) -> str:
    if margin <= 0:
        return "miss"
    wounds = wounds_of(gap, margin, house)
    return count(wounds, "Wound") if wounds else "Condition"
