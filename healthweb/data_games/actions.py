"""What can be done to a character of a game that is data. Each game narrows these to its own tracks and marks."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from healthweb.data_games.body import Body
from healthweb.data_games.definition import MOST_ROWS, Definition, Track
from healthweb.data_games.facts import facts as facts_of
from healthweb.data_games.sheet import DataLook, DataPlay, Treated
from healthweb.data_games.telling import changes, tell, when_cleared
from healthweb.data_games.timers import sync_timers
from healthweb.data_games.wounding import UNNAMED, Blow, can_mend, mend
from healthweb.engine.action import About, Favour, Hint
from healthweb.engine.card import Facts
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid, Refused
from healthweb.engine.favours import WOUNDED, Giver, Requestable
from healthweb.engine.fields import ask
from healthweb.engine.time import duration
from healthweb.engine.values import Amount, Name
from healthweb.engine.words import folded, listed, quoted

HIDDEN = Hint(hidden=True)


class OfOneGame(Requestable):
    """A request's form is made from the definition and the facts, since the sheet is not the asker's to know."""

    game: ClassVar[Definition]


def _keep(play: DataPlay, body: Body, harmed: set[str] | None = None) -> None:
    sync_timers(body, play.now, harmed or ())
    play.update(**body.fields())


def _only(options: list[str], value: str | None = None) -> Hint:
    """A choice of one is no choice."""
    return Hint(options=options, value=value or options[0]) if len(options) > 1 else HIDDEN


def absorbing(game: Definition) -> dict[str, tuple[Track, int]]:
    """The rows that can be taken in place of points: each one's track and place, by its name."""
    return {row.name: (track, place) for track in game.tracks for place, row in enumerate(track.rows) if row.absorbs}


def _has_room(body: Body, track: Track, place: int) -> bool:
    return len(body.injuries[track.name][place]) < track.rows[place].slots


def _hit_hints(game: Definition, track: Track) -> dict[str, Hint]:
    """For anyone, whatever their sheet."""
    way = game.way_from(track)
    rows = {str(number): row.name for number, row in enumerate(track.rows, 1)}
    return {
        "track": _only([other.name for other in game.tracks if other.harm or other is game.tracks[0]]),
        "mark": _only(list(dict.fromkeys(mark.name for onward in way for mark in onward.marks))),
        "amount": Hint(options=range(1, len(rows) + 2), examples=rows, note="The row") if rows else Hint(),
        "take": HIDDEN,
        "name": Hint() if any(onward.rows for onward in way) else HIDDEN,
        "ignore_armor": Hint() if track.armored else HIDDEN,
    }


