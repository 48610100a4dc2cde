"""The library of foes, and prepared encounters."""

from healthweb.ui.models.prepare import Prepare
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.view import View


def prepare(view: View, state: TabState) -> Prepare | None:
    return Prepare([foe.name for foe in view.foes]) if state.section == "prepare" else None
