"""The shared screen, on a TV or a tablet that stands upright."""

import pytest
from playwright.sync_api import expect

from tests.parties import fight

BOXES = "all => all.map((element) => element.getBoundingClientRect().toJSON())"


@pytest.mark.parametrize(("foes", "columns"), [(3, 1), (10, 2), (20, 2)])
def test_the_foes_are_listed_under_the_party_in_rows_that_can_be_read(server, open_page, foes, columns):
    tv = open_page(fight(server, 4 + foes, "mage", foes=foes).url("screen"), (1080, 1920))
    expect(tv.locator(".large [data-character]")).to_have_count(4)
    tv.evaluate("document.fonts.ready.then(hw.layOut)")
    party, rows = (tv.locator(f"{part} [data-character]").evaluate_all(BOXES) for part in (".large", ".rows"))
    assert len({round(row["left"]) for row in rows}) == columns
    assert all(50 <= row["height"] <= 120 for row in rows)
    assert max(card["bottom"] for card in party) <= min(row["top"] for row in rows)
    assert max(row["bottom"] for row in rows) <= tv.locator("footer").bounding_box()["y"] + 1
