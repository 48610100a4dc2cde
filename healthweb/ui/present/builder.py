"""The builder's page. `view` is the campaign that it was opened for, or None when it will begin one."""

from collections.abc import Mapping
from typing import Any

from healthweb.data_games.catalogue import Catalogue
from healthweb.data_games.definition import Definition
from healthweb.data_games.shipped import shipped
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid, NotFound, Refusal
from healthweb.engine.words import count, folded, some
from healthweb.ui.models.builder import Entry, Origin, Saving, Workbench
from healthweb.ui.present.builder_answers import NO, YES, answers_for, fingerprint, game_name
from healthweb.ui.present.builder_form import Built, build, title_of
from healthweb.ui.present.builder_parts import choice_entry, sets
from healthweb.ui.present.builder_trial import trial
from healthweb.ui.present.cards import outcome
from healthweb.ui.sketch import Sketch
from healthweb.ui.views.view import View

WAS = "was"
"""The answer that holds the fingerprint of the campaign's game, as the sketch began from it."""
AS_NEW, PREVIEWED, CAMPAIGN = "as_new", "previewed", "campaign"


def workbench(view: View | None, sketch: Sketch) -> Workbench:
    if not sketch.answers:
        own = [_own_origin(view, game) for game in view.own_games] if view else []
        return Workbench([Origin(game.name, game.label, game.blurb or "") for game in shipped().values()], own)
    built, typed = _built(view, sketch.answers), sketch.answers.get(CAMPAIGN, "")
    return Workbench(
        form=built.form,
        trial=built.game and trial(built.game, built.track_names, sketch),
        saving=view and saving(view, sketch.answers, built.game),
        campaign=None if view else Entry(CAMPAIGN, "The campaign's name", "text", typed, title_of(sketch.answers)),
    )


def _own_origin(view: View, game: Definition) -> Origin:
    try:
        view.preview(remove_game(game.name))
    except Refusal as refusal:
        playing = _playing(view, game.name)
        return Origin(game.name, game.label, f"Played by {some(playing)}." if playing else refusal.message)
    return Origin(game.name, game.label, "Nobody plays it.", can_remove=True)


def _playing(view: View, name: str) -> list[str]:
    return [character.name for character in view.characters.values() if character.rules.name == name]


def _own(view: View | None, name: str) -> Definition | None:
    return next((game for game in view.own_games if game.name == name), None) if view else None


def from_shipped(name: str) -> dict[str, str]:
    if name not in shipped():
        raise NotFound("There is no such game to start from.")
    return answers_for(shipped()[name])


def from_own(view: View, name: str, *, as_new: bool) -> dict[str, str]:
    if (game := _own(view, name)) is None:
        raise NotFound("That game is no longer in this campaign.")
    answers = from_elsewhere(view, game)
    return answers | {AS_NEW: YES, "title": f"{game.label[:50]} (copy)"} if as_new else answers


def from_elsewhere(view: View | None, game: Definition) -> dict[str, str]:
    """If the campaign has a game of its name, it is a change to that one, until the person says otherwise."""
    return answers_for(game) | {WAS: fingerprint(_own(view, game.name))}


def _is_a_change(view: View | None, answers: Mapping[str, str]) -> bool:
    return bool(view and answers.get(WAS) and answers.get(AS_NEW) != YES)


def _built(view: View | None, answers: Mapping[str, str]) -> Built:
    name, title = answers.get("name", ""), title_of(answers)
    if not _is_a_change(view, answers):
        is_as_it_came = name and title == answers.get("first_title") and not _own(view, name)
        name = name if is_as_it_came else game_name(title, view.games if view else Catalogue())
    others = {folded(game.label) for game in view.own_games if game.name != name} if view else ()
    own = _own(view, name)
    clashes = folded(title) in others and not (own and own.label == title)
    return build(answers, name, "This campaign already has a game of that title." if clashes else "")


def finished(view: View | None, answers: Mapping[str, str]) -> Definition:
    built = _built(view, answers)
    if built.game is None:
        raise Invalid(built.form.problem)
    return built.game


def set_game(game: Definition) -> dict[str, Any]:
    return {"action": "set_game", "game": game.written()}


def remove_game(name: str) -> dict[str, Any]:
    return {"action": "remove_game", "name": name}


def saving(view: View, answers: Mapping[str, str], game: Definition | None) -> Saving:
    is_change = _is_a_change(view, answers)
    shown, stored = (
        Saving("Save the change" if is_change else "Add it to the campaign"),
        _own(view, answers.get("name", "")),
    )
    if answers.get(WAS):
        options = {NO: f"A change to {isolated(stored.label if stored else title_of(answers))}", YES: "A new game"}
        shown.asks = [choice_entry(AS_NEW, "Save it as", options, NO if is_change else YES)]
    if game is None:
        return shown
    if is_change and stored != game and fingerprint(stored) != answers[WAS]:
        done = "changed" if stored else "removed"
        shown.problem = f"Someone {done} this game after you began. Saving yours would undo what they did."
        shown.tools = [sets("Use mine in place of theirs", {WAS: fingerprint(stored)}, focus="saving")]
    elif (playing := _playing(view, game.name)) and answers.get(PREVIEWED) != YES:
        label = f"Preview the change for {count(len(playing), 'character')}"
        shown.tools = [sets(label, {PREVIEWED: YES}, focus="saving")]
    else:
        _preview(view, game, shown)
    return shown


def _preview(view: View, game: Definition, shown: Saving) -> None:
    try:
        preview = view.preview(set_game(game))
    except Refusal as refusal:
        shown.problem = refusal.message
        return
    shown.is_ready = True
    if not preview.changes:
        shown.lines = ["Nothing has been changed yet."] if game in view.own_games else []
        return
    shown.outcomes = [outcome(before, after) for before, after in preview.changes]
    shown.lines = [line.text for line in preview.lines]
    moved = [after for before, after in preview.changes if before.word != after.word]
    if dying := [after.name for after in moved if after.word == "Dead"]:
        shown.fatal = f"This kills {some(dying)}."
    plights = [f"{after.id}:{after.word}" for after in moved if after.word in ("Down", "Dead")]
    shown.seen = " ".join(plights)
