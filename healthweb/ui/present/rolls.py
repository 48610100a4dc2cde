"""The result of a roll that changes nothing, which its form shows until the tab's next command."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from healthweb.engine.values import Frozen
from healthweb.engine.words import count
from healthweb.ui.models.forms import Die, Result
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.view import View

LAST_ROLL = "+roll"
MOST_LINES = 12
USUAL_DIFFICULTY = 6


class KeptRoll(Frozen):
    next_command: str
    action: str
    character: str
    entry: int
    verdict: str = ""
    faces: tuple[int, ...] = ()
    difficulty: int = USUAL_DIFFICULTY


def is_plain_roll(result: Mapping[str, Any]) -> bool:
    return {"pool", "dice", "successes", "botch"} <= result.get("results", [result])[0].keys()


def to_remember(state: TabState, command: Mapping[str, Any], answer: Mapping[str, Any]) -> dict[str, str]:
    """`state` is the tab's once the command has been answered. A group's rolls are read from their entry alone."""
    result, first = answer["result"], command.get("characters", [command])[0]
    kept = KeptRoll(
        next_command=state.command_id, action=command["action"], character=first["character"], entry=answer["entry"]
    )
    if "results" not in result:
        successes = count(result["successes"], "success", "successes") if result["successes"] else "Failure"
        kept = kept.but(
            verdict="Botch" if result["botch"] else successes,
            faces=tuple(result["dice"]),
            difficulty=command.get("difficulty") or USUAL_DIFFICULTY,
        )
    return {LAST_ROLL: kept.model_dump_json()}


def last_roll(view: View, state: TabState, action: str, character: str) -> Result | None:
    if state.answers or LAST_ROLL not in state.remembered:
        return None
    try:
        kept = KeptRoll.model_validate_json(state.remembered[LAST_ROLL])
    except ValidationError:
        return None  # the page hands its copy back, and may hand back anything
    if (kept.next_command, kept.action, kept.character) != (state.command_id, action, character):
        return None
    entry = view.entry(kept.entry, ())
    if entry is None or entry.undone:
        return None
    faces = [Die(face, face >= kept.difficulty) for face in kept.faces]
    return Result(kept.verdict, faces, [line.text for line in entry.lines[:MOST_LINES]])
