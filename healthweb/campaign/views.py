"""The one filter: everything that leaves the server about a campaign is made here, for one viewer."""

from collections.abc import Iterable, Iterator
from typing import Any

from healthweb.campaign.access import Sight, Viewer
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import CLOCK, TAKE_BACK, Entry
from healthweb.campaign.pending import Challenge, Request
from healthweb.campaign.pending_views import challenge_view, request_view, seen
from healthweb.campaign.recording import presence
from healthweb.campaign.state import Campaign, Character, Scar
from healthweb.engine import conditions
from healthweb.engine.calendar import as_typed
from healthweb.engine.card import Facts
from healthweb.engine.direction import isolated
from healthweb.engine.lasting import End
from healthweb.engine.lines import Line, Source, mentioned, with_names
from healthweb.engine.sheet import Condition, TurnDeadline
from healthweb.engine.time import DAY, moment

_READERS = {
    "all": (Sight.WORD, Sight.FACTS, Sight.WHOLE),
    "vague": (Sight.WORD,),
    "table": (Sight.FACTS, Sight.WHOLE),
    "owner": (Sight.WHOLE,),
    "gm": (),
}


def readable(campaign: Campaign, viewer: Viewer, lines: Iterable[Line]) -> list[Line]:
    """A line that comes back with a `stand_in` has been replaced by it."""
    read = []
    for line in lines:
        if _may_read(campaign, viewer, line, Sight.WORD if line.stand_in else Sight.NAME):
            read.append(line.but(stand_in=None) if line.stand_in else line)
        elif line.stand_in:
            replaced = line.but(text=line.stand_in.text, rule=line.stand_in.rule)
            if _may_read(campaign, viewer, replaced, Sight.NAME):
                read.append(replaced)
    return read


def read_lines(campaign: Campaign, viewer: Viewer, lines: Iterable[Line]) -> list[Line]:
    """Those that the viewer may read, with the names that they know today written in."""

    def name_of(character: str) -> str:
        return viewer.name_of(campaign.characters[character])

    read = []
    for line in readable(campaign, viewer, lines):
        text, source = with_names(line.text, name_of), line.source
        if source is None:
            read.append(line.but(text=text))
        elif may_credit(campaign, viewer, source):
            read.append(line.but(text=text, credit=credit_of(campaign, viewer, source)))
        else:
            read.append(line.but(text=text, source=None))
    return read


def credit_of(campaign: Campaign, viewer: Viewer, source: Source) -> str:
    """As "Dante: Shotgun". The caller has checked `may_credit`."""
    parts = (source.by and viewer.name_of(campaign.characters[source.by]), source.cause)
    return ": ".join(isolated(part) for part in parts if part)


def _may_read(campaign: Campaign, viewer: Viewer, line: Line, of_those_named: Sight) -> bool:
    if viewer.role == "gm":
        return line.audience != "vague" and not line.echo
    if line.of_fight and campaign.is_private:
        return False
    sight = viewer.sight_in_the_log(campaign, campaign.characters[line.subject]) if line.subject else Sight.FACTS
    return sight in _READERS[line.audience] and all(
        viewer.sight_in_the_log(campaign, campaign.characters[key]) >= of_those_named for key in mentioned(line.text)
    )


def may_credit(campaign: Campaign, viewer: Viewer, source: Source) -> bool:
    if source.by is None:
        return viewer.is_gm or not source.secret
    needed = Sight.WHOLE if source.secret else Sight.NAME
    return viewer.sight_in_the_log(campaign, campaign.characters[source.by]) >= needed


def entry_view(campaign: Campaign, viewer: Viewer, entry: Entry) -> dict[str, Any] | None:
    """None for an entry of which the viewer may read nothing."""
    lines = read_lines(campaign, viewer, entry.lines)
    if not lines and not viewer.is_gm:
        return None
    action = entry.action if viewer.is_gm else _action(entry, lines)
    view = {"id": entry.id, "action": action, "lines": [line.with_credit for line in lines], "undone": entry.undone}
    return view | {"author": author_of(campaign, entry)} if viewer.is_gm else view


