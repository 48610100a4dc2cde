"""What a phone keeps under the thumb."""

import pytest

from healthweb.ui.present.leading import UNDER_THE_THUMB
from healthweb.ui.present.phone import seated_own
from healthweb.ui.tab_state import TabState
from tests.table import Table
from tests.views import view_of


def phone(table, name="a"):
    return seated_own(view_of(table, table.player(name)), TabState())


@pytest.mark.parametrize("lethal", [0, 3])
def test_entering_torpor_is_offered_but_takes_no_thumb_button(lethal):
    groups = [group.value for group in phone(Table("masquerade", {"lethal": lethal})).panel.groups]
    assert "torpor" in groups[UNDER_THE_THUMB:]


def test_a_request_that_only_staff_can_answer_is_shown_but_is_not_the_players_to_answer():
    table = Table("masquerade", b=None)
    table.do("request", by=table.player("b"), command={"action": "revive", "character": "a"})
    assert (len(phone(table).asks.incoming), phone(table).asks.to_answer) == (1, 0)
    table.do(
        "request", by=table.player("b"), command={"action": "heal", "character": "a", "kind": "lethal", "amount": 1}
    )
    assert phone(table).asks.to_answer == 1
