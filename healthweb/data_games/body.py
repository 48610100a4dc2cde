"""A sheet's tracks, unpacked so that the rules can read and change them, and pack them again."""

from typing import Any

from healthweb.data_games.definition import Level, Stage, Track
from healthweb.data_games.sheet import DataSheet, size_field, wound_fields

STATUSES = (None, "down", "dead")
"""From best to worst."""


class Body:
    def __init__(self, sheet: DataSheet) -> None:
        self.game, self.off_stage = sheet.game, sheet.off_stage
        self.sizes: dict[str, int] = {}
        self.counts: dict[str, list[int]] = {}
        """For a pool, the points that it lacks. For boxes, how many of each mark."""
        self.injuries: dict[str, list[list[str]]] = {}
        """For slots, by row."""
        for track in self.game.tracks:
            wounds = [getattr(sheet, name) for name in wound_fields(track)]
            if track.type == "slots":
                self.sizes[track.name] = sum(row.slots for row in track.rows)
                self.injuries[track.name] = [list(row) for row in wounds]
            else:
                size = self.sizes[track.name] = getattr(sheet, size_field(track))
                self.counts[track.name] = [size - wounds[0]] if track.start == "empty" else wounds
        self._reached: dict[tuple[str | int, ...], list[Stage]] = {}
        self.dead, self.down, self.stricken, self.dies_in = sheet.dead, sheet.down, sheet.stricken, sheet.dies_in
        self.timers, self.stable = dict(sheet.timers), set(sheet.stable)
        self.treated, self.questions = list(sheet.treated), list(sheet.questions)

    def fields(self) -> dict[str, Any]:
        """For `Play.update`."""
        fields: dict[str, Any] = {
            "dead": self.dead,
            "down": self.down,
            "stricken": self.stricken,
            "dies_in": self.dies_in,
            "timers": dict(sorted(self.timers.items())),
            "stable": tuple(sorted(self.stable)),
            "treated": tuple(self.treated),
            "questions": tuple(self.questions),
        }
        for track in self.game.tracks:
            wounds = (self.left(track),) if track.start == "empty" else self.wounds(track)
            fields |= zip(wound_fields(track), wounds, strict=True)
        return fields

    def wounds(self, track: Track) -> tuple[Any, ...]:
        """A copy, to compare."""
        if track.type == "slots":
            return tuple(map(tuple, self.injuries[track.name]))
        return tuple(self.counts[track.name])

    def taken(self, track: Track, mark: str | None = None) -> int:
        """With a `mark`, only that one and worse."""
        if track.type == "slots":
            return sum(map(len, self.injuries[track.name]))
        return sum(self.counts[track.name][track.place_of(mark) or 0 :])

    def left(self, track: Track) -> int:
        return self.sizes[track.name] - self.taken(track)

    def threshold(self, track: Track, level: Level) -> int:
        return level.threshold(self.sizes[track.name])

    def reached(self, track: Track) -> list[Stage]:
        """In the order of its list. A pool that starts empty reaches none, since it is no harm."""
        if track.type == "slots":
            return [row for row, held in zip(track.rows, self.injuries[track.name], strict=True) if held]
        if not track.levels or track.start == "empty":
            return []
        key = (track.name, *self.counts[track.name])
        if key not in self._reached:
            taken = {mark: self.taken(track, mark) for mark in (None, *(kind.name for kind in track.kinds))}
            lasting = (level for level in track.levels if not level.exactly)
            self._reached[key] = [level for level in lasting if taken[level.of] >= self.threshold(track, level)]
        return self._reached[key]

    def stage(self, track: Track) -> Stage | None:
        return next(reversed(self.reached(track)), None)

    @property
    def stages(self) -> list[Stage]:
        return [stage for track in self.game.tracks if (stage := self.stage(track))]

    @property
    def status(self) -> str:
        own = "dead" if self.dead else "down" if self.down or self.stricken else None
        return max([own, *(stage.status for stage in self.stages)], key=STATUSES.index) or "active"

    @property
    def is_hurt(self) -> bool:
        return any(self.taken(track) for track in self.game.tracks if track.is_harm)

    @property
    def level(self) -> str:
        status, stages = self.status, self.stages
        if status == "dead":
            return "Dead"
        if status == "down":
            return next((stage.name for stage in stages if stage.status == "down"), self.game.down)
        return stages[0].name if stages else "Hurt" if self.is_hurt else "Unhurt"

    def is_at_worsening(self, track: Track) -> bool:
        """Whether or not it has been stabilised."""
        if track.worsening is None or (stage := self.stage(track)) is None:
            return False
        start = next(place for place, known in enumerate(track.stages) if known.name == track.worsening.start)
        return any(later is stage for later in track.stages[start:])

    @property
    def worsening(self) -> list[Track]:
        """Off stage too, where it only waits."""
        tracks = [track for track in self.game.tracks if track.name not in self.stable and self.is_at_worsening(track)]
        return tracks if tracks and self.status != "dead" else []
