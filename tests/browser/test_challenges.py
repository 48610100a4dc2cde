"""A challenge between two phones, and one that the console throws for an NPC."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, button, shows_track
from tests.client import Campaign


def move(page, label):
    return page.locator(".open-challenge").get_by_role("button", name=label)


def test_two_phones_settle_a_blow_through_double_taps_and_staff_throw_for_an_npc(server, open_page):
    game = Campaign(server, "masquerade")
    game.do("set_table", privacy="private")
    ana, bo = game.add("Ana"), game.add("Bo")
    game.do("add_character", name="Guest", count=30)
    game.add("The Sheriff", npc=True)
    challenger, defender = (open_page(game.url("play", game.seat(key)), PHONE) for key in (ana, bo))

    button(challenger, "Challenge").click()
    challenger.get_by_placeholder("Find by name").fill("bo")
    expect(challenger.get_by_role("group", name="Opponent").get_by_role("button")).to_have_text(["Bo"])
    button(challenger.locator("dialog"), "Bo").click()
    defender.evaluate("navigator.vibrate = (pattern) => (window.buzzed = pattern); scrollTo(0, 99999)")

    button(challenger, "Challenge Bo").dblclick()
    expect(button(defender, "Scissors")).to_be_in_viewport(ratio=1)
    assert defender.evaluate("window.buzzed") == [200, 100, 200]
    button(challenger, "Rock").dblclick()
    expect(challenger.locator(".open-challenge")).to_contain_text("Your hand is in, and hidden. Waiting for Bo.")
    expect(challenger.get_by_text("Rock")).to_have_count(0)
    button(defender, "Scissors").dblclick()
    expect(challenger.locator(".open-challenge")).to_contain_text("You win.")
    expect(defender.locator(".open-challenge .hands p")).to_have_text(["Ana Rock", "You Scissors"])
    move(defender, "Accept Lose 1 Physical Trait. Take 1 lethal.").click()

    expect(challenger.get_by_role("region", name="The challenge is over")).to_contain_text("Bo loses the challenge")
    shows_track(defender, "Bo", "X.......")
    assert game.view()["challenges"] == []

    console = open_page(game.url("gm"), LAPTOP)
    button(console, "Offer a challenge").click()
    for side, name in (("Challenger", "The Sheriff"), ("Opponent", "Ana")):
        button(console.get_by_role("group", name=side), name).click()
    button(console, "Challenge Ana").click()
    game.do("offer_challenge", character="Guest 1", opponent="Guest 2", category="social")
    expect(console.locator(".open-challenge")).to_have_count(2)
    button(console, "Rock").click()
    button(challenger, "Paper").click()
    expect(move(console, "Accept")).to_be_visible()
    button(console, "See all 2").click()
    expect(console.locator("dialog .open-challenge")).to_have_count(2)
    console.set_viewport_size({"width": 360, "height": 740})
    move(console.locator("dialog"), "Accept").click()
    expect(challenger.get_by_role("region", name="The challenge is over")).to_contain_text("The Sheriff loses")


def test_the_focus_follows_a_challenge_and_never_lands_on_a_move(server, open_page):
    game = Campaign(server, "masquerade")
    ana, bo = game.add("Ana"), game.add("Bo")
    phone = open_page(game.url("play", game.seat(ana)), PHONE)
    button(phone, "Challenge").press("Enter")
    button(phone.locator("dialog"), "Bo").press("Enter")
    expect(phone.locator(".offer")).to_be_focused()
    button(phone, "Challenge Bo").press("Enter")
    expect(phone.locator(".open-challenge")).to_be_focused()

    button(phone, "Rock").click()
    expect(phone.locator(".open-challenge")).to_be_focused()
    game.do("throw", challenge=game.view()["challenges"][0]["id"], character=bo, hand="paper")
    expect(move(phone, "Accept")).to_be_visible()
    phone.keyboard.press("Tab")
    expect(move(phone, "Accept")).to_be_focused()
    move(phone, "Accept").click()
    expect(phone.locator(".dock")).to_be_focused()