class Damage(OfOneGame):
    """Land points on a track. What it cannot take goes wherever the game says."""

    about = About("damage", "Damage", "Damage", effect="harm")

    track: str | None = ask("Track", None, phrase="on the {} track")
    mark: str | None = ask("Kind", None, describes_amount=True)
    amount: Amount = ask("Amount")
    take: Annotated[tuple[Name, ...], Field(max_length=MOST_ROWS)] = ask(
        "Take instead", (), help="Each absorbs part of the hit.", phrase="taking {}"
    )
    name: Name | None = ask("The injury", None, phrase="“{}”")
    ignore_armor: bool = ask("Ignores armour", False)

    @classmethod
    def hints(cls, look: DataLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        body = Body(look.sheet)
        game = body.game
        track = game.track(answers.get("track")) or game.tracks[0]
        hints = _hit_hints(game, track)
        if free := [name for name, row in absorbing(game).items() if not track.rows and _has_room(body, *row)]:
            rows = (row for other in game.tracks for row in other.rows if row.absorbs and row.name in free)
            hints["take"] = Hint(options=free, note=f"Absorbs: {listed(f'{row.name} {row.absorbs}' for row in rows)}")
        if answers.get("take"):
            hints["name"] = Hint()
        armour = look.sheet.armor if track.armored else 0
        return hints | {"ignore_armor": Hint(note=f"Armour {armour}") if armour else HIDDEN}

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return _hit_hints(cls.game, cls.game.track(answers.get("track")) or cls.game.tracks[0])

    def apply(self, play: DataPlay) -> None:
        before, blow = Body(play.sheet), Blow(Body(play.sheet), self.name or UNNAMED)
        game = before.game
        track = game.track(self.track) or game.tracks[0]
        if self.mark and all(onward.place_of(self.mark) is None for onward in game.way_from(track)):
            raise Invalid(f"No track on the way from {isolated(track.label)} has the mark {quoted(self.mark)}.", "mark")
        armour = min(self.amount, play.sheet.armor) if track.armored and not self.ignore_armor else 0
        landed = self.amount - armour
        blow.land(track, max(0, landed - self._absorb(play, blow, track)), (self.mark,) if self.mark else ())
        _keep(play, blow.body, blow.harmed)
        what = f"{landed:,} {isolated(self.mark)}" if self.mark else f"{landed:,}"
        if not landed:
            what = "no harm"
        elif track.rows:
            what = "an injury"
        if not track.harm and not track.rows:
            what = f"{landed:,} on {isolated(track.label)}"
        tell(play, before, blow, f"{play.who} {'takes' if track.harm else 'marks'} {what}", "harm")
        if armour:
            play.explain(f"Armour stopped {armour:,} of {self.amount:,}.", "harm")

    def _absorb(self, play: DataPlay, blow: Blow, hit: Track) -> int:
        rows, absorbed = absorbing(blow.body.game), 0
        for name in self.take:
            if name not in rows or hit.type == "slots":
                raise Invalid(f"{quoted(name)} is no row that can absorb part of this hit.", "take")
            track, place = rows[name]
            if not _has_room(blow.body, track, place):
                raise Refused(f"{play.who} has no free slot in the row {quoted(name)}.", "take")
            blow.take(track, place)
            absorbed += (points := track.rows[place].absorbs or 0)
            blow.reasons.append(f"Taking it as {quoted(name)} absorbs up to {points:,}.")
        return absorbed


class Tick(OfOneGame):
    """Mark a track that is no harm, such as stress or a clock."""

    about = About("tick", "Mark", "Mark")

    track: str = ask("Track")
    amount: Amount = ask("Amount")

    @classmethod
    def hints(cls, look: DataLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        names = [track.name for track in look.sheet.game.tracks if not track.harm]
        return {"track": Hint(options=names, value=names[0])}

    def apply(self, play: DataPlay) -> None:
        Damage(track=self.track, amount=self.amount).apply(play)


def _is_lacking(track: Track, facts: Facts) -> bool:
    fact = facts[track.name]
    return fact < facts["sizes"][track.name] if track.type == "pool" else any(fact if track.rows else fact.strip("."))


def _mendable(game: Definition, facts: Facts | None) -> list[Track]:
    """Harm first. Without `facts`, any track may be."""
    tracks = (track for track in game.tracks if facts is None or _is_lacking(track, facts))
    return sorted(tracks, key=lambda track: not track.is_harm)


def _holding(body: Body, name: str, only: Track | None) -> tuple[Track, int, str] | None:
    """The lightest injury of that name: its track, its row's place, and its name as it was written."""
    found = (
        (track, place, held)
        for track in ([only] if only else body.game.tracks)
        for place, row in enumerate(body.injuries.get(track.name, ()))
        for held in row
        if folded(held) == folded(name)
    )
    return next(found, None)


def _healing_hints(
    game: Definition, tracks: list[Track], facts: Facts | None, answers: Mapping[str, Any]
) -> dict[str, Hint]:
    """`tracks` are those on offer. Without `facts`, nothing is known of their marks and injuries."""
    track = game.track(answers.get("track")) or tracks[0]
    marks = [mark.name for mark in track.marks if facts is None or mark.symbol in facts[track.name]]
    names = list(dict.fromkeys(name for row in facts[track.name] for name in row)) if facts and track.rows else []
    by_rows = Hint(options=range(1, len(track.rows) + 1), value=1, note="Rows down")
    by_name = bool(names) and all(row.clears for row in track.rows)
    return {
        "track": Hint(options=[other.name for other in tracks], value=tracks[0].name)
        if len(game.tracks) > 1
        else HIDDEN,
        "mark": Hint(options=marks) if len(marks) > 1 else HIDDEN,
        "name": Hint(options=names, value=names[0] if by_name else None) if names else HIDDEN,
        "amount": HIDDEN if by_name or answers.get("name") else by_rows if track.rows else Hint(value=1),
    }


class Heal(OfOneGame):
    """Restore points, or remove marks, lightest first. Injuries move down a row, or one is removed by its name."""

    about = About("heal", "Heal", "Heal", effect="healing")
    wanted_when = WOUNDED

    track: str | None = ask("Track", None, phrase="on the {} track")
    mark: str | None = ask("Kind", None, help="The lightest first, unless you choose.", describes_amount=True)
    name: Name | None = ask("Remove just this", None, phrase="“{}”")
    amount: Amount | None = ask("Amount", None)

    @classmethod
    def offered(cls, look: DataLook) -> bool:
        return cls.is_wanted(facts_of(look))

    @classmethod
    def why_not(cls, look: DataLook) -> str:
        return f"{look.who} has nothing to heal."

    @classmethod
    def hints(cls, look: DataLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return cls.request_hints(None, facts_of(look), answers)

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return bool(_mendable(cls.game, facts))

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return _healing_hints(cls.game, _mendable(cls.game, facts) or [cls.game.tracks[0]], facts, answers)

    def apply(self, play: DataPlay) -> None:
        before, body = Body(play.sheet), Body(play.sheet)
        if self.name:
            self._remove(play, body, self.name)
        elif self.amount is None:
            raise Invalid("Amount is needed.", "amount")
        else:
            mend(body, self._track(body), self.amount, self.mark)
        _keep(play, body)
        is_gain = any(body.left(track) > before.left(track) for track in body.game.tracks if track.start == "empty")
        what = "gains points" if is_gain else "heals" if changes(before, body) else "heals nothing"
        tell(play, before, Blow(body), f"{play.who} {what}", "healing")

    def _track(self, body: Body) -> Track:
        named = body.game.track(self.track)
        knowing = [
            track
            for track in ([named] if named else body.game.tracks)
            if self.mark is None or track.place_of(self.mark) is not None
        ]
        if not knowing:
            raise Invalid(f"That track has no mark {quoted(self.mark)}.", "mark")
        harmed = (track for track in knowing if track.is_harm and can_mend(body, track, self.mark))
        # Healing the unhurt gives them no temporary points, unless that track is named.
        return next(harmed, None) or min(knowing, key=lambda track: not track.is_harm)

    def _remove(self, play: DataPlay, body: Body, name: str) -> None:
        if (found := _holding(body, name, body.game.track(self.track))) is None:
            raise Refused(f"{play.who} has no injury {quoted(name)} there.", "name")
        track, place, held = found
        body.injuries[track.name][place].remove(held)


class Stabilize(Requestable):
    """Stop all that is getting worse, until there is new harm."""

    about = About("stabilize", "Stabilise", "Stabilise", favour=Favour("Stabilise", "stabilise {}"))
    wanted_when = WOUNDED

    @classmethod
    def offered(cls, look: DataLook) -> bool:
        return bool(look.sheet.dies_in or look.sheet.stricken or Body(look.sheet).worsening)

    @classmethod
    def why_not(cls, look: DataLook) -> str:
        return f"Nothing is getting worse for {look.who}."

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return bool(facts["worsening"] or facts.get("dies_at"))

    def apply(self, play: DataPlay) -> None:
        if not self.offered(play):
            raise Refused(self.why_not(play))
        before, body = Body(play.sheet), Body(play.sheet)
        body.stable |= {track.name for track in body.worsening}
        body.stricken, body.dies_in = False, None
        _keep(play, body)
        tell(play, before, Blow(body), f"{play.who} is stabilised", "time")


def _untreated(game: Definition, facts: Facts) -> dict[str, Treated]:
    """As each would be once treated, by its name."""
    done = Counter((treated["track"], treated["row"], treated["name"]) for treated in facts["treated"])
    return {
        name: Treated(track=track.name, row=row.name, name=name, left=row.clears.after)
        for track in reversed(game.tracks)
        if track.rows
        for row, names in reversed(list(zip(track.rows, facts[track.name], strict=True)))
        for name in names
        if row.clears and names.count(name) > done[track.name, row.name, name]
    }


class Treat(OfOneGame):
    """Treat an injury, so that it clears by itself as the story goes on."""

    about = About("treat", "Treat", "Treat", favour=Favour("Treat", "treat {}"))
    wanted_when = WOUNDED

    name: Name = ask("The injury", phrase="“{}”")
    rename: Name | None = ask("Its new name", None, help="To show that it is mending.", phrase="to become “{}”")

    @classmethod
    def offered(cls, look: DataLook) -> bool:
        return cls.is_wanted(facts_of(look))

    @classmethod
    def why_not(cls, look: DataLook) -> str:
        return f"{look.who} has nothing left to treat."

    @classmethod
    def hints(cls, look: DataLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return cls.request_hints(None, facts_of(look), answers)

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return bool(_untreated(cls.game, facts))

    @classmethod
    def request_hints(cls, giver: Giver | None, facts: Facts | None, answers: Mapping[str, Any]) -> dict[str, Hint]:
        names = list(_untreated(cls.game, facts)) if facts else []
        return {"name": Hint(options=names, value=names[0] if len(names) == 1 else None)} if names else {}

    def apply(self, play: DataPlay) -> None:
        body = Body(play.sheet)
        untreated = _untreated(body.game, facts_of(play))
        treated = untreated.get(self.name) or {folded(name): found for name, found in untreated.items()}.get(
            folded(self.name)
        )
        if treated is None:
            raise Refused(f"{play.who} has no untreated injury {quoted(self.name)}.", "name")
        track = next(track for track in body.game.tracks if track.name == treated.track)
        place, row = next((place, row) for place, row in enumerate(track.rows) if row.name == treated.row)
        assert row.clears is not None
        held = body.injuries[track.name][place]
        held[held.index(treated.name)] = name = self.rename or treated.name
        body.treated.append(treated.but(name=name))
        _keep(play, body)
        renamed = f" is now {quoted(name)}," if self.rename else ""
        play.say(
            f"{play.who}'s {quoted(treated.name)} is treated,{renamed} and clears {when_cleared(row.clears)}.",
            "healing",
        )


class Answer(OfOneGame):
    """Answer the question that the last overflow raised."""

    about = About("answer", "Answer", "Answer")

    answer: str = ask("The answer")

    @classmethod
    def offered(cls, look: DataLook) -> bool:
        return bool(look.sheet.questions)

    @classmethod
    def why_not(cls, look: DataLook) -> str:
        return f"No question waits for {look.who}."

    @classmethod
    def hints(cls, look: DataLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        track = look.sheet.game.track(next(iter(look.sheet.questions), None))
        if track is None or track.on_overflow is None:
            return {}
        question = track.on_overflow
        return {"answer": Hint(options=[answer.name for answer in question.answers], note=question.ask)}

    def apply(self, play: DataPlay) -> None:
        before, body = Body(play.sheet), Body(play.sheet)
        track = body.game.track(body.questions.pop(0)) if body.questions else None
        if track is None or track.on_overflow is None:
            raise Refused(self.why_not(play))
        known = {answer.name: answer for answer in track.on_overflow.answers}
        if (answer := known.get(self.answer)) is None:
            raise Invalid(f"The answer must be {listed(map(quoted, known), 'or')}.", "answer")
        body.dead |= answer.status == "dead"
        body.stricken |= answer.status == "down"
        body.dies_in = body.dies_in or (answer.dies_in.seconds if answer.dies_in else None)
        _keep(play, body)
        tell(play, before, Blow(body), f"{play.who} answers {quoted(answer.name)}", "harm")
        if body.dies_in and not before.dies_in:
            play.say(f"{play.who} dies in {duration(body.dies_in)}, unless stabilised.", "time")
