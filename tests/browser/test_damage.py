"""The pages of a campaign that is damaged on the server's disk."""

import subprocess

from playwright.sync_api import expect

from healthweb.store import backups
from tests.browser.acts import PHONE
from tests.client import Campaign
from tests.server import COMMAND, clean_environment
from tests.store.sqlite import ask


def test_pages_name_the_damage_and_come_back_once_it_is_mended(own_server, open_page):
    game, file = Campaign(own_server), own_server.data / "healthweb.sqlite"
    game.add("Ilse")
    console = open_page(game.url("gm"))
    expect(console.get_by_text("Ilse").first).to_be_visible()
    own_server.stop()
    backups.back_up(file)
    ask(file, "UPDATE characters SET data = replace(data, 'sheet', 'sheat')")
    own_server.start()
    assert f"Campaign {game.code} is damaged" in own_server.output()
    phone = open_page(game.url("play"), PHONE)
    expect(phone.get_by_text("is damaged: one of its characters cannot be read")).to_be_visible()
    expect(console.get_by_text("is damaged: the character “Ilse” cannot be read")).to_be_visible(timeout=20_000)

    own_server.stop()
    subprocess.run([*COMMAND, "--data", str(own_server.data), "mend"], env=clean_environment(), check=True)
    own_server.start()
    for page in (console, phone):
        expect(page.get_by_text("is damaged")).to_be_hidden(timeout=20_000)
        expect(page.get_by_text("Ilse").first).to_be_visible()
