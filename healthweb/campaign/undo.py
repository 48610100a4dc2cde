"""Undo and redo: taking an entry back, or restoring it, unless a later entry depends on it."""

from dataclasses import replace

from healthweb.campaign.access import Viewer
from healthweb.campaign.advance_time import pass_time
from healthweb.campaign.commands.roster import check_room
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import CATCH_UP, CLOCK, Entry, History, Step
from healthweb.campaign.recording import presence, record
from healthweb.campaign.rewinding import put_back
from healthweb.campaign.state import Campaign
from healthweb.campaign.views import read_lines
from healthweb.engine.errors import Forbidden, NotFound, Refused, UndoConflict
from healthweb.engine.fields import ask
from healthweb.engine.lines import Line
from healthweb.engine.values import Frozen
from healthweb.engine.words import listed

MOST_NAMED = 5


class Undo(Frozen):
    """Take back one entry: by default, the latest that changed something. A player takes back only their own."""

    entry: int | None = ask("Entry", None, ge=0, le=2**53)

    def step(self, campaign: Campaign, history: History, viewer: Viewer) -> Step:
        entry = self._target(campaign, history, viewer)
        step = _restore(campaign, history, viewer, entry, undoing=True)
        return replace(step, campaign=replace(step.campaign, redo=(*campaign.redo, entry.id)))

    def _target(self, campaign: Campaign, history: History, viewer: Viewer) -> Entry:
        if self.entry is None:
            mine = history.standing(by=None if viewer.is_gm else viewer.signature)
            if entry := next((candidate for candidate in mine if candidate.by != CLOCK), None):
                return entry
            raise (
                Refused("There is nothing to undo.")
                if viewer.is_gm
                else Forbidden("You have nothing of your own to undo.")
            )
        entry = history.entry(self.entry) if self.entry <= campaign.last_entry else None
        if entry is None or not (viewer.is_gm or read_lines(campaign, viewer, entry.lines)):
            raise NotFound(f"There is no entry {self.entry} in the log.")
        if not viewer.is_gm and entry.by != viewer.signature:
            raise Forbidden("A player can undo only what they did themselves.")
        if entry.undone:
            raise Refused("That is undone already.")
        if entry.action == CATCH_UP:
            raise Refused("That follows from time which has passed, and would happen again at once.")
        return entry


class Redo(Frozen):
    """Restore the entry that was undone last, exactly, until a new command is given."""

    def step(self, campaign: Campaign, history: History, viewer: Viewer) -> Step:
        viewer.require_gm("redo")
        entry = history.entry(campaign.redo[-1]) if campaign.redo else None
        if entry is None:
            raise Refused("There is nothing to redo.")
        step = _restore(campaign, history, viewer, entry, undoing=False)
        return replace(step, campaign=replace(step.campaign, redo=campaign.redo[:-1]))


def _restore(campaign: Campaign, history: History, viewer: Viewer, entry: Entry, *, undoing: bool) -> Step:
    superseded = _check_later(campaign, history, viewer, entry, "undone" if undoing else "redone")
    restored, characters = put_back(campaign, entry, history.change(entry.id), undoing=undoing)
    check_room(len(campaign.names), len(restored.names) - len(campaign.names))

    verb = "Undone" if undoing else "Redone"
    step = Step(
        campaign=restored,
        entry=entry.id,
        lines=tuple(line.but(text=f"{verb}: {line.text}") for line in entry.lines),
        marked={entry.id: undoing} | dict.fromkeys(superseded, True),
        characters=characters,
    )
    return _catch_up(step)


def _check_later(campaign: Campaign, history: History, viewer: Viewer, entry: Entry, verb: str) -> list[int]:
    """Refuse if later entries depend on this one. Catch-ups are recomputed, so they are returned instead."""
    changed, superseded, blocking = set(entry.changed), [], []
    absent = {presence(character.id) for character in campaign.characters.values() if character.removed}.intersection(
        entry.used
    )
    for later in () if entry.idle else history.standing(after=entry.id):
        if later.action == CATCH_UP and (entry.timed or changed.issuperset(later.changed)):
            superseded.append(later.id)
        elif later.action != CATCH_UP and (
            entry.timed or changed.intersection(later.changed + later.used) or absent.intersection(later.changed)
        ):
            blocking.append(later)
        if len(blocking) > MOST_NAMED:
            break
    if blocking:
        seen = {
            blocker.id: lines[0].text.rstrip(".")
            for blocker in blocking
            if (lines := read_lines(campaign, viewer, blocker.lines))
        }
        raise UndoConflict(
            _blocked(verb, [f"entry {number} (“{text}”)" for number, text in seen.items()]),
            _blocked(verb, [f"“{text}”" for text in seen.values()]),
        )
    return superseded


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
        written=late.written,
        characters=step.characters | late.characters,
    )
