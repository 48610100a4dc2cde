"""The changes that a tab makes to the encounter in its dialog, before it is saved."""

from collections import Counter

from healthweb.campaign.cast import Visibility
from healthweb.campaign.state import MOST_CHARACTERS, FoeGroup, Prepared
from healthweb.engine.errors import Invalid
from healthweb.ui.tab_state import Plan


def plan_of(prepared: Prepared) -> Plan:
    return Plan(foes=prepared.foes, characters=prepared.characters)


def with_foe(plan: Plan, foe: str) -> Plan:
    """One more. Copies that were given a visibility of their own stay a group apart."""
    for place, group in enumerate(plan.foes):
        if group.foe == foe and group.visibility is None:
            return with_count(plan, place, group.count + 1)
    return plan.but(foes=(*plan.foes, FoeGroup(foe=foe)))


def with_count(plan: Plan, place: int, count: int) -> Plan:
    """With none, the group goes."""
    if count > MOST_CHARACTERS:
        raise Invalid(f"An encounter holds {MOST_CHARACTERS:,} foes at most.")
    groups = (group.but(count=count) if at == place else group for at, group in enumerate(plan.foes))
    return plan.but(foes=tuple(group for group in groups if group.count > 0))


def with_visibility(plan: Plan, place: int, visibility: Visibility | None) -> Plan:
    groups = (group.but(visibility=visibility) if at == place else group for at, group in enumerate(plan.foes))
    return plan.but(foes=tuple(groups))


def with_character_toggled(plan: Plan, character: str) -> Plan:
    others = tuple(key for key in plan.characters if key != character)
    return plan.but(characters=others if character in plan.characters else (*others, character))


def merged(opened: Plan, edited: Plan, now: Plan) -> Plan:
    """What the tab changed since it `opened`, laid over whatever others have made of the encounter by `now`."""
    if now == opened:
        return edited
    before, mine, counts = _counts(opened), _counts(edited), _counts(now)
    for group in (*before, *mine):
        if mine[group] != before[group]:
            counts[group] = mine[group]
    foes = tuple(group.but(count=count) for group, count in counts.items() if count)
    kept = [key for key in now.characters if key in edited.characters or key not in opened.characters]
    added = [key for key in edited.characters if key not in opened.characters]
    return Plan(foes=foes, characters=tuple(dict.fromkeys(kept + added)))


def _counts(plan: Plan) -> Counter[FoeGroup]:
    counts: Counter[FoeGroup] = Counter()
    for group in plan.foes:
        counts[group.but(count=1)] += group.count
    return counts
