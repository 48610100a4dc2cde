"""A misspelt key stops the build, at any depth of any page's model."""

import pytest

from healthweb.ui.components.reading import CARDS, CONSOLE, PHONE, SCREEN, START


@pytest.mark.parametrize(
    "read",
    [
        lambda: CONSOLE.haed,
        lambda: CONSOLE.head.nmae,
        lambda: CONSOLE.tab.selcted,
        lambda: CONSOLE.cards["a"].levle,
        lambda: CONSOLE.panel.form.rows[0].lable,
        lambda: PHONE.me.card.nmae,
        lambda: SCREEN.join.id,
        lambda: CARDS.invitations[0].note,
        lambda: START.head,
        lambda: SCREEN.panel,
    ],
)
def test_a_field_that_the_pages_model_lacks_cannot_be_read(read):
    with pytest.raises(AttributeError):
        read()


def test_a_field_that_it_has_can():
    assert all(word in str(CONSOLE.panel.form.rows[0].label) for word in ("panel", "form", "rows", "label"))
