"""The turn order that a tab's dialog holds."""

from healthweb.ui.tab_state import TabState
from healthweb.ui.views.view import View


def in_play(view: View) -> tuple[str, ...]:
    encounter = view.encounter
    return tuple(encounter.order) if encounter else ()


def likely_fighters(view: View, state: TabState) -> tuple[str, ...]:
    """Those picked, if there are several; or else the living who are on stage."""
    if len(state.selected) > 1:
        return state.selected
    return tuple(
        key for key, character in view.characters.items() if character.word != "Dead" and not character.off_stage
    )


def arranged(view: View, state: TabState) -> tuple[str, ...]:
    """As the tab has it, but with whoever has joined the encounter meanwhile last, and without whoever has left."""
    now, present = in_play(view), view.names
    left = set(state.order_in_play) - set(now)
    joined = [character for character in now if character not in state.order_in_play]
    return tuple(key for key in dict.fromkeys([*state.order, *joined]) if key in present and key not in left)