def author_of(campaign: Campaign, entry: Entry) -> str:
    """For staff."""
    if entry.by in campaign.characters:
        return campaign.characters[entry.by].name
    return entry.staff_name or {CLOCK: "The clock", "table": "A new player"}.get(entry.by, "Game master")


def _action(entry: Entry, read: list[Line]) -> str:
    """An action's name can tell more than its lines do, where the viewer reads only a stand-in or a consequence.

    It goes by the lines that were read alone, or the name would show that there are others.
    """
    told = [line for line in read if line.audience != "vague" and not line.aside]
    if entry.action == TAKE_BACK:
        return "change"
    if entry.action in ("set_order", "remove_character", "edit_character", "end_turn") and not any(
        line.subject and presence(line.subject) in entry.changed for line in told
    ):
        return "next_turn" if told and entry.timed else "change"
    return next((line.stand_in.action for line in told if line.stand_in), entry.action if told else "change")


def character_view(
    campaign: Campaign, viewer: Viewer, character: Character, facts: Facts | None = None
) -> dict[str, Any] | None:
    """`facts` are those of another viewer's view of the same moment, which need not be worked out again."""
    sight = Sight.NOTHING if character.removed else viewer.sight(campaign, character)
    if sight is Sight.NOTHING:
        return None
    view: dict[str, Any] = {"id": character.id, "name": viewer.name_of(character)}
    if character.portrait:
        view["portrait"] = character.portrait
    if sight is Sight.NAME:
        return view | {"system": character.system, "npc": character.npc}
    rules, view["side"] = character.rules, character.side
    if sight is Sight.WORD:
        return view | {"word": Draft(campaign).word(character.id)}
    if facts is None:
        facts = rules.facts(Draft(campaign).still(character.id)) | {"conditions": conditions.names(character.sheet)}
    view |= {"system": character.system, "npc": character.npc, "facts": facts}
    if character.sheet.conditions:
        view["conditions"] = [_condition_view(campaign, viewer, sight, held) for held in character.sheet.conditions]
    if sight is Sight.WHOLE:
        view |= {"sheet": character.sheet.written(), "notes": character.notes, "off_stage": character.off_stage}
        view["scars"] = [_scar_view(campaign, viewer, scar) for scar in character.scars]
        view["initiative"] = character.initiative or rules.initiative
        view["attacks"] = [attack.model_dump(mode="json") for attack in character.attacks]
    if viewer.is_gm:
        view |= {"visibility": character.visibility, "gm_notes": character.gm_notes}
        view |= {"alias": character.alias or "", "tags": list(character.tags)}
    return view


def _scar_view(campaign: Campaign, viewer: Viewer, scar: Scar) -> dict[str, Any]:
    known = scar.source and may_credit(campaign, viewer, scar.source)
    return {"text": scar.text, "clock": scar.clock} | source_view(campaign, viewer, scar.source if known else None)


def source_view(campaign: Campaign, viewer: Viewer, source: Source | None) -> dict[str, str]:
    """The caller has checked `may_credit`. The name is given too, since its bearer may have been removed."""
    view = {"cause": source.cause} if source and source.cause else {}
    if source and source.by:
        view |= {"by": source.by, "by_name": viewer.name_of(campaign.characters[source.by])}
    return view


def _condition_view(campaign: Campaign, viewer: Viewer, sight: Sight, condition: Condition) -> dict[str, Any]:
    view: dict[str, Any] = {"name": condition.name, "until": _until_view(campaign, viewer, condition.until)}
    if condition.value is not None:
        view["value"] = condition.value
    if condition.note and sight is Sight.WHOLE:
        view["note"] = condition.note
    return view


def _until_view(campaign: Campaign, viewer: Viewer, end: End) -> Any:
    """One that ends with the turn of someone unseen looks like one with no end."""
    if not isinstance(end, TurnDeadline):
        return end
    if end.in_rounds:
        return {"rounds": end.turns}
    return {f"turn_{end.at}": end.character} if viewer.knows_of(campaign.characters[end.character]) else None


