"""From a finished draft to a log entry, with its before and after images."""

from dataclasses import replace

from healthweb.campaign.draft import Draft
from healthweb.campaign.log import Change, Entry, Image, Step
from healthweb.campaign.state import Character, Settings
from healthweb.engine.lines import mention
from healthweb.engine.words import folded


def record(draft: Draft, action: str, by: str, *, elapsed: int | None = None) -> Step:
    """`elapsed` is the time that undoing it gives back: by default, all that the draft passed."""
    before = draft.before
    draft.touched = {key: new for key, new in draft.touched.items() if new != before.characters.get(key)}
    pairs = [(before.characters.get(key) or new.but(removed=True), new) for key, new in draft.touched.items()]
    settings = {
        name for name in Settings.model_fields if getattr(before.settings, name) != getattr(draft.settings, name)
    }
    changed = settings.union(*(_parts(old, new) for old, new in pairs))
    used = draft.used - changed
    _tell_the_vague(draft, pairs)

    elapsed = draft.clock - before.clock if elapsed is None else elapsed
    entry = Entry(
        id=before.last_entry + 1,
        action=action,
        by=by,
        at=draft.clock,
        lines=tuple(draft.lines),
        changed=tuple(sorted(changed)),
        used=tuple(sorted(used)),
        timed=draft.timed or elapsed > 0,
    )
    change = Change(
        before=Image(
            characters=tuple(old for old, _ in pairs),
            settings=before.settings.model_dump(mode="json", include=settings),
            prompts={key: before.prompts.get(key) for key in draft.prompts},
        ),
        after=Image(
            characters=tuple(new for _, new in pairs),
            settings=draft.settings.model_dump(mode="json", include=settings),
            prompts=draft.prompts,
        ),
        elapsed=elapsed,
    )
    return Step(
        campaign=replace(draft.campaign(), last_entry=entry.id),
        entry=entry.id,
        lines=entry.lines,
        result=draft.result,
        written=((entry, change),),
        characters=frozenset(draft.touched),
        unseated=frozenset(draft.unseated),
    )


def presence(character: str) -> str:
    """The part of a campaign that says whether a character is in it at all."""
    return f"present:{character}"


def _parts(old: Character, new: Character) -> set[str]:
    parts = {new.id}
    if old.removed != new.removed:
        parts.add(presence(new.id))
    if old.removed != new.removed or old.name != new.name:
        parts |= {f"name:{folded(old.name)}", f"name:{folded(new.name)}"}
    return parts


def _tell_the_vague(draft: Draft, pairs: list[tuple[Character, Character]]) -> None:
    """Written whatever the visibility is now, since that can change afterwards."""
    earlier = Draft(draft.before)
    for old, new in pairs:
        if not (old.removed or new.removed) and (word := draft.word(new.id)) != earlier.word(new.id):
            draft.say(f"{mention(new.id)} is now {word.lower()}.", "vague", new.id)
