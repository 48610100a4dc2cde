import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.campaign.chronicle import history as histories
from healthweb.campaign.dispatch import act
from healthweb.campaign.draft import Draft
from healthweb.campaign.realtime import tick
from healthweb.data_games.catalogue import Catalogue
from healthweb.engine.errors import Forbidden, NotFound
from healthweb.engine.time import DAY, START, TURN, turns_in
from tests import random_play
from tests.story import Story
from tests.table import Table


def hit(table, amount, **fields):
    return table.do("damage", kind="lethal", amount=amount, **fields)


def test_a_point_has_its_time_its_level_and_its_cause():
    table = Table(Voss={})
    table.do("advance", hours=1)
    step = hit(table, 2, by="Voss", cause="Pistol")
    assert Story(table).history()["points"] == [
        {"clock": START, "harm": 0, "level": "Unhurt", "entry": 1},
        {"clock": START + 3600, "harm": 0.2857, "level": "Hurt", "entry": step.entry}
        | {"by": table.character("Voss").id, "by_name": "Voss", "cause": "Pistol"},
    ]


def test_a_long_advance_has_points_at_their_own_times_and_an_undone_entry_has_none():
    table = Table()
    hit(table, 4)
    week = table.do("advance", days=7)
    worsened = Story(table).history()["points"][2:]
    assert [(point["clock"], point["entry"]) for point in worsened] == [
        (START + n * DAY, week.entry) for n in (1, 2, 3, 4)
    ]
    assert worsened[-1]["level"] == "Dead"
    table.do("undo")
    history = Story(table).history()
    assert [point["level"] for point in history["points"]] == ["Unhurt", "Wounded"]
    assert history["forecast"] == [{key: point[key] for key in ("clock", "harm", "level")} for point in worsened]


def test_what_an_undo_took_back_of_the_running_clocks_entry_has_no_point():
    table = Table("house-games", b={})
    table.do("damage", characters=["a", "b"], amount=7)
    first = table.do("damage", amount=1)
    table.do("damage", character="b", amount=1)
    table.commit(tick(table.campaign, 500))
    assert Story(table).levels()[-1] == "Dead"
    table.do("undo", entry=first.entry)
    assert Story(table).levels() == ["Unhurt", "Incapacitated"]
    assert Story(table).levels("b")[-1] == "Dead"


def test_a_history_is_for_those_who_see_the_track_and_hides_a_hidden_attacker():
    table = Table(Voss={}, Shade={})
    hit(table, 1, by="Shade", cause="Claws")
    table.do("edit_character", character="Voss", visibility="vague")
    table.do("edit_character", character="Shade", visibility="hidden")
    story = Story(table)
    for viewer in (TABLE, table.player()):
        assert story.history("a", viewer)["points"][-1].keys() == {"clock", "harm", "level", "entry"}
        with pytest.raises(Forbidden):
            story.history("Voss", viewer)
        with pytest.raises(NotFound):
            story.history("Shade", viewer)


def test_of_a_time_off_stage_the_table_learns_only_how_they_came_back():
    table = Table()
    hit(table, 1)
    table.do("edit_character", off_stage=True)
    hit(table, 4, cause="A secret duel")
    table.do("heal", kind="lethal", amount=3)
    table.do("advance", minutes=5)
    table.do("edit_character", off_stage=False)
    story = Story(table)
    assert story.levels() == story.levels("a", table.player()) == ["Unhurt", "Bruised", "Mauled", "Hurt"]
    assert story.levels("a", TABLE) == ["Unhurt", "Bruised", "Hurt"]
    assert story.history("a", TABLE)["points"][-1]["clock"] == START + 300
    assert "duel" in str(story.history()) and "duel" not in str(story.history("a", table.player()))


def test_a_long_history_comes_in_pages(monkeypatch):
    table = Table()
    for _ in range(6):
        hit(table, 1)
        table.do("heal", kind="lethal", amount=1)
    story = Story(table)
    whole = story.history()
    monkeypatch.setattr(histories, "MOST_POINTS", 5)
    pages = [story.history()]
    while pages[0].get("earlier"):
        pages.insert(0, story.history(before=pages[0]["points"][0]["entry"]))
    assert len(pages) == 3 and [point for page in pages for point in page["points"]] == whole["points"]


@pytest.mark.parametrize("game", Catalogue())
def test_the_last_point_is_the_present_and_the_forecast_comes_true(game, seeds):
    foretold = 0
    for seed in seeds:
        for number, (table, *_) in enumerate(random_play.play(seed, game)):
            if number % 6:
                continue
            story, campaign = Story(table), table.campaign
            for character in campaign.present:
                history = story.history(character.id)
                last, clocks = history["points"][-1], [point["clock"] for point in history["points"]]
                assert (last["harm"], last["level"]) == Draft(campaign).harm_of(character.id)
                assert clocks == sorted(clocks) and clocks[-1] <= campaign.clock
                assert not any(table.entry(point["entry"]).undone for point in history["points"])
                foretold += _comes_true(campaign, character.id, history["forecast"])
    assert foretold or game not in ("mage", "house-games", "masquerade")


def _comes_true(campaign, character, forecast):
    """Time passes to each point in turn, and then on, when nothing more may happen."""
    if len(forecast) > 30:
        return 0
    happened = []
    for until in [
        *(point["clock"] for point in forecast),
        (forecast[-1]["clock"] if forecast else campaign.clock) + 400 * DAY,
    ]:
        if until > campaign.clock:
            step = act(campaign, GM, {"action": "advance", "turns": turns_in(until - campaign.clock)}, None)
            campaign = step.campaign
            assert campaign.clock < until + TURN
            happened += step.written[0][1].harm.get(character, ())
    assert [(point["clock"], point["harm"], point["level"]) for point in forecast] == happened
    return len(forecast)
