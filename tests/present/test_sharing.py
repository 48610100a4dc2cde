"""Share and the printed cards say how players get in, at the address that they give."""

import pytest

from healthweb.ui.present.sharing import invitation_cards, reach, share
from tests.table import Table
from tests.views import view_of

HERE, WIFI, PUBLIC = "http://127.0.0.1:3000", "http://192.168.1.5:3000", "https://wounds.example.org"


@pytest.mark.parametrize(
    ("origins", "wanted"),
    [
        ((HERE, "http://localhost:3000", "http://[::1]:3000", "http://0.0.0.0:3000", "http://["), "computer"),
        ((WIFI, "http://laptop:3000", "http://laptop.local:3000"), "network"),
        ((PUBLIC,), "internet"),
    ],
)
def test_an_address_tells_from_where_it_can_be_opened(origins, wanted):
    assert {reach(origin) for origin in origins} == {wanted}


@pytest.mark.parametrize(
    ("origin", "words"), [(HERE, "Only this computer"), (WIFI, "on the same Wi-Fi"), (PUBLIC, "from anywhere")]
)
def test_share_speaks_of_the_wifi_only_where_it_is_needed(origin, words):
    assert words in share(view_of(Table()), [origin], ()).advice


def test_with_joining_closed_share_does_not_promise_that_the_code_is_enough():
    table = Table()
    table.do("set_joining", mode="closed")
    assert share(view_of(table), [WIFI], ()).advice.startswith("Joining is closed")
    assert share(view_of(table), [HERE], ()).advice.startswith("Only this computer")


def test_an_address_that_no_phone_can_open_is_not_offered_beside_one_that_it_can():
    offered = share(view_of(Table()), [PUBLIC, HERE, WIFI], ()).origins
    assert [option.value for option in offered] == [WIFI, PUBLIC]


@pytest.mark.parametrize(("origin", "needs_wifi"), [(WIFI, True), (PUBLIC, False)])
def test_a_card_asks_for_the_wifi_only_where_it_is_needed(origin, needs_wifi):
    table = Table()
    (card,) = invitation_cards(view_of(table), origin, {table.character().id: "key"})
    assert card.needs_wifi == needs_wifi
