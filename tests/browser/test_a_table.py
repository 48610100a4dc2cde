"""One evening, on three separate devices."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, apply, begin, button, card, choose, latest, pick, shows_track
from tests.client import Campaign


def play_an_evening(server, open_page):
    console = open_page(server.url, LAPTOP)
    console.get_by_label("Name it").fill("The Drowned Library")
    console.get_by_role("button", name="Mage: the Ascension").click()
    console.get_by_label("Name", exact=True).fill("Ilse")
    button(console.locator("dialog"), "Add").click()
    shows_track(console, "Ilse", ".......")
    assert "key" not in console.url

    tv = open_page(console.url.replace("/gm/", "/screen/"), TV)
    phone = open_page(console.url.replace("/gm/", "/play/"), PHONE)
    button(phone, "Ilse").click()
    expect(button(console, "Share · 1 online")).to_be_visible()

    choose(console, "Levels", "3")
    apply(console)
    for page in (console, tv, phone):
        shows_track(page, "Ilse", "XXX....")
    expect(phone.get_by_text("Untreated: one more lethal level in 24 hours")).to_be_visible()

    server.stop()
    for page in (console, tv, phone):
        expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    server.start()
    for page in (console, tv, phone):
        expect(page.locator(".lost")).to_be_hidden()
    latest(console).get_by_role("button", name="Undo").click()
    for page in (console, tv, phone):
        shows_track(page, "Ilse", ".......")
    expect(button(phone, "Damage")).to_be_visible()


def test_a_wound_reaches_tv_and_phone_and_is_undone_after_a_restart(own_server, open_page):
    play_an_evening(own_server, open_page)


def test_every_mage_action_has_a_form(server, open_page):
    game = Campaign(server)
    game.add("Ilse", sheet={"stamina": 3})
    game.add("Witch", sheet={"life": 3, "medicine": 3, "quintessence": 2})
    console = open_page(game.url("gm"), LAPTOP)
    pick(console, "Ilse")

    def do(group, action, *answers, said):
        begin(console, group, action)
        for field, label in answers:
            choose(console, field, label)
        apply(console)
        expect(latest(console)).to_contain_text(said)

    do("Damage", None, ("Kind", "Bashing"), ("Levels", "3"), ("Soak", "2"), said="takes 1 bashing")
    do("Damage", None, ("Kind", "Lethal"), ("Levels", "3"), said="reach Injured")
    do("Damage", None, ("Kind", "Aggravated"), ("Levels", "1"), said="is Mauled")
    do("Treat", "Stabilise", ("Intelligence + Medicine", "1"), said="is stabilised")
    do("Treat", "Patch up", ("Wits + Medicine", "2"), ("Healer", "Witch"), said="heals 2 lethal")
    do("Treat", "Care", ("Care", "Good"), said="has good care")
    do("Treat", "Rest", ("Resting", "No"), said="is not resting")
    do("Heal", "Remove marks", ("Kind", "Bashing"), ("Levels", "1"), said="heals 1 bashing")
    do("Heal", "Life magick", ("Kind", "Aggravated"), ("Levels", "1"), ("Healer", "Witch"), said="pays 1 Quintessence")
    do("Face a horror", None, ("Willpower roll", "Botch"), said="is scarred")
    do("Add a condition", None, ("Condition", "Dazed"), ("Lasts", "Turns"), ("How many", "3"), said="Dazed for 3 turns")
    do("Condition", "Clear a condition", said="no longer Dazed")
    shows_track(console, "Ilse", "X......")

    begin(console, "Face a horror")
    choose(console, "Willpower roll", "Faces")
    console.get_by_placeholder("Faces, as in").fill("7 1 10")
    choose(console, "The dice", "Specialty")
    apply(console)
    expect(latest(console)).to_contain_text("7, 1 and 10 at difficulty 6, so 2 successes")


def test_the_console_edits_passes_time_and_takes_turns(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.add("Thug", npc=True, count=2)
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)

    button(console, "Sheet").click()
    console.get_by_label("Lethal marks").fill("2")
    console.get_by_label("Armour against lethal").fill("many")
    button(console, "Save").click()
    expect(console.locator("dialog")).to_contain_text("Armour against lethal must be a whole number")
    console.get_by_label("Armour against lethal").fill("2")
    button(console, "Save").click()
    shows_track(tv, "Ilse", "XX.....")

    button(console, "Pass time").click()
    choose(console, "Or until", "Healed")
    apply(console)
    shows_track(tv, "Ilse", ".......")
    expect(tv.locator(".clock")).to_have_text("Night 5, 20:00")

    button(console, "Start a fight").click()
    button(console, "Move up: Thug 1").click()
    button(console, "Start in this order").click()
    expect(card(tv, "Thug 1")).to_have_attribute("aria-current", "true")
    button(console, "Next turn").click()
    expect(card(tv, "Ilse")).to_have_attribute("aria-current", "true")


def test_only_the_changed_card_travels(server, open_page):
    game = Campaign(server)
    game.add("Extra", count=20)
    ilse = game.add("Ilse")
    tv, frames = open_page("about:blank", TV), []
    tv.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    tv.goto(game.url("screen"))
    shows_track(tv, "Ilse", ".......")
    frames.clear()
    game.hit("Ilse")
    shows_track(tv, "Ilse", "X......")
    sent = "".join(frames)
    assert f'"c-{ilse}"' in sent
    assert sent.count('"c-') == 1
