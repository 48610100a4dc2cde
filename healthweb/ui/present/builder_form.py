"""The builder's form, and the definition that its answers come to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from healthweb.data_games import definition
from healthweb.data_games.checking import WrongDefinition, read_definition
from healthweb.data_games.definition import Definition
from healthweb.engine.words import quoted
from healthweb.ui.models.builder import Block, GameForm, Section
from healthweb.ui.present.builder_advice import advise
from healthweb.ui.present.builder_answers import NO, YES, track_name
from healthweb.ui.present.builder_parts import Items, Part

UNTITLED = "Our own game"
TYPES = {"pool": "Points that run down", "boxes": "Boxes to mark", "slots": "Named injuries"}
STATUSES = {"": "Still up", "down": "Down", "dead": "Dead"}
ENDS = {"down": "Puts them down for the scene", "dead": "Kills", "ask": "Asks the game master"}
OCCASIONS = {"scene": "A scene ends", "downtime": "Downtime", "story": "A story ends"}
SYMBOLS = "/X*#"


@dataclass(frozen=True)
class Built:
    form: GameForm
    game: Definition | None
    """None while something is wrong."""
    track_names: Mapping[str, str]
    """By key."""


def title_of(answers: Mapping[str, str]) -> str:
    return answers.get("title", "").strip() or UNTITLED


def build(answers: Mapping[str, str], name: str, title_problem: str = "") -> Built:
    game = Part(answers, {}, [], written={"name": name})
    tracks = Items(game, "tracks", "track", definition.MOST_TRACKS, least=1, naming="title")
    names = _track_names(tracks)
    sections = [_game(game), *(_Track(tracks, key, names).ask() for key in tracks.keys)]
    form = GameForm(answers.get("serial", ""), sections, tracks.tools())
    try:
        sound = read_definition(game.written)
    except WrongDefinition as wrong:
        titles = {quoted(names[key]): quoted(title) for key, title in tracks.titles.items()}
        _point_out(form, game, *_in_the_forms_words(wrong, game.written, titles))
        return Built(form, None, names)
    if title_problem:
        _point_out(form, game, ("title",), title_problem)
    advise(form, game, tracks, sound)
    return Built(form, None if title_problem else sound, names)


def _track_names(tracks: Items) -> dict[str, str]:
    """A track that came with a name keeps it, whatever its title becomes: its characters' harm goes by that."""
    kept = {key: name for key in tracks.keys if (name := tracks.owner.answer(f"tracks.{key}.name"))}
    names = dict(kept)
    for key in tracks.keys:
        names[key] = kept.get(key) or track_name(tracks.title(key), list(names.values()))
    return {key: names[key] for key in tracks.keys}


def _in_the_forms_words(
    wrong: WrongDefinition, given: Any, titles: Mapping[str, str]
) -> tuple[tuple[str | int, ...], str]:
    if len(wrong.path) == 3 and wrong.path[2] == "name":
        return (*wrong.path[:2], "title"), "This clashes with something else on the sheet. Try another title."
    where = WrongDefinition(given, wrong.path, "", "game").message.removesuffix(".")
    complaint = wrong.message.removeprefix(where)
    if complaint.startswith("makes a loop"):
        complaint = re.sub("|".join(map(re.escape, titles)), lambda found: titles[found[0]], complaint)
    return wrong.path, f"This {complaint}"


def _point_out(form: GameForm, game: Part, path: tuple[str | int, ...], problem: str) -> None:
    nearest = (game.places[path[:length]] for length in range(len(path), 0, -1) if path[:length] in game.places)
    where, asked = next(nearest, ("The game", form.sections[0].blocks[0]))
    asked.problem, form.problem = problem, f"{where}: {problem}"


