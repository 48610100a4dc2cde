"""Damage is named, the other campaigns play on, and one campaign can be had back without the others losing play."""

import pytest

from healthweb.cli import banner
from healthweb.service.ticker import Ticker
from healthweb.store import backups, survey
from healthweb.store.database import open_database
from tests.hosted import Hosted, refusal
from tests.store.sqlite import ask, serving


def alter(table, column, old, new):
    def spoil(file, code):
        owner = "code" if table == "campaigns" else "campaign"
        ask(file, f"UPDATE {table} SET {column} = replace({column}, {old}, {new}) WHERE {owner} = '{code}'")

    return spoil


def zero_a_page(file, _code):
    [(size,)], content = ask(file, "PRAGMA page_size"), bytearray(file.read_bytes())
    for start in range(0, len(content), size):
        if content[start + 4 : start + size] == b"n" * (size - 4):
            content[start : start + size] = bytes(size)
    file.write_bytes(content)


def cut_an_entry(file, code):
    ask(file, f"UPDATE entries SET data = substr(data, 1, 9) WHERE campaign = '{code}' AND id = 1")


A_LETTER = alter("characters", "data", "'\"sheet\"'", "'\"sheat\"'")
DAMAGE = {
    "a letter": (A_LETTER, "the character “Ilse”"),
    "a broken letter": (alter("characters", "data", "'sheet'", "CAST(x'ff' AS TEXT)"), "the character “Ilse”"),
    "an unknown game": (alter("characters", "data", "'mage'", "'magi'"), "the character “Ilse”"),
    "a page": (zero_a_page, "one of its characters"),
    "an entry": (cut_an_entry, "its log"),
    "its settings": (alter("campaigns", "settings", "'{'", "CAST(x'ff' AS TEXT)"), "part of it"),
}


@pytest.fixture
def games(settings, file):
    """Two campaigns. Since the one backup, the second has had a hit."""
    with serving(settings) as http:
        spoiled, other = Hosted.new(http, "Ilse"), Hosted.new(http, "Wren")
        spoiled.do("edit_character", character="Ilse", notes="n" * 10_000, gm_notes="n" * 10_000)
        backups.back_up(file)
        other.hit("Wren")
    return spoiled, other


@pytest.mark.parametrize(("spoil", "part"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_named_and_mended_while_the_others_lose_nothing(games, settings, file, run, spoil, part):
    spoiled, other = games
    spoil(file, spoiled.code)
    finding = f"Campaign {spoiled.code} is damaged: {part} cannot be read."
    with serving(settings) as http:
        game = spoiled.through(http)
        for answer in (game.call("GET"), game.call("GET", "/export"), game.send("undo")):
            assert refusal(answer) == (503, "unavailable")
            assert answer.json()["message"].startswith(finding)
            assert "backups" in answer.text and str(file.parent) not in answer.text
        to_a_player = game.call("GET", "", None).text
        assert "is damaged" in to_a_player and "Ilse" not in to_a_player
        other.through(http).hit("Wren")
        later = other.through(http).export()
    listed = run("list")
    assert f"{other.code}  Test" in listed and finding in listed

    assert f"{spoiled.code} is back" in run("mend")
    with serving(settings) as http:
        assert spoiled.through(http).character("Ilse")["notes"] == "n" * 10_000
        assert other.through(http).export() == later
    assert run("mend") == "Nothing is damaged.\n"


@pytest.mark.parametrize("part", ["sqlite_autoindex_campaigns_1", "keys", "entries_by_revision", "subjects"])
def test_a_page_that_all_campaigns_share_is_mended_too(games, settings, file, run, part):
    [(page,)], [(size,)] = (
        ask(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{part}'"),
        ask(file, "PRAGMA page_size"),
    )
    with file.open("r+b") as damaged:
        damaged.seek((page - 1) * size)
        damaged.write(bytes(size))
    assert games[1].code in run("list")
    assert "is rebuilt" in run("mend")
    with serving(settings) as http:
        assert games[1].through(http).character("Wren")
    assert run("mend") == "Nothing is damaged.\n"


def test_the_banner_names_the_damage_and_the_backups(games, settings, file, capsys):
    zero_a_page(file, games[0].code)
    engine = open_database(settings)
    banner.show(settings, "/", survey.of_database(engine, whole_logs=False))
    engine.dispose()
    shown = capsys.readouterr().out
    assert "is ready" not in shown and games[1].code not in shown
    assert f"Campaign {games[0].code} is damaged" in shown and str(backups.folder_of(file)) in shown


def test_the_ticker_tells_of_a_damaged_campaign_once(games, settings, file, caplog):
    ask(file, "UPDATE campaigns SET anchor = 1")
    A_LETTER(file, games[0].code)
    with serving(settings) as http:
        for _ in range(5):
            http.portal.call(Ticker(http.service).round)
    [told] = caplog.messages
    assert games[0].code in told


def test_the_others_are_still_backed_up_and_no_good_copy_is_pushed_out(games, settings, file, run):
    [good] = backups.listed(file)
    good = good.rename(good.with_name("2001-01-01T00-00-00-000000Z.sqlite"))
    A_LETTER(file, games[0].code)
    for clock in range(backups.LATEST_KEPT + 2):
        ask(file, f"UPDATE campaigns SET clock = clock + {clock}")
        assert backups.back_up(file).name.endswith("-with-damage.sqlite")
    assert good.name in run("mend")


def test_with_no_sound_backup_a_campaign_is_kept_and_its_game_master_may_delete_it(games, settings, file, run):
    backups.listed(file)[0].write_bytes(b"rubbish")
    A_LETTER(file, games[0].code)
    assert f"{games[0].code} is still damaged" in run("mend")
    with serving(settings) as http:
        game = games[0].through(http)
        assert refusal(game.call("DELETE", "", games[1].key)) == (503, "unavailable")
        assert game.call("DELETE").status_code == 204
    assert run("mend") == "Nothing is damaged.\n"


def test_a_damaged_change_is_named_by_undo_and_export_and_play_goes_on(games, settings, file):
    ask(file, "UPDATE entries SET change = substr(change, 1, 9)")
    with serving(settings) as http:
        game = games[1].through(http)
        for answer in (game.send("undo"), game.call("GET", "/export")):
            assert refusal(answer) == (503, "unavailable")
            assert f"{game.code} is damaged: its log" in answer.text
        game.hit("Wren")
