"""What differs between two revisions of a campaign. Values are frozen, so the unchanged are the very same objects."""

from dataclasses import dataclass

from healthweb.campaign.log import Entry
from healthweb.campaign.state import Character
from healthweb.store.saved import RECENT, Saved


@dataclass(frozen=True)
class News:
    saved: Saved
    revised: bool = False
    characters: frozenset[str] = frozenset()
    """Whose cards may have changed."""
    entries: tuple[Entry, ...] = ()
    """Written, undone or restored."""
    cast: bool = False
    """Someone came, went, or was renamed, hidden or revealed."""
    keys: bool = False
    settings: bool = False
    jumped: bool = False
    """The clock moved, other than by following real time."""
    gap: bool = False
    """More was written than is kept at hand, so `entries` lacks some."""

    @classmethod
    def between(cls, old: Saved | None, new: Saved) -> "News":
        now = new.campaign
        if old is None or new.revision < old.revision:
            return cls.everything(new)
        if old.revision == new.revision:
            return cls(new)
        was, before = old.campaign, old.campaign.characters.get
        changed = {key for key, one in now.characters.items() if one is not before(key)}
        cast = any(_identity(before(key)) != _identity(now.characters[key]) for key in changed)
        settings = was.settings is not now.settings and was.settings != now.settings
        if was.settings.house_rules != now.settings.house_rules:
            changed = set(now.characters)
        elif settings:
            changed |= {key for key, _ in _places(old) ^ _places(new)}
        return cls(
            new,
            revised=True,
            characters=frozenset(changed),
            entries=tuple(entry for number, entry in new.recent.items() if entry is not old.recent.get(number)),
            cast=cast,
            keys=old.keys is not new.keys,
            settings=settings,
            jumped=abs((now.clock - was.clock) - ((new.anchor or 0) - (old.anchor or 0))) > 0.5,
            gap=now.last_entry - was.last_entry > RECENT,
        )

    @classmethod
    def everything(cls, saved: Saved) -> "News":
        """For a reader who knows nothing yet."""
        characters, entries = frozenset(saved.campaign.characters), tuple(saved.recent.values())
        return cls(saved, True, characters, entries, cast=True, keys=True, settings=True, jumped=True, gap=True)


def _identity(character: Character | None) -> object:
    return character and (character.name, character.visibility, character.npc, character.removed)


def _places(saved: Saved) -> set[tuple[str, bool]]:
    encounter = saved.campaign.settings.encounter
    return {(one, one == encounter.turn) for one in encounter.order} if encounter else set()
