"""From a finished draft to a log entry, with the edits that it made."""

from typing import Any

from pydantic import BaseModel

from healthweb.campaign import edits
from healthweb.campaign.draft import Draft
from healthweb.campaign.edits import Edit
from healthweb.campaign.gravity import of_words
from healthweb.campaign.log import CATCH_UP, Change, Entry, Step
from healthweb.campaign.state import CatchUp, Character
from healthweb.engine.conditions import turn_deadlines
from healthweb.engine.lines import Line, mention
from healthweb.engine.sheet import Sheet
from healthweb.engine.words import folded


def record(draft: Draft, action: str, by: str, *, elapsed: int | None = None) -> Step:
    """`elapsed` is the time that undoing it gives back: by default, all that the draft passed."""
    before = draft.before
    for character in draft.touched:
        draft.note_harm(character, draft.clock)
        draft.weigh_last_line(character)
    _close_questions_about_the_dead(draft)
    draft.touched = {key: new for key, new in draft.touched.items() if new != before.characters.get(key)}
    pairs = [(before.characters.get(key) or new.but(removed=True), new) for key, new in draft.touched.items()]
    settings = {
        name
        for name in _differing(before.settings, draft.settings)
        if getattr(before.settings, name) != getattr(draft.settings, name)
    }
    changed = settings.union(draft.pending, *(_parts(old, new) for old, new in pairs))
    used = draft.used.union(draft.harm) - changed  # a house rule can change how hurt someone is, and not their sheet
    _tell_the_vague(draft, pairs)
    _credit_sources(draft)
    _hush_off_stage(draft, by)

    elapsed = draft.clock - before.clock if elapsed is None else elapsed
    entry = Entry(
        id=before.last_entry + 1,
        action=draft.logged_as or action,
        by=by,
        staff_name=draft.viewer.staff_name,
        at=draft.clock,
        lines=tuple(draft.lines),
        changed=tuple(sorted(changed)),
        used=tuple(sorted(used)),
        timed=draft.timed or elapsed > 0,
        in_private=before.is_private and draft.settings.privacy == "private",
    )
    change = Change(
        characters={new.id: _edits(old, new) for old, new in pairs},
        harm={character: tuple(points) for character, points in draft.harm.items()},
        caught_up={new.id: before.caught_up[new.id] for _, new in pairs if new.id in before.caught_up},
        settings=_edits(before.settings, draft.settings),
        prompts={key: (before.prompts.get(key), prompt) for key, prompt in draft.prompts.items()},
        pending={key: (before.pending.get(key), waiting) for key, waiting in draft.pending.items()},
        elapsed=elapsed,
    )
    caught_up = before.caught_up
    if action == CATCH_UP:
        caught_up, change = {**caught_up, **_as_catch_ups(entry, change)}, Change(prompts=change.prompts)
    elif change.caught_up:
        caught_up = {character: kept for character, kept in caught_up.items() if character not in change.caught_up}
    return Step(
        campaign=draft.campaign().but(last_entry=entry.id, caught_up=caught_up),
        entry=entry.id,
        lines=entry.lines,
        result=draft.result,
        written=((entry, change),),
        characters=frozenset(draft.touched),
        unseated=frozenset(draft.unseated),
    )


def unrecorded(draft: Draft) -> Step:
    """What a draft does and says, with no entry: it can be shown, and never committed."""
    for character in draft.touched:
        draft.weigh_last_line(character)
    _credit_sources(draft)
    _hush_off_stage(draft, draft.viewer.signature)
    changed = frozenset(key for key, new in draft.touched.items() if new != draft.before.characters.get(key))
    return Step(draft.campaign(), 0, tuple(draft.lines), draft.result, characters=changed)


def _edits(old: BaseModel, new: BaseModel) -> tuple[Edit, ...]:
    differing = _differing(old, new)
    if not differing:
        return ()
    return edits.between(old.model_dump(mode="json", include=differing), new.model_dump(mode="json", include=differing))


def _differing(old: BaseModel, new: BaseModel) -> dict[str, Any]:
    """The fields that are not the very same object, as pydantic's `include`, so that the rest need not be dumped."""
    before = vars(old)
    return {
        name: _differing(before[name], value)
        if isinstance(value, Sheet) and type(value) is type(before[name])
        else True
        for name, value in vars(new).items()
        if value is not before[name]
    }


def _as_catch_ups(entry: Entry, change: Change) -> dict[str, tuple[CatchUp, ...]]:
    return {
        character: (
            *change.caught_up.get(character, ()),
            CatchUp(entry=entry.id, edits=made, harm=change.harm.get(character, ())),
        )
        for character, made in change.characters.items()
    }


def presence(character: str) -> str:
    """The part of a campaign that says whether a character is in it at all."""
    return f"present:{character}"


def turns_of(character: str) -> str:
    """The part that a turn rests on: undo must not bring back a condition which that turn would have ended."""
    return f"turns:{character}"


def _parts(old: Character, new: Character) -> set[str]:
    parts = {new.id}
    if old.sheet.conditions is not new.sheet.conditions or old.removed != new.removed:
        kept = [] if new.removed else [end for _, end in turn_deadlines(new.sheet)]
        parts |= {turns_of(end.character) for _, end in turn_deadlines(old.sheet) if end not in kept}
    if old.removed != new.removed:
        parts.add(presence(new.id))
    if old.removed != new.removed or old.name != new.name:
        parts |= {f"name:{folded(old.name)}", f"name:{folded(new.name)}"}
    return parts


def _close_questions_about_the_dead(draft: Draft) -> None:
    """One that the death itself has just raised stays open, unless a coded game says that it is about a lasting mark.

    A game that is data may ask anything at a level, so what its killing hit asks is kept.
    """
    for key, prompt in {**draft.before.prompts, **draft.prompts}.items():
        if prompt and prompt.character in draft.harm and draft.health_of(prompt.character).word == "Dead":
            rules = draft.character(prompt.character).rules
            if key in draft.before.prompts:
                draft.prompts[key] = None
            elif not rules.sheet.own_rules and rules.leaves_mark(prompt.heading):
                del draft.prompts[key]


def _tell_the_vague(draft: Draft, pairs: list[tuple[Character, Character]]) -> None:
    """Written whatever the visibility is now, since that can change afterwards."""
    for old, new in pairs:
        if old.removed or new.removed:
            continue
        if (word := draft.word(new.id)) != (earlier := draft.start.health_of(new.id).word):
            text, gravity = f"{mention(new.id)} is now {word.lower()}.", of_words(earlier, word)
            draft.write(Line(text=text, audience="vague", subject=new.id, gravity=int(gravity)))


def _credit_sources(draft: Draft) -> None:
    """On the first line that each kind of viewer reads about the one to whom it was done."""
    for character, source in draft.sources.items():
        about = [place for place, line in enumerate(draft.lines) if line.subject == character]
        told = [place for place in about if draft.lines[place].audience == "table"] or about
        vague = [place for place in about if draft.lines[place].audience == "vague"]
        for place in (*told[:1], *vague):
            draft.lines[place] = draft.lines[place].but(source=source)


def _hush_off_stage(draft: Draft, author: str) -> None:
    """What is written of someone off stage is the game master's. Their player still reads what they do themselves."""
    lines = []
    for line in draft.lines:
        if line.subject is None or not draft.character(line.subject).off_stage:
            lines.append(line)
        elif line.audience != "vague":
            is_own = line.subject == author and line.audience != "gm"
            lines.append(line.but(audience="owner" if is_own else "gm"))
    draft.lines = lines
