"""What the phone and the shared screen make of the log."""

from healthweb.campaign import advance_time
from healthweb.campaign.access import TABLE
from healthweb.ui.present import log, news
from tests.table import Table
from tests.views import view_of


def on_the_screen(table):
    return news.latest(view_of(table, TABLE), 1)[0]


def undo_offered(table):
    return [item.id for item in map(log.logged, view_of(table, table.player()).own_entries()) if item.can_undo]


def test_after_a_long_wait_the_screen_tells_how_it_ended_for_the_worst_off():
    table = Table("mage", {"bashing": 1}, b={"lethal": 4}, c={"lethal": 2})
    table.do("advance", days=30)
    assert on_the_screen(table).endswith("Untreated for a day, b worsens by 1 lethal and dies. (And news of 2 others.)")


def test_after_a_long_recovery_the_screen_tells_of_its_end_and_not_of_getting_up():
    table = Table("mage", {"bashing": 7})
    table.do("set_care", care="basic")
    table.do("advance", days=30)
    assert on_the_screen(table).endswith("a heals 1 bashing and is Unhurt.")


def test_the_screen_does_not_pick_out_someone_hidden():
    table = Table("mage", {"bashing": 1}, b={"lethal": 4})
    table.do("edit_character", character="b", visibility="hidden")
    table.do("advance", days=30)
    assert on_the_screen(table).endswith("a heals 1 bashing and is Unhurt.")


def test_a_phone_offers_to_undo_one_change_at_a_time():
    table = Table()
    first, second = (table.do("damage", by=table.player(), kind="lethal", amount=1).entry for _ in range(2))
    table.do("horror", by=table.player(), roll={"successes": 1})
    assert undo_offered(table) == [second]
    table.do("undo", by=table.player(), entry=second)
    assert undo_offered(table) == [first]


def test_a_phone_offers_no_undo_once_the_game_master_has_built_on_it():
    table = Table()
    table.do("damage", by=table.player(), kind="lethal", amount=1)
    table.do("damage", kind="lethal", amount=1)
    assert undo_offered(table) == []


def test_on_a_phone_time_passing_heads_what_it_did_and_is_left_out_if_it_did_nothing():
    table = Table("mage", {"bashing": 2}, b={})
    entry = table.entries[table.do("advance", days=1).entry]
    shown = log.logged(*view_of(table, table.player()).entries((entry,)))
    assert shown.headline.text.startswith("Time passes: 1 day")
    assert shown.reasons[-1].text == "a heals 1 bashing and is Unhurt."
    assert view_of(table, table.player("b")).entries((entry,)) == []


def test_a_long_stretch_drops_routine_lines_and_never_a_grave_one(monkeypatch):
    monkeypatch.setattr(advance_time, "MOST_LINES_EACH", 2)
    table = Table("masquerade", {"blood": 0, "lethal": 8})
    for number in range(3):
        table.do("add_condition", name=f"Curse {number}", until={"days": 3})
    told = table.told(table.do("advance", days=4))
    assert "torpor" in told and "Curse 0" not in told