def _game(game: Part) -> Section:
    section = Section("game", "The game", fold_label="Description, rounds and initiative")
    game.block(section.blocks, "title").title("The game's title", UNTITLED)
    more, usual = game.block(section.folded, "more"), Definition.model_fields
    more.text("blurb", "In a sentence", kind="sentence")
    more.text("credit", "Credit", note="Whose game it follows, and under what licence.", kind="sentence")
    more.text("notes", "Notes", note="For its page of rules.", kind="paragraphs")
    more.number("round_seconds", "Seconds in a round", usual["round_seconds"].default)
    more.text("initiative", "Initiative dice", usual["initiative"].default)
    more.text("down", "The word for being put down", usual["down"].default)
    return section


class _Track:
    def __init__(self, tracks: Items, key: str, names: Mapping[str, str]) -> None:
        self._section, self._names = tracks.section(key), names
        self._section.fold_label = "Armour, worsening and rarer rules"
        self._part = tracks.part(key, []).block(self._section.blocks, "main")
        self._part.written["name"] = names[key]
        self._usual_title, self._tracks = tracks.usual_title(key), tracks.titles
        self._others = {other: title for other, title in self._tracks.items() if other != key}
        self._marks: dict[str, str] = {}
        self._stages: dict[str, str] = {}
        """The levels or the rows that it can worsen from, by key."""

    def ask(self) -> Section:
        track = self._part
        track.title("Title", self._usual_title)
        kind = track.choice("type", "It is made of", TYPES)
        if kind != "slots":
            track.number("size", "How many points" if kind == "pool" else "How many boxes", 6)
        resets = kind != "slots" and track.answer("when_full") == YES
        if not resets:
            onward = {key: f"Goes to {title}" for key, title in self._others.items()}
            track.refer("overflow", "Harm that it has no room for", {"": "Is dropped", **onward, **ENDS}, self._names)
        if kind == "boxes":
            self._ask_marks(resets=resets)
        if kind == "slots":
            self._ask_rows()
        else:
            self._ask_levels()
        self._ask_recovery(kind)
        self._ask_rarer(kind, resets=resets)
        return self._section

    def _ask_marks(self, *, resets: bool) -> None:
        blocks, marks = self._section.blocks, Items(self._part, "marks", "mark", definition.MOST_MARKS)
        self._marks = marks.titles
        typed = [self._part.answer(f"marks.{key}.symbol") for key in marks.keys]
        free = (symbol for symbol in SYMBOLS if symbol not in typed)
        for key, mark, _ in marks.blocks(blocks, "Marks", "Kinds of wound, lightest first. With none, all are alike."):
            mark.text("name", "Name", marks.usual_title(key))
            usual = "" if mark.answer("symbol").strip() else next(free, "")
            mark.text("symbol", "Symbol", usual, note=f"Cards draw only {' '.join(SYMBOLS)}")
        if not resets and (len(self._marks) > 1 or self._part.answer("upgrades") == YES):
            self._part.block(blocks, "upgrades").switch("upgrades", "Once it is full, more harm makes marks worse")

    def _ask_levels(self) -> None:
        levels = Items(self._part, "levels", "level", definition.MOST_LEVELS)
        about = "What harm does to them, lightest first."
        for key, level, more in levels.blocks(self._section.blocks, "Levels", about):
            level.text("name", "Name", levels.usual_title(key))
            level.number_or_word("at", "Reached at", {"half": "Half", "full": "All of it"}, "Harm taken", 1)
            if self._marks:
                more.refer("of", "Counting", {"": "Every mark", **_or_worse(self._marks)}, self._marks)
            if more.switch("exactly", "Only when a hit stops exactly here", note="It then asks, and does no more."):
                more.text("ask", "Ask the game master", kind="sentence")
            else:
                self._stages[key] = levels.title(key)
                _ask_stage(level, more)

    def _ask_rows(self) -> None:
        rows = Items(self._part, "rows", "row", definition.MOST_ROWS, least=1)
        self._stages = rows.titles
        about = "Lightest first. A full row passes an injury up."
        for key, row, more in rows.blocks(self._section.blocks, "Rows", about):
            row.text("name", "Name", rows.usual_title(key))
            row.number("slots", "Injuries it holds", 1)
            _ask_stage(row, more)
            more.number("absorbs", "Points it absorbs", note="If taken by choice, in place of a hit.")
            if more.wants("clears", "Once treated, it clears by itself"):
                clears = more.inner("clears")
                clears.choice("on", "It clears when", OCCASIONS)
                clears.number("after", "After how many of those", 1)

    def _ask_recovery(self, kind: str) -> None:
        lines = Items(self._part, "recovery", "recovery rule", definition.MOST_LINES)
        for _, line, _ in lines.blocks(self._section.blocks, "Recovery", "How it heals by itself."):
            if not line.choice("on", "It heals when", {"": "Time passes", **OCCASIONS}):
                line.span("every", "Every", "days")
            unit = {"pool": "Points", "boxes": "Boxes", "slots": "Rows down"}[kind]
            line.number_or_word("amount", "How much", {"all": "All of it"}, f"{unit} healed", 1)
            if self._marks:
                line.refer("mark", "Which marks", {"": "Lightest first", **self._marks}, self._marks)

    def _ask_rarer(self, kind: str, *, resets: bool) -> None:
        folded = self._section.folded
        track = self._part.block(folded, "rarer")
        track.switch("armored", "Armour comes off hits to it")
        if kind == "pool":
            track.choice("start", "It starts", {"full": "Full", "empty": "Empty, like temporary points"})
        harm = track.pick("harm", "It counts as harm", {YES: "Yes", NO: "No, like stress or a clock"})
        track.written["harm"] = harm == YES
        if self._others:
            track.refer("cleared_by", "Emptied by new harm to", {"": "No track", **self._others}, self._names)
        self._ask_worsening(self._part.block(folded, "worsening"))
        if kind != "slots":
            self._ask_when_full(self._part.block(folded, "when_full"))
        if not resets:
            _ask_question(self._part.block(folded, "on_overflow"), folded)

    def _ask_worsening(self, track: Part) -> None:
        note = "Until they are stabilised." if self._stages else "It needs a level to start from."
        if track.wants("worsening", "It gets worse by itself", note=note):
            worsening = track.inner("worsening")
            if self._stages:
                worsening.refer("from", "Starting from", self._stages, self._stages, usual=self._gravest_alive())
            worsening.span("every", "One more point every", "minutes")

    def _gravest_alive(self) -> str:
        """The level or row that worsening usually starts from. From the lightest, any scratch would kill."""
        stages = "rows" if self._part.written["type"] == "slots" else "levels"
        alive = [key for key in self._stages if self._part.answer(f"{stages}.{key}.status") != "dead"]
        return alive[-1] if alive else ""

    def _ask_when_full(self, track: Part) -> None:
        if track.wants("when_full", "Once full, it empties and something happens"):
            full = track.inner("when_full")
            full.refer("harms", "It then harms", {"": "No track", **self._others}, self._names)
            full.refer("heals", "It then heals", {"": "No track", **self._tracks}, self._names)
            full.number("amount", "By how much", 1)
            full.switch("carries", "Points left over begin to fill it again")
            full.text("ask", "Ask the game master", kind="sentence")


def _or_worse(marks: Mapping[str, str]) -> dict[str, str]:
    return {key: f"{title} or worse" for key, title in marks.items()}


def _ask_stage(stage: Part, more: Part) -> None:
    stage.number("penalty", "Penalty", 0)
    stage.choice("status", "They are", STATUSES)
    more.text("effect", "Its effect, in words", kind="sentence")
    more.text("ask", "Ask the game master", note="As it is reached.", kind="sentence")


def _ask_question(track: Part, blocks: list[Block]) -> None:
    if not track.wants("on_overflow", "Harm that it has no room for raises a question", note="Such as a saving throw."):
        return
    question = track.inner("on_overflow")
    question.text("ask", "The question", kind="sentence")
    answers = Items(question, "answers", "answer", definition.MOST_ANSWERS, least=2)
    for key, answer, _ in answers.blocks(blocks, "Answers", "The player or the game master picks one."):
        answer.text("name", "Name", answers.usual_title(key))
        answer.choice("status", "They are", STATUSES)
        if answer.wants("dies_in.wanted", "They die unless stabilised"):
            answer.span("dies_in", "Within", "hours")
