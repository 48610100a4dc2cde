"""Undo and redo: taking an entry back, or restoring it, with whatever goes along with it."""

from collections.abc import Sequence
from dataclasses import replace

from healthweb.campaign.access import Viewer
from healthweb.campaign.advance_time import pass_time
from healthweb.campaign.commands.roster import check_room
from healthweb.campaign.dependents import Footprint, Portion, dependents, still_in_force
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import CATCH_UP, CLOCK, TAKE_BACK, Change, Entry, History, Step
from healthweb.campaign.pending import REQUEST
from healthweb.campaign.recording import record
from healthweb.campaign.rewinding import DAMAGED, put_back
from healthweb.campaign.state import Campaign
from healthweb.campaign.views import read_lines
from healthweb.engine.errors import Forbidden, NotFound, Refused, UndoConflict
from healthweb.engine.fields import ask
from healthweb.engine.lines import Line
from healthweb.engine.values import Frozen
from healthweb.engine.words import count, listed

MOST_NAMED = 5
MOST_RESTING = 200
"""How many of people's entries one undo may take along."""


class Undo(Frozen):
    """Take back one entry: by default, the latest that changed something, or for staff and players their own."""

    entry: int | None = ask("Entry", None, ge=0, le=2**53)
    cascade: bool = ask("And what rests on it", False, help="Also undo the later entries that rest on this one.")

    def step(self, campaign: Campaign, history: History, viewer: Viewer) -> Step:
        if self.cascade:
            viewer.require_gm("undo what rests on an entry")
        entry = self._target(campaign, history, viewer)
        later, blocking = _later(campaign, history, entry, MOST_RESTING if self.cascade else MOST_NAMED)
        target = still_in_force(entry, later)
        resting = dependents(campaign, [target], later)
        if self.entry is None and not self.cascade:
            blocking = blocking or [portion.entry for portion in reversed(resting.portions)]
        if not self.cascade:
            _refuse_if_blocked(campaign, viewer, blocking or _by_people(resting.portions), "undone")
        elif len(_by_people(resting.portions)) > MOST_RESTING:
            raise Refused(f"More than {MOST_RESTING} entries rest on that. Correct the sheet by hand instead.")

        step = Step(campaign, entry.id, (), marked=dict.fromkeys(resting.catch_ups, True))
        step = _move(step, history, [target, *resting.portions], undoing=True)
        step = _note_taken(step, _undo_of(entry), resting.portions)
        if self.cascade:
            step = replace(step, result={"entries": [entry.id, *(taken.entry.id for taken in resting.portions)]})
        return _finish(campaign, step, (*campaign.redo, entry.id))

    def _target(self, campaign: Campaign, history: History, viewer: Viewer) -> Entry:
        if self.entry is None:
            mine = history.standing(by=None if viewer.is_owner else viewer.signature)
            if entry := next((candidate for candidate in mine if candidate.by != CLOCK), None):
                return _allowed(campaign, viewer, entry)
            raise (
                Refused("There is nothing to undo.")
                if viewer.is_gm
                else Forbidden("You have nothing of your own to undo.")
            )
        entry = history.entry(self.entry) if self.entry <= campaign.last_entry else None
        if entry is None or not (viewer.is_gm or read_lines(campaign, viewer, entry.lines)):
            raise NotFound(f"There is no entry {self.entry} in the log.")
        _allowed(campaign, viewer, entry)
        if entry.undone:
            raise Refused("That is undone already.")
        if entry.action == CATCH_UP:
            raise Refused("That follows from time which has passed, and would happen again at once.")
        if entry.action == TAKE_BACK:
            raise Refused("That is the record of an undo. Redo brings it all back.")
        return entry


class Redo(Frozen):
    """Restore all that the last undo took back, exactly, until a new command is given."""

    def step(self, campaign: Campaign, history: History, viewer: Viewer) -> Step:
        viewer.require_gm("redo")
        entry = history.entry(campaign.redo[-1]) if campaign.redo else None
        if entry is None:
            raise Refused("There is nothing to redo.")
        later = [] if entry.idle else list(history.standing(after=entry.id))
        notes = [note for note in later if _undo_of(entry) in note.changed]
        restored = [still_in_force(entry, later), *(portion for note in notes for portion in _taken(history, note))]
        # The clock may have run on since, from a state that is about to be replaced.
        resting = dependents(campaign, restored, later)
        _refuse_if_blocked(campaign, viewer, _by_people(resting.portions), "redone")

        marked = dict.fromkeys([*resting.catch_ups, *(note.id for note in notes)], True)
        cleared = _move(Step(campaign, entry.id, (), marked=marked), history, resting.portions, undoing=True)
        step = _move(cleared, history, restored, undoing=False)
        step = _note_taken(step, f"redo:{entry.id}", resting.portions)
        return _finish(campaign, step, campaign.redo[:-1])


def bar_to_player(campaign: Campaign, character: str, entry: Entry) -> str:
    """Why a player may not undo an entry, or nothing."""
    if entry.by != character:
        return "A player can undo only what they did themselves."
    if entry.is_challenge_move:
        return "A player cannot undo a challenge's moves. Ask the game master."
    is_answer = any(part.startswith(REQUEST) for part in entry.changed)
    if is_answer and any(part != character and part in campaign.characters for part in entry.changed):
        return "That changed someone else too, so it is the game master's to undo."
    return ""


