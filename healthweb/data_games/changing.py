"""Carrying a character's harm over to a changed definition."""

from collections.abc import Sequence
from typing import Any

from healthweb.data_games.body import Body
from healthweb.data_games.definition import Track
from healthweb.data_games.sheet import DataSheet, size_field, wound_fields
from healthweb.data_games.timers import DEATH, timed_lines, worsening_key
from healthweb.engine.sheet import Sheet
from healthweb.engine.words import quoted


class HarmWouldBeLost(Exception):
    """Its message follows "it would"."""


def carried_over(old: DataSheet, new: type[DataSheet]) -> DataSheet:
    """Its timers are left for `settle` to complete."""
    body = Body(old)
    fields: dict[str, Any] = {name: getattr(old, name) for name in DataSheet.model_fields}
    fields["timers"] = {key: at for key, at in old.timers.items() if key == DEATH}
    fields["down"] = old.down and any(track.overflow == "down" for track in new.game.tracks)
    if not any(track.on_overflow for track in new.game.tracks):
        fields |= {"stricken": False, "dies_in": None}
    for was in old.game.tracks:
        track, wounds = new.game.track(was.name), [getattr(old, name) for name in wound_fields(was)]
        if track is None or (track.type, track.start) != (was.type, was.start):
            if any(wounds) and was.start == "full":
                raise HarmWouldBeLost(
                    f"remove the track {quoted(was.label)}" if track is None else f"remake {quoted(was.label)}"
                )
            continue
        moved = _moved(was, track, wounds)
        if track.type != "slots":
            size = body.sizes[was.name] if body.sizes[was.name] != was.size else track.size or 0
            if track.start == "full" and sum(moved) > size:
                raise HarmWouldBeLost(f"leave {quoted(track.label)} too small for what is marked on it")
            fields[size_field(track)], moved = size, [min(number, size) for number in moved]
        fields |= zip(wound_fields(track), moved, strict=True)
        fields["timers"] |= _same_spans(old.timers, was, track)
    return new.model_validate(fields)


def _moved(was: Track, track: Track, wounds: Sequence[Any]) -> list[Any]:
    """By the name of each mark or row. One that is only renamed keeps what it holds."""
    if track.type == "pool":
        return list(wounds)
    before, after = ([part.name for part in side.kinds or side.rows] for side in (was, track))
    moved: list[Any] = [() if track.rows else 0] * len(after)
    for place, (name, held) in enumerate(zip(before, wounds, strict=True)):
        is_renamed = name not in after and len(after) >= len(before) and after[place] not in before
        if held and name not in after and not is_renamed:
            raise HarmWouldBeLost(f"remove {quoted(name)} from {quoted(was.label)}")
        if held:
            moved[place if is_renamed else after.index(name)] = held
    return moved


def _same_spans(timers: dict[str, int], was: Track, track: Track) -> dict[str, int]:
    """A span whose rule has not changed runs on."""
    running = {line: timers[key] for key, line in timed_lines(was).items() if key in timers}
    kept = {key: running[line] for key, line in timed_lines(track).items() if line in running}
    key = worsening_key(track)
    if key in timers and was.worsening and track.worsening and was.worsening.every == track.worsening.every:
        kept[key] = timers[key]
    return kept


def fitted_fields(fields: dict[str, Any], sheet: type[Sheet]) -> dict[str, Any]:
    """Of a foe in the library: those that the changed sheet still has."""
    return {name: value for name, value in fields.items() if name in sheet.model_fields}
