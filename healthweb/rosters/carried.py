"""All of a character that has no column of its own: care, timers, conditions, scars. An export writes it as JSON."""

import hashlib
import json
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, ValidationError

from healthweb.campaign.access import TABLE
from healthweb.campaign.cast import Visibility
from healthweb.campaign.commands.roster import AddCharacter
from healthweb.campaign.draft import Draft
from healthweb.campaign.stage import set_off_stage
from healthweb.campaign.state import MOST_SCARS, Campaign, Character, Scar, Settings
from healthweb.campaign.validate_export import check_character
from healthweb.engine.conditions import turn_deadlines
from healthweb.engine.errors import Invalid, Refusal
from healthweb.engine.fields import specs
from healthweb.engine.lines import Source
from healthweb.engine.moments import with_moments
from healthweb.engine.sheet import Sheet
from healthweb.engine.time import END, START
from healthweb.engine.values import Frozen, Name, Sentence
from healthweb.engine.words import folded, quoted
from healthweb.rosters.roster import Warnings

Clock = Annotated[int, Field(ge=START, le=END)]

LONGEST_CELL = 30_000
"""Excel holds 32,767."""
GOES_ON = "~"
OF_THIS_CLOCK = {"masquerade": ("dusk_at",)}
"""Times that go by the hour of the day. They are dropped, and the rules set them again."""


class CarriedScar(Frozen):
    text: Sentence
    clock: Clock
    by: Name | None = None
    cause: Sentence | None = None
    secret: bool = False


class State(Frozen):
    """People keep these in files: add fields with defaults, and never rename one."""

    game: str
    """Its name, and for one that is data a digest of its tracks."""
    clock: Clock
    sheet: dict[str, Any] = Field(default_factory=dict)
    """With the written fields too, so that an edited cell can be told from the rest."""
    scars: Annotated[tuple[CarriedScar, ...], Field(max_length=MOST_SCARS)] = ()
    shown_as: Visibility | None = None
    copy_of: Name | None = None


def _game(settings: Settings, system: str) -> str:
    if game := settings.game(system):
        tracks = game.model_dump_json(include={"tracks"}, exclude_defaults=True)
        return f"{system} {hashlib.sha256(tracks.encode()).hexdigest()[:8]}"
    return system


def write(campaign: Campaign, character: Character) -> str:
    """Empty if their other cells say it all."""
    if not (character.scars or character.shown_as or character.copy_of) and _follows_from_cells(campaign, character):
        return ""
    state = State(
        game=_game(campaign.settings, character.system),
        clock=campaign.clock,
        sheet=character.sheet.model_dump(mode="json", exclude_defaults=True),
        scars=tuple(_carried_scar(campaign, scar) for scar in character.scars),
        shown_as=character.shown_as,
        copy_of=character.copy_of,
    )
    # In ASCII, which outlasts being saved in any encoding.
    return json.dumps(state.model_dump(mode="json", exclude_defaults=True), separators=(",", ":"))


def in_cells(state: str) -> list[str]:
    """Each after the first begins with a mark, so that no spreadsheet takes it for a formula or trims it."""
    return [
        (GOES_ON if start else "") + state[start : start + LONGEST_CELL] for start in range(0, len(state), LONGEST_CELL)
    ]


def _follows_from_cells(campaign: Campaign, character: Character) -> bool:
    trial = Draft(campaign)
    try:
        anew = AddCharacter(system=character.system, off_stage=character.off_stage).but(sheet=character.sheet.written())
        return trial.character(anew.enlist(trial, character.name)).sheet.model_dump() == character.sheet.model_dump()
    except Refusal:
        return False


def _carried_scar(campaign: Campaign, scar: Scar) -> CarriedScar:
    source = scar.source or Source()
    by = campaign.characters[source.by] if source.by else None
    gone_unseen = by is not None and by.removed and not TABLE.knows_of(by.but(removed=False))
    return CarriedScar(
        text=scar.text,
        clock=scar.clock,
        by=by.name if by and not by.removed else None,
        cause=source.cause or None,
        secret=source.secret or gone_unseen,
    )


