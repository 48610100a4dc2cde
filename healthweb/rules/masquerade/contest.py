"""A challenge between two phones: its ties, and the Traits that it costs."""

from healthweb.engine.contest import Contest
from healthweb.engine.words import count
from healthweb.rules.masquerade.challenges import CATEGORIES, bar_to_challenge, brings, decide_tie, traits_risked
from healthweb.rules.masquerade.sheet import VampirePlay
from healthweb.rules.masquerade.timers import sync_timers
from healthweb.rules.masquerade.wounds import Damage


def _break_tie(challenger: VampirePlay, defender: VampirePlay, category: str) -> str | None:
    winner, why = decide_tie(challenger, defender, category)
    for side in (challenger, defender):
        side.explain(f"On the tie, {brings(side, category)}.", "ties")
    challenger.confide(why, "ties")
    return {"self": challenger.id, "opponent": defender.id}.get(winner)


def _lose(play: VampirePlay, category: str, risked: int) -> None:
    field, lost = f"lost_{category}", min(risked, play.sheet.traits_left(category))
    play.update(**{field: getattr(play.sheet, field) + lost})
    sync_timers(play)
    traits, left = count(lost, f"{CATEGORIES[category]} Trait"), play.sheet.traits_left(category)
    play.explain(f"{play.who} loses {traits} until dusk, and has {left} left.", "challenges")


CONTEST = Contest(
    categories=CATEGORIES,
    stakes=Damage,
    bar=bar_to_challenge,
    left=lambda look, category: look.sheet.traits_left(category),
    risked=traits_risked,
    break_tie=_break_tie,
    lose=_lose,
    rule="challenges",
)
