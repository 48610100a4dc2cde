"""The demo: each rule set's own characters, in the second round of a prepared fight.

The first game with three foes hosts it, and they are its villain, its rank and file, and its ambusher. Other foes
wait in the library. A `Demo`'s command that has a `cause` is credited to whoever has a saved attack of that name.
"""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

from healthweb.campaign.access import GM
from healthweb.campaign.dispatch import act
from healthweb.campaign.log import Change, Entry
from healthweb.campaign.state import Campaign, Settings
from healthweb.engine.ruleset import Demo, RuleSet
from healthweb.rules import rule_sets

FIGHT = "Ambush in the reading room"
ALIAS = "A grey suit"
ABSENT = "The Archivist"
COPIES = 3


class _Cast(NamedTuple):
    lead: Demo
    """The demo opens on their turn, since their attacks are of the same game as the foes."""
    villain: Demo
    minion: Demo
    ambusher: Demo
    party: list[Demo]
    guests: list[Demo]
    """Foes who head their game's list. They are in the fight too, so that every game has someone on show."""
    waiting: list[Demo]


class _Table:
    def __init__(self, dice: Random) -> None:
        self.campaign = Campaign(Settings(name="The Drowned Library", system=next(iter(rule_sets()))))
        self.log: list[tuple[Entry, Change]] = []
        self._dice = dice

    def do(self, action: str, /, **fields: Any) -> None:
        step = act(self.campaign, GM, {"action": action, **fields}, self._dice)
        self.campaign = step.campaign
        self.log += step.written

    def play_until_turn_of(self, name: str, round_: int) -> None:
        wanted = GM.find(self.campaign, name).id
        while (encounter := self.campaign.settings.encounter) and (encounter.round, encounter.turn) != (round_, wanted):
            if encounter.round > round_:
                return
            self.do("next_turn")

    def act_out(self, name: str, member: Demo, attackers: dict[str, str]) -> None:
        for command in member.commands:
            fields = {key: value for key, value in command.items() if key != "action"}
            if by := attackers.get(fields.get("cause", "")):
                fields["by"] = by
            self.do(command["action"], **{"character": name, **fields})


def demo(dice: Random) -> tuple[Campaign, list[tuple[Entry, Change]]]:
    """The campaign, and its log."""
    table, cast = _Table(dice), _cast()
    _prepare(table, cast)
    _fight(table, cast)
    return table.campaign, table.log


def _foes(rules: RuleSet[Any, Any]) -> list[Demo]:
    return [member for member in rules.demo if member.npc]


def _cast() -> _Cast:
    games = rule_sets().values()
    host = next(rules for rules in games if len(_foes(rules)) >= 3 and not rules.demo[0].npc)
    villain, minion, ambusher = fighting = _foes(host)[:3]
    guests = [member for rules in games for member in rules.demo[:1] if member.npc]
    party = [member for rules in games for member in rules.demo if not member.npc]
    waiting = [foe for rules in games for foe in _foes(rules) if foe not in (*fighting, *guests)]
    return _Cast(host.demo[0], villain, minion, ambusher, party, guests, waiting)


def _groups(foes: Iterable[Demo], **fields: Any) -> list[dict[str, Any]]:
    return [{"foe": foe.name, **fields} for foe in foes]


def _prepare(table: _Table, cast: _Cast) -> None:
    for rules in rule_sets().values():
        for member in rules.demo:
            table.do(
                "save_foe" if member.npc else "add_character",
                name=member.name,
                system=rules.name,
                sheet=member.sheet,
                initiative=member.initiative,
                attacks=member.attacks,
                alias=ALIAS if member is cast.villain else None,
            )
    table.do("add_character", name=ABSENT, npc=True, off_stage=True, tags=["Patron"])
    minions = _groups([cast.minion], count=COPIES)
    ambush = _groups([cast.villain, *cast.guests]) + minions + _groups([cast.ambusher], visibility="hidden")
    table.do("save_encounter", name=FIGHT, foes=ambush)
    table.do("save_encounter", name="The flooded stacks", foes=_groups(cast.waiting[:2], count=2) or minions)
    table.do("save_encounter", name="The Archivist's price", foes=_groups(cast.waiting[2:]), characters=[ABSENT])


def _attacks_of(name: str, member: Demo) -> dict[str, str]:
    return {attack["name"]: name for attack in member.attacks}


def _fight(table: _Table, cast: _Cast) -> None:
    lead, villain, minion = cast.lead.name, cast.villain.name, cast.minion.name
    attackers = _attacks_of(lead, cast.lead) | _attacks_of(villain, cast.villain)
    attackers |= _attacks_of(f"{minion} 2", cast.minion)
    table.do("start_encounter", prepared=FIGHT)

    table.play_until_turn_of(lead, 1)
    table.act_out(f"{minion} 1", cast.minion, attackers)
    table.act_out(villain, cast.villain, attackers)

    # The party's troubles come last, so that no turn resolves them, whatever order the dice gave.
    table.play_until_turn_of(lead, 2)
    for member in reversed([*cast.party, *cast.guests]):
        table.act_out(member.name, member, attackers)
    table.do("add_condition", character=lead, name="Frightened", value=2, note="Lower it as the turn ends.", by=villain)
    table.do("add_condition", character=lead, name="In cover", until={"turn_start": lead})
    table.do("add_condition", character=villain, name="Dazzled", until={"turn_end": villain}, by=lead, cause="Flare")