def _altered() -> Invalid:
    return Invalid("It is not as Healthweb wrote it. Empty the cell to do without their care and timers.", "state")


def read(text: str) -> State:
    try:
        return State.model_validate_json(text)
    except ValidationError:
        raise _altered() from None


def enlist(draft: Draft, command: AddCharacter, name: str, state: State, warnings: Warnings) -> str:
    """Put them in as they were exported. Cells that have been edited since are then applied as a correction."""
    rules = draft.rules_of(command.system or draft.settings.system)
    sheet = _sheet_now(draft, rules.name, state)
    if sheet is None:
        warnings.add(
            "Their game is not as it was exported, so these lose their care, timers and conditions", quoted(name)
        )
        key = command.enlist(draft, name)
    else:
        key = command.but(sheet=None).enlist(draft, name)
        draft.put_sheet(key, _out_of_the_fight(sheet, name, warnings))
        try:
            check_character(draft.before.but(settings=draft.settings), draft.character(key))
        except Invalid:
            raise _altered() from None
        _apply_cells(draft, key, command)
    character = draft.character(key)
    if character.due is not None and character.due <= draft.clock:
        raise _altered()
    shown_as = state.shown_as if character.visibility == "hidden" else None
    draft.put(character.but(shown_as=shown_as, copy_of=state.copy_of))
    return key


def _sheet_now(draft: Draft, system: str, state: State) -> Sheet | None:
    """With each timer as far off as it was. None if that cannot be done."""
    if state.game != _game(draft.settings, system):
        return None
    rules, later = draft.settings.rules(system), draft.clock - state.clock
    try:
        exported = rules.sheet.model_validate(state.sheet, strict=False)
        moved = rules.sheet.model_validate(with_moments(exported, lambda at: at + later), strict=False)
        was_due, is_due = rules.due(exported), rules.due(moved)
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError):
        raise _altered() from None
    if is_due != (None if was_due is None else was_due + later):
        return None  # a game that names its times in some other way
    return moved.but(**dict.fromkeys(OF_THIS_CLOCK.get(system, ())))


def _out_of_the_fight(sheet: Sheet, name: str, warnings: Warnings) -> Sheet:
    by_turn = [condition for condition, _ in turn_deadlines(sheet)]
    for condition in by_turn:
        warnings.add(
            "A condition that lasted until a turn now lasts the scene", f"{quoted(condition.name)} on {quoted(name)}"
        )
    return sheet.but(
        conditions=tuple(held.but(until="scene") if held in by_turn else held for held in sheet.conditions)
    )


def _apply_cells(draft: Draft, key: str, command: AddCharacter) -> None:
    before, rules = draft.sheet_of(key), draft.character(key).rules
    cells = rules.sheet.new(command.sheet or {})
    written = {spec.name: getattr(cells, spec.name) for spec in specs(rules.sheet)}
    draft.put_sheet(key, before.but(**written))
    rules.correct(draft.play(key), before, written.keys())
    rules.settle(draft.play(key), before)
    set_off_stage(draft, key, command.off_stage)


def give_scars(draft: Draft, states: Mapping[str, State], warnings: Warnings) -> None:
    """Once everyone is in, since a scar may name any of them."""
    ids = {folded(character.name): character.id for character in draft.present()}
    for key, state in states.items():
        character, scars = draft.character(key), []
        for scar in state.scars:
            which = f"{quoted(scar.text)} on {quoted(character.name)}"
            by = ids.get(folded(scar.by)) if scar.by else None
            if is_stranger := scar.by is not None and by is None:
                warnings.add("Whoever gave a scar is not in this campaign, so only you see its cause", which)
            if (clock := min(draft.clock, draft.clock - state.clock + scar.clock)) < START:
                warnings.add("A scar that is older than this campaign is dated at its start", which)
            source = Source(by=by, cause=scar.cause or "", secret=scar.secret or is_stranger)
            scars.append(Scar(text=scar.text, clock=max(START, clock), source=source if by or scar.cause else None))
        draft.put(character.but(scars=tuple(scars)))