def characters_view(campaign: Campaign, viewer: Viewer) -> list[dict[str, Any]]:
    return [view for character in campaign.characters.values() if (view := character_view(campaign, viewer, character))]


def encounter_view(campaign: Campaign, viewer: Viewer) -> dict[str, Any] | None:
    """While someone unseen has the turn, the marker and the round stay where the viewer last saw them."""
    encounter = campaign.settings.encounter
    if encounter is None or not viewer.may_see_fight(campaign):
        return None
    order = [character_id for character_id in encounter.order if viewer.knows_of(campaign.characters[character_id])]
    turn, round_ = encounter.turn, encounter.round
    if turn and turn not in order:
        shown = (taken for taken in reversed(encounter.taken) if viewer.knows_of(campaign.characters[taken[0]]))
        turn, round_ = next(shown, (None, 1))
    if turn == encounter.yielded or turn not in order:
        turn = None
    numbers = encounter.initiative
    known = [key for key in order if key in numbers and viewer.sight(campaign, campaign.characters[key]) >= Sight.FACTS]
    view = {"round": round_, "order": order, "turn": turn, "initiative": {key: numbers[key] for key in known}}
    return view | {"name": encounter.name} if viewer.is_gm and encounter.name else view


def upcoming(campaign: Campaign, viewer: Viewer) -> Iterator[str]:
    """Whose turns this viewer will see begin, to the end of the next round."""
    encounter, draft = campaign.settings.encounter, Draft(campaign)
    for character in encounter.waiting + encounter.order if encounter and viewer.may_see_fight(campaign) else ():
        if viewer.knows_of(campaign.characters[character]) and not draft.is_passed_over(character):
            yield character


def foes_view(campaign: Campaign) -> list[dict[str, Any]]:
    """For the game master."""
    return [foe.model_dump(mode="json", exclude_none=True) for foe in campaign.settings.foes]


def prepared_view(campaign: Campaign) -> list[dict[str, Any]]:
    """For the game master."""
    return [
        prepared.model_dump(mode="json", exclude_none=True)
        | {"characters": [key for key in prepared.characters if not campaign.characters[key].removed]}
        for prepared in campaign.settings.prepared
    ]


def prompts_view(campaign: Campaign) -> list[dict[str, str]]:
    """For the game master. Those about players' characters come first."""
    characters = campaign.characters
    return [
        {
            "id": key,
            "character": prompt.character,
            "question": with_names(prompt.question, lambda named: characters[named].name),
        }
        for key, prompt in sorted(campaign.prompts.items(), key=lambda item: characters[item[1].character].npc)
        if not campaign.characters[prompt.character].removed
    ]


def campaign_view(campaign: Campaign, viewer: Viewer) -> dict[str, Any]:
    """All but the revision and the log, which the store holds."""
    settings = campaign.settings
    view = {
        "name": settings.name,
        "system": settings.system,
        "house_rules": settings.house_rules,
        "joining": settings.joining,
        "clock": campaign.clock,
        "clock_text": moment(campaign.clock, settings.calendar),
        "date": None if settings.calendar is None else as_typed(settings.calendar + campaign.clock // DAY),
        "chapters": [{"title": chapter.title, "clock": chapter.clock} for chapter in campaign.chapters],
        "clock_running": settings.running,
        "encounter": encounter_view(campaign, viewer),
        "characters": characters_view(campaign, viewer),
        "games": [game.written() for game in settings.games],
        "privacy": settings.privacy,
        "own_healing": settings.own_healing,
        "announcement": settings.announcement,
        "requests": [request_view(campaign, viewer, request) for request in seen(campaign, viewer, Request)],
        "challenges": [challenge_view(challenge) for challenge in seen(campaign, viewer, Challenge)],
    }
    if viewer.is_gm:
        view |= {"prompts": prompts_view(campaign), "clock_gap": settings.away}
        view |= {"foes": foes_view(campaign), "prepared": prepared_view(campaign)}
    return view
