"""Points landing on tracks, and coming off them."""

from dataclasses import dataclass, field

from healthweb.data_games.asking import Cause, asked
from healthweb.data_games.body import Body
from healthweb.data_games.definition import Stage, Track
from healthweb.data_games.sheet import MOST_QUESTIONS
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Refused
from healthweb.engine.words import count, listed, quoted

UNNAMED = "Injury"
MOST_FILLINGS = 2000
"""For one hit, over all the tracks that empty as they fill."""


@dataclass
class Blow:
    """One hit, and all that follows from it."""

    body: Body
    name: str = UNNAMED
    """Of any injury."""
    harmed: set[str] = field(default_factory=set)
    reasons: list[str] = field(default_factory=list)
    causes: dict[tuple[str, Cause], Track] = field(default_factory=dict)
    """Of questions for the game master."""
    fillings: int = 0

    @property
    def asks(self) -> dict[str, str]:
        """Questions for the game master, by heading."""
        questions: dict[str, str] = {}
        for (_, cause), track in self.causes.items():
            questions |= asked(self.body.game, track, cause)
        return questions

    def land(self, track: Track, points: int, marks: tuple[str, ...] = ()) -> None:
        """On slots, `points` is the row. `marks` are the hit's own, and then those that it has landed as."""
        body = self.body
        before, reached = body.wounds(track), body.reached(track)
        place = next((known for mark in marks if (known := track.place_of(mark)) is not None), 0)
        over = self._injure(track, points) if track.type == "slots" else self._mark(track, points, place)
        if is_changed := body.wounds(track) != before:
            self._note_harm(track, reached, is_exact=not over)
        if track.when_full and points and not body.left(track):
            self._fill(track, over, place)
        elif over:
            landed_as = (*marks, track.marks[place].name) if track.marks else marks
            self._overflow(track, over, landed_as, is_worth_telling=is_changed or track.start == "full")

    def take(self, track: Track, place: int) -> None:
        """An injury in that very row."""
        reached = self.body.reached(track)
        self.body.injuries[track.name][place].append(self.name)
        self._note_harm(track, reached, is_exact=False)

    def _mark(self, track: Track, points: int, place: int) -> int:
        """Returns the points left over."""
        counts, marked = self.body.counts[track.name], min(points, self.body.left(track))
        counts[place] += marked
        over, upgraded = points - marked, 0
        while over and track.upgrades and any(counts[:-1]):
            lightest = next(kind for kind, number in enumerate(counts) if number)
            counts[lightest] -= 1
            counts[max(lightest + 1, place)] += 1
            over, upgraded = over - 1, upgraded + 1
        if upgraded:
            self.reasons.append(f"With {isolated(track.label)} full, {count(upgraded, 'point')} made its marks worse.")
        return over

    def _injure(self, track: Track, row: int) -> int:
        rows = self.body.injuries[track.name]
        for place in range(row - 1, len(rows)) if row else ():
            if len(rows[place]) < track.rows[place].slots:
                rows[place].append(self.name)
                if place > row - 1:
                    full, above = (quoted(track.rows[at].name) for at in (row - 1, place))
                    self.reasons.append(f"The row {full} is full, so the injury goes up to {above}.")
                return 0
        return min(row, 1)

    def _note_harm(self, track: Track, reached_before: list[Stage], *, is_exact: bool) -> None:
        body = self.body
        self.harmed.add(track.name)
        passed = [stage for stage in body.reached(track) if all(stage is not old for old in reached_before)]
        exact = (level for level in track.levels if level.exactly and is_exact)
        passed += [level for level in exact if body.taken(track, level.of) == body.threshold(track, level)]
        self.causes |= {(track.name, stage): track for stage in passed if stage.ask}
        for other in body.game.tracks:
            if other.cleared_by == track.name and mend(body, other, None):
                self.reasons.append(f"New harm clears {isolated(other.label)}.")

    def _overflow(self, track: Track, points: int, marks: tuple[str, ...], *, is_worth_telling: bool) -> None:
        body, label = self.body, isolated(track.label)
        if track.on_overflow and len(body.questions) < MOST_QUESTIONS:
            body.questions.append(track.name)
        if onward := body.game.track(track.overflow):
            if is_worth_telling:
                self.reasons.append(f"{label} can take no more, so {points:,} went on to {isolated(onward.label)}.")
            self.land(onward, points, marks)
        elif track.overflow == "dead":
            body.dead = True
            self.reasons.append(f"{label} can take no more, and the rest kills.")
        elif track.overflow == "down":
            body.down = True
            self.reasons.append(f"{label} can take no more, so they are out until the scene ends.")
        elif track.overflow == "ask":
            self.causes[track.name, "overflow"] = track
            self.reasons.append(f"That goes beyond the end of {label}, so the game master says what it does.")
        else:
            self.reasons.append(f"{label} can take no more, so {points:,} did nothing.")

    def _fill(self, track: Track, over: int, place: int) -> None:
        body, full = self.body, track.when_full
        assert full is not None
        size = max(1, body.sizes[track.name])
        again, rest = divmod(over, size) if full.carries else (0, 0)
        self.fillings += 1 + again
        if self.fillings > MOST_FILLINGS:
            raise Refused(f"That would fill {isolated(track.label)} too many times to follow. Give a smaller amount.")
        mend(body, track, None)
        times = f" {1 + again:,} times" if again else ""
        harmed, healed = body.game.track(full.harms), body.game.track(full.heals)
        does = ["starts again"]
        if healed:
            does.append(f"heals {isolated(healed.label)} by {full.amount:,}")
        if harmed:
            does.append(f"puts {full.amount:,} on {isolated(harmed.label)}")
        self.reasons.append(f"That fills {isolated(track.label)}{times}, which {listed(does)}.")
        if full.ask:
            self.causes[track.name, "filling"] = track
        for _ in range(1 + again):
            if healed:
                mend(body, healed, full.amount)
            if harmed:
                self.land(harmed, full.amount)
        body.counts[track.name][place] += min(rest, body.left(track))


def can_mend(body: Body, track: Track, mark: str | None = None) -> bool:
    place = track.place_of(mark)
    return bool(body.taken(track) if place is None else body.counts[track.name][place])


def mend(body: Body, track: Track, amount: int | None, mark: str | None = None) -> bool:
    """All of it, with no `amount`. Returns whether anything changed."""
    before = body.wounds(track)
    if track.type == "slots":
        rows = body.injuries[track.name]
        kept = rows[len(rows) if amount is None else amount :]
        body.injuries[track.name] = [*kept, *([] for _ in range(len(rows) - len(kept)))]
    else:
        counts, only = body.counts[track.name], track.place_of(mark)
        left = sum(counts) if amount is None else amount
        for place in range(len(counts)) if only is None else [only]:
            healed = min(left, counts[place])
            counts[place], left = counts[place] - healed, left - healed
    return body.wounds(track) != before
