"""Building a game in the browser, playing it, changing it, and carrying it to another campaign."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, apply, button, card, choose, plays
from tests.browser.relay import Relay
from tests.client import Campaign
from tests.server import Server


def group(where, name):
    return where.get_by_role("group", name=name, exact=True)


def box(where, label):
    return where.get_by_label(label, exact=True)


def press(where, name):
    button(where, name).click()
    expect(button(where, name)).to_have_attribute("aria-pressed", "true")


def is_sound(page):
    found = Axe().run(page).response["violations"]
    assert [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not re.search(r"[a-z]_[a-z]|[{}]", page.locator("body").inner_text())


def build_salt_and_iron(page):
    page.get_by_role("button", name="A blank game").click()
    expect(box(page, "The game's title")).to_be_focused()
    page.keyboard.type("Salt and Iron", delay=30)
    box(group(page, "Track 1"), "Title").fill("Guard")
    box(group(page, "Guard"), "How many points").fill("2")
    button(page, "Add a track").click()
    expect(box(group(page, "Track 2"), "Title")).to_be_focused()
    page.keyboard.type("Flesh and bone")
    body = group(page, "Flesh and bone")
    press(body, "Boxes to mark")
    box(body, "How many boxes").fill("4")
    button(body, "Add a level").click()
    box(group(body, "Level 1"), "Name").fill("Reeling")
    button(body, "Add a recovery rule").click()
    press(body, "A scene ends")
    press(group(page, "Guard"), "Goes to Flesh and bone")


def test_a_game_is_built_played_changed_and_carried_to_another_campaign(server, open_page, tmp_path):
    page = open_page(f"{server.url}/build", LAPTOP)
    build_salt_and_iron(page)
    trial = page.get_by_role("complementary", name="Try it")
    button(trial, "Hit 5").click()
    expect(trial.locator(".box[data-mark=X]")).to_have_count(3)
    expect(trial).to_contain_text("Robin takes 5")
    button(trial, "End the scene").click()
    expect(trial.locator(".box[data-mark=X]")).to_have_count(2)

    press(group(page, "Flesh and bone"), "Goes to Guard")
    expect(group(page, "Guard").locator(".problem")).to_contain_text(re.compile("makes a loop.*Flesh and bone"))
    page.reload()
    expect(box(page, "The game's title")).to_have_value("Salt and Iron")
    press(group(page, "Flesh and bone"), "Kills")
    expect(trial.locator(".box[data-mark=X]")).to_have_count(2)
    is_sound(page)
    button(page, "Start a campaign of it").click()

    box(page.locator("dialog"), "Name").fill("Ilse")
    button(page.locator("dialog"), "Add").click()
    code = page.url.rpartition("/")[2]
    tv, phone = open_page(f"{server.url}/screen/{code}", TV), open_page(f"{server.url}/play/{code}", PHONE)
    button(phone, "Ilse").click()
    plays(phone, "Ilse")
    choose(page, "Amount", "5")
    apply(page)
    expect(card(tv, "Ilse").locator(".box[data-mark=X]")).to_have_count(3)
    expect(phone.locator(".mine")).to_contain_text("Reeling")
    loaded = phone.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    scripts = [address for address in loaded if ".js" in address]
    assert scripts and not [address for address in scripts if "data-typed" in phone.request.get(address).text()]

    page.goto(f"{server.url}/build/{code}")
    button(page, "Change Salt and Iron").click()
    box(group(page, "Flesh and bone"), "Title").fill("Body")
    box(group(page, "Body"), "How many boxes").fill("2")
    button(page, "Preview the change for 1 character").click()
    preview = page.get_by_role("status", name="What this would do")
    expect(preview).to_contain_text(re.compile("too small.*Ilse"))
    expect(button(page, "Save the change")).to_have_count(0)
    box(group(page, "Body"), "How many boxes").fill("7")
    expect(preview.locator(".box")).to_have_count(7)
    with page.expect_download() as download:
        button(page, "Download").click()
    button(page, "Save the change").click()
    page.wait_for_url(f"**/gm/{code}")
    expect(card(tv, "Ilse").locator(".box")).to_have_count(7)
    expect(card(tv, "Ilse").locator(".box[data-mark=X]")).to_have_count(3)

    file, other = tmp_path / "salt.json", Campaign(server)
    elsewhere = open_page(f"{server.url}/build/{other.code}#key={other.key}", (320, 640))
    file.write_bytes(b"x" * 3_000_000)
    box(elsewhere, "Open a game's file").set_input_files(file)
    expect(elsewhere.locator(".notices")).to_contain_text("too large")
    file.write_text(download.value.path().read_text(encoding="utf-8"), encoding="utf-16")
    box(elsewhere, "Open a game's file").set_input_files(file)
    expect(box(group(elsewhere, "Body"), "How many boxes")).to_have_value("7")
    button(elsewhere, "Switch between dark and light").click()
    is_sound(elsewhere)
    button(elsewhere, "Add it to the campaign").click()
    elsewhere.wait_for_url(f"**/gm/{other.code}")
    other.add("Wren", system="salt-and-iron")
    other.do("damage", character="Wren", amount=3)
    assert other.facts("Wren")["flesh_and_bone"] == "X......"


def test_what_is_typed_while_the_connection_is_lost_reaches_the_card(server, open_page):
    with Relay(server) as relay:
        page = open_page(relay.to(f"{server.url}/build"))
        page.get_by_role("button", name="A blank game").press("Enter")
        expect(box(page, "The game's title")).to_be_focused()
        relay.cut()
        expect(page.get_by_text("Connection lost")).to_be_visible()
        box(page, "How many points").fill("17")
        page.wait_for_timeout(300)  # past the pause after typing, so that only the reconnection can send it
        relay.mend()
        expect(page.locator(".member .gauge")).to_contain_text("17")
        expect(box(page, "How many points")).to_be_focused()


def test_a_server_with_a_creator_key_asks_the_builder_for_it(tmp_path, open_page):
    with Server(tmp_path, "--creator-key", "only-for-our-club") as server:
        page = open_page(f"{server.url}/build", LAPTOP)
        page.get_by_role("button", name="A blank game").click()
        box(page, "The game's title").fill("Salt and Iron")
        page.get_by_label("creator key").fill("a guess")
        button(page, "Start a campaign of it").click()
        expect(page.locator(".notices")).to_contain_text("creator key")
        page.get_by_label("creator key").fill("only-for-our-club")
        button(page, "Start a campaign of it").click()
        expect(page.get_by_role("heading", name="Salt and Iron", exact=True)).to_be_visible()
        expect(page).to_have_url(re.compile("/gm/"))


def test_the_cards_steps_can_be_taken_back_only_once_there_are_some(server, open_page):
    page = open_page(f"{server.url}/build", LAPTOP)
    page.get_by_role("button", name="A blank game").click()
    expect(button(page, "Hit 1")).to_be_visible()
    expect(button(page, "Take that back")).to_have_count(0)
    button(page, "Hit 1").click()
    button(page, "Take that back").click()
    expect(button(page, "Take that back")).to_have_count(0)
    expect(page.get_by_role("complementary", name="Try it")).to_be_focused()