def _allowed(campaign: Campaign, viewer: Viewer, entry: Entry) -> Entry:
    if not viewer.is_gm and (bar := bar_to_player(campaign, viewer.signature, entry)):
        raise Forbidden(bar)
    return entry


def _undo_of(entry: Entry) -> str:
    return f"undo:{entry.id}"


def _by_people(portions: Sequence[Portion]) -> list[Entry]:
    """Newest first."""
    return [portion.entry for portion in reversed(portions) if portion.entry.by != CLOCK]


def _later(campaign: Campaign, history: History, entry: Entry, most: int) -> tuple[list[Entry], list[Entry]]:
    """The standing entries after this one, and those of people that rest directly on it. It stops past `most` such."""
    later, blocking, footprint = [], [], Footprint(campaign)
    footprint.add(Portion.whole(entry))
    for candidate in () if entry.idle else history.standing(after=entry.id):
        later.append(candidate)
        if candidate.by != CLOCK and footprint.bears(candidate):
            blocking.append(candidate)
            if len(blocking) > most:
                break
    return later, blocking


def _move(step: Step, history: History, portions: Sequence[Portion], *, undoing: bool) -> Step:
    """`portions` are oldest first. Undo goes through them backwards, so that each meets the state that it left."""
    campaign, characters = step.campaign, set(step.characters)
    for portion in reversed(portions) if undoing else portions:
        campaign, changed = put_back(
            campaign, portion.entry, portion.of(history.change(portion.entry.id)), undoing=undoing
        )
        characters |= changed
    marked = {portion.entry.id: undoing for portion in portions if portion.is_whole or portion.entry.id == step.entry}
    return replace(
        step,
        campaign=campaign,
        lines=_told(portions, "Undone" if undoing else "Redone") + step.lines,
        marked={**step.marked, **marked},
        characters=frozenset(characters),
    )


def _told(portions: Sequence[Portion], verb: str) -> tuple[Line, ...]:
    return tuple(line.prefixed(verb).but(gravity=0) for portion in portions for line in portion.lines)


def _note_taken(step: Step, cause: str, portions: Sequence[Portion]) -> Step:
    """Write down what went along, for redo. An entry that partly stands cannot be marked, so its lines are repeated."""
    if not portions:
        return step
    heading = Line(text=f"Undone as well: what rested on that, in {count(len(portions), 'entry', 'entries')}.")
    note = Entry(
        id=step.campaign.last_entry + 1,
        action=TAKE_BACK,
        by=CLOCK,
        at=step.campaign.clock,
        lines=(heading, *_told([portion for portion in portions if not portion.is_whole], "Undone")),
        changed=(cause,),
        took_back={portion.entry.id: tuple(sorted(portion.parts)) for portion in portions},
    )
    return replace(step, campaign=step.campaign.but(last_entry=note.id), written=((note, Change()),))


def _taken(history: History, note: Entry) -> list[Portion]:
    portions = []
    for number, parts in sorted(note.took_back.items()):
        if not 0 < number < note.id or (entry := history.entry(number)) is None:
            raise Refused(DAMAGED)
        portions.append(Portion(entry, frozenset(parts)))
    return portions


def _finish(before: Campaign, step: Step, redo: tuple[int, ...]) -> Step:
    check_room(len(before.names), len(step.campaign.names) - len(before.names))
    return _catch_up(replace(step, campaign=step.campaign.but(redo=redo)))


def _refuse_if_blocked(campaign: Campaign, viewer: Viewer, blocking: Sequence[Entry], verb: str) -> None:
    if not blocking:
        return
    seen = {
        blocker.id: lines[0].text.rstrip(".")
        for blocker in blocking[: MOST_NAMED + 1]
        if (lines := read_lines(campaign, viewer, blocker.lines))
    }
    raise UndoConflict(
        _blocked(verb, [f"entry {number} (“{text}”)" for number, text in seen.items()]),
        _blocked(verb, [f"“{text}”" for text in seen.values()]),
    )


def _blocked(verb: str, seen: list[str]) -> str:
    """`seen` names those of the blocking entries that the viewer may read."""
    if not seen:
        return f"That cannot be {verb} while something later rests on it. Ask the game master."
    names = listed([*seen[:MOST_NAMED], "more"] if len(seen) > MOST_NAMED else seen)
    stand = "stands. Undo that" if len(seen) == 1 else "stand. Undo those"
    return f"That cannot be {verb} while {names} {stand} first."


def _catch_up(step: Step) -> Step:
    """A restored deadline that has passed applies at once, as an entry of its own."""
    campaign = step.campaign
    if campaign.due is None or campaign.due > campaign.clock:
        return step
    draft = Draft(campaign)
    draft.write(Line(text="Meanwhile, time has passed.", audience="gm"))
    pass_time(draft, 0)
    late = record(draft, CATCH_UP, CLOCK)
    return replace(
        step,
        campaign=late.campaign,
        lines=step.lines + late.lines,
        written=step.written + late.written,
        characters=step.characters | late.characters,
    )
