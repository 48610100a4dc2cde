"""What the console shows of a fight: starting one, running it, and ending it."""

from healthweb.engine.conditions import label
from healthweb.engine.direction import isolated
from healthweb.engine.words import some
from healthweb.ui.models.table import Ending, Fight, Reminder, Startable
from healthweb.ui.present.turn_order import in_play
from healthweb.ui.views.values import CharacterView
from healthweb.ui.views.view import View


def fight(view: View) -> Fight | None:
    if not (encounter := view.encounter):
        return None
    waiting = [
        view.character(key) for key in encounter.order if not encounter.round and key not in encounter.initiative
    ]
    unrolled = sum(character.word != "Dead" for character in waiting if character)
    return Fight(encounter.name, list(encounter.order), dict(encounter.initiative), unrolled)


def reminders(view: View) -> list[Reminder]:
    """Of whoever's turn it is."""
    encounter = view.encounter
    bearer = view.character(encounter.turn) if encounter and encounter.turn else None
    held = bearer.conditions if bearer else ()
    return [Reminder(label(condition.name, condition.value), condition.note) for condition in held if condition.note]


def startable(view: View) -> list[Startable]:
    names, shown = view.names, []
    for prepared in view.prepared:
        cast = [isolated(names[key]) for key in prepared.characters if key in names]
        cast += [isolated(group.foe) + (f" × {group.count}" if group.count > 1 else "") for group in prepared.foes]
        shown.append(Startable(prepared.name, ", ".join(cast)))
    return shown


def foes_in_play(view: View) -> list[CharacterView]:
    return [character for key in in_play(view) if (character := view.character(key)) and character.side == "foe"]


def ending(view: View) -> Ending:
    foes = foes_in_play(view)
    dead, living = [foe.name for foe in foes if foe.word == "Dead"], [foe.name for foe in foes if foe.word != "Dead"]
    return Ending(some(dead), some(living))
