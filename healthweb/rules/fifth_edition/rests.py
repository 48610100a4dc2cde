"""Short and long rests."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag

from healthweb.engine.action import About, Hint
from healthweb.engine.amounts import Sum
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.rests import Rest
from healthweb.engine.words import listed
from healthweb.rules.fifth_edition.base import CreatureAction
from healthweb.rules.fifth_edition.clock import BETWEEN_LONG_RESTS, LONG_REST, SHORT_REST, finish_long_rest, look_after
from healthweb.rules.fifth_edition.life import come_round, hit_dice, hit_points, points_phrase, regain
from healthweb.rules.fifth_edition.sheet import LARGEST_DIE, MOST_HIT_DICE, Creature, CreatureLook, CreaturePlay

MOST_BUTTONS = 6

Faces = tuple[Annotated[int, Field(ge=1, le=LARGEST_DIE)], ...]
# The brackets keep the tags out of a refusal's field name.
HitDice = Annotated[
    Annotated[int, Field(ge=0, le=MOST_HIT_DICE), Tag("[count]")]
    | Annotated[Faces, Field(max_length=MOST_HIT_DICE), Tag("[faces]")],
    Discriminator(lambda given: "[faces]" if isinstance(given, list | tuple) else "[count]"),
]


def _die(sheet: Creature) -> str:
    return str(Sum(1, sheet.hit_die, sheet.constitution))


class _Resting(CreatureAction, Rest):
    @classmethod
    def offered(cls, look: CreatureLook) -> bool:
        return look.sheet.points > 0

    @classmethod
    def why_not(cls, look: CreatureLook) -> str:
        return f"{look.who} needs at least 1 hit point to begin a rest."

    def resolve(self, play: CreaturePlay) -> None:
        self.require_offered(play)
        self.finish(play, play.now)


class ShortRest(_Resting):
    """Spend hit dice to heal. The clock does not move."""

    about = About("short_rest", "Short rest", "Rest")
    seconds = SHORT_REST

    dice: HitDice = ask("Hit dice", 0, faces=True, each=True)

    @classmethod
    def hints(cls, look: CreatureLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        sheet, left = look.sheet, look.sheet.hit_dice_left
        note = f"At {sheet.points:,} of {sheet.maximum:,}, with {left} left. Each heals {_die(sheet)}."
        is_idle = not left or sheet.points == sheet.maximum
        return {"dice": Hint(hidden=is_idle, note=note, options=range(min(left, MOST_BUTTONS) + 1))}

    def finish(self, play: CreaturePlay, began: int) -> None:
        sheet, faces = play.sheet, self._faces(play)
        healing = sum(max(1, (face or 1) + sheet.constitution) for face in faces)
        play.update(hit_dice_spent=sheet.hit_dice_spent + len(faces))
        gained, spends = regain(play, healing), f"{play.who} spends {hit_dice(len(faces))} in a short rest"
        if not faces:
            play.say(f"{play.who} takes a short rest, and spends no hit dice.", "rests")
        elif None in faces:
            best = len(faces) * max(1, sheet.hit_die + sheet.constitution)
            most = min(best, sheet.maximum - sheet.points)
            play.say(f"{spends}.", "rests")
            play.explain(f"Once rolled, that heals from {gained:,} to {most:,}.", "rests")
        else:
            play.say(f"{spends}, and regains {hit_points(gained)}: {points_phrase(play.sheet)}.", "rests")
            play.explain(f"Each heals {_die(sheet)}, and 1 at least. Faces: {listed(map(str, faces))}.", "rests")
            play.report(dice=faces)
        come_round(play)
        look_after(play)

    def _faces(self, play: CreaturePlay) -> list[int | None]:
        """In a preview, None for each that the server has yet to roll."""
        sheet, wanted = play.sheet, self.dice if isinstance(self.dice, int) else len(self.dice)
        if wanted > sheet.hit_dice_left:
            raise Refused(f"{play.who} has {hit_dice(sheet.hit_dice_left)} left, and cannot spend {wanted}.")
        if isinstance(self.dice, int):
            return [play.throw(sheet.hit_die) for _ in range(wanted)]
        if (highest := max(self.dice, default=0)) > sheet.hit_die:
            raise Refused(f"{play.who}'s hit die is a d{sheet.hit_die}, which cannot show {highest}.")
        return list(self.dice)


class LongRest(_Resting):
    """Regain all hit points and hit dice, and lose a level of exhaustion. The clock does not move."""

    about = About("long_rest", "Long rest", "Rest")
    seconds = LONG_REST

    def finish(self, play: CreaturePlay, began: int) -> None:
        last = play.sheet.rested_at
        finish_long_rest(play)
        if last is not None and began < last + BETWEEN_LONG_RESTS:
            too_soon = f"The rules forbid {play.who} a second long rest within 16 hours of the last."
            play.explain(f"{too_soon} It counts here all the same.", "rests")
        look_after(play)
