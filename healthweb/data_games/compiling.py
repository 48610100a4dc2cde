"""From a definition to its rule set."""

import functools
import threading
from dataclasses import replace
from typing import Any, Literal, cast
from weakref import WeakValueDictionary

from pydantic import create_model

from healthweb.data_games import actions, asking, card, clock, facts, reference
from healthweb.data_games.definition import Definition, as_label
from healthweb.data_games.sheet import DataSheet, NoHouse, sheet_class
from healthweb.engine.action import Action
from healthweb.engine.fields import ask, specs
from healthweb.engine.ruleset import Remedy, RuleSet

ACTION_NAMES = ("damage", "heal", "stabilize", "treat", "answer", "tick")

_in_use: WeakValueDictionary[Definition, RuleSet[Any, Any]] = WeakValueDictionary()
_compiling = threading.Lock()


def compiled(game: Definition) -> RuleSet[DataSheet, NoHouse]:
    """The same one for equal definitions, for as long as anything uses it. Its name alone says nothing of which."""
    with _compiling:
        return _in_use.get(game) or _in_use.setdefault(game, _compile(game))


def _compile(game: Definition) -> RuleSet[DataSheet, NoHouse]:
    sheet = sheet_class(game)
    sheet.own_rules = rules = RuleSet(
        name=game.name,
        title=game.label,
        game=game.credit or "a table's own rules",
        blurb=game.blurb or "",
        sheet=sheet,
        house=NoHouse,
        actions=_actions(game),
        facts=facts.facts,
        word=facts.word,
        harm=facts.harm,
        face=functools.partial(card.face, game),
        settle=clock.settle,
        due=clock.due,
        fall_due=clock.fall_due,
        events=clock.events(game),
        coming=facts.coming,
        healed_at=clock.healed_at,
        advice=facts.advice,
        filters=facts.filters,
        round_seconds=game.round_seconds,
        initiative=game.initiative,
        tends_off_stage=True,
        reference_text=reference.markdown(game),
        leaves_mark=asking.about_marks(game).__contains__,
        remedies=(Remedy("stabilize", "Stabilise", [{"action": "stabilize"}]),),
    )
    return rules


def _actions(game: Definition) -> tuple[type[Action], ...]:
    tracks = {track.name: track.label for track in game.tracks}
    marks = {mark.name: as_label(mark.name) for track in game.tracks for mark in track.kinds}
    found = [_narrowed(game, action, track=tracks, mark=marks) for action in (actions.Damage, actions.Heal)]
    if harmless := {track.name: track.label for track in game.tracks if not track.harm}:
        found.append(_narrowed(game, actions.Tick, track=harmless))
    if facts.asks_questions(game):
        questions = (track.on_overflow for track in game.tracks if track.on_overflow)
        answers = {answer.name: answer.name for question in questions for answer in question.answers}
        found.append(_narrowed(game, actions.Answer, answer=answers))
    return (*found, actions.Stabilize, *([_narrowed(game, actions.Treat)] if facts.treats(game) else []))


def _narrowed(game: Definition, action: type[actions.OfOneGame], **choices: dict[str, str]) -> type[Action]:
    """With each of these fields a choice among the game's own names."""
    fields: dict[str, Any] = {}
    for name, labels in choices.items():
        info = action.model_fields[name]
        literal: Any = cast(Any, Literal)[tuple(labels)] if labels else str
        default = ... if info.is_required() else None
        style = next(spec.style for spec in specs(action) if spec.name == name)
        declared = ask(info.title or name, default, help=info.description, **vars(replace(style, labels=labels)))
        fields[name] = literal if info.is_required() else literal | None, declared
    narrowed = create_model(action.__name__, __base__=action, __doc__=action.__doc__, **fields)
    narrowed.game = game
    return narrowed
