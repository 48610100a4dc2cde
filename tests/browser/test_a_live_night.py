"""A private Vampire night, with two staff, three phones and the TV."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, LOCKED, PHONE, TV, apply, button, choose, insist, plays, says, shows_track
from tests.client import Campaign


def throw(hands):
    for phone, hand in hands.items():
        button(phone.locator(".dock .open-challenge"), hand).click()


def move(phone, name):
    phone.locator(f".dock .open-challenge [data-move={name}]").click()


def listened_to(open_page, url, size):
    """The page, and all that its socket is sent."""
    page, frames = open_page("about:blank", size), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(url)
    return page, frames


def test_a_night(server, open_page):
    game = Campaign(server, "masquerade", "Elysium")
    game.do("set_table", privacy="private")
    game.add("Lucita", sheet={"physical": 12})
    game.add("Beckett", sheet={"physical": 4, "lethal": 2})
    game.add("Anatole")
    lucita, beckett = (open_page(game.url("play", game.seat(name)), PHONE) for name in ("Lucita", "Beckett"))
    anatole, heard = listened_to(open_page, game.url("play", game.seat("Anatole")), PHONE)
    tv, shown = listened_to(open_page, game.url("screen"), TV)

    console, staff = open_page(game.url("gm"), LAPTOP), {}
    console.get_by_role("button", name="Share").click()
    for name, size in (("Marta", LAPTOP), ("Wim", PHONE)):
        console.get_by_label("Name of a new member of staff").fill(name)
        button(console, "Add to staff").click()
        expect(button(console, f"End key: {name}")).to_be_visible()
        staff[name] = open_page(console.get_by_role("textbox", name="Private link").input_value(), size)
    marta, wim = staff.values()
    plays(anatole, "Anatole")
    expect(tv.locator(".time")).to_contain_text("Next dusk")
    quiet = anatole.locator("body").inner_text(), tv.locator("body").inner_text()
    heard.clear()
    shown.clear()

    # A healing, asked and allowed.
    button(lucita, "Act on Beckett").click()
    choose(lucita, "Ask to", "Heal")
    choose(lucita, "Kind", "Lethal")
    choose(lucita, "Levels", "1")
    apply(lucita)
    expect(beckett.locator(".asked")).to_contain_text("Lucita asks to heal Beckett: 1 lethal")
    button(marta.locator(".asked"), "Allow").click()
    shows_track(marta, "Beckett", "X.......")
    expect(beckett.locator(".asked")).to_have_count(0)

    # She means to destroy him. Her Traits win a tie, he wins the retest, and she overbids.
    button(lucita, "Act on Beckett").click()
    choose(lucita, "Kind", "Aggravated")
    lucita.locator("dialog").get_by_label("Other").fill("9")
    expect(lucita.locator(".offer")).to_contain_text("9 aggravated")
    button(lucita, "Challenge Beckett").click()
    throw({lucita: "Rock"})
    expect(wim.locator("body")).not_to_contain_text("throws rock")
    throw({beckett: "Rock"})
    expect(beckett.locator(".dock .open-challenge")).to_contain_text("Lucita wins the tie.")
    move(beckett, "retest")
    throw({lucita: "Scissors", beckett: "Rock"})
    move(lucita, "overbid")
    expect(beckett.locator(".dock .open-challenge")).to_contain_text("overbids")
    throw({lucita: "Paper", beckett: "Rock"})
    move(beckett, "accept")
    expect(beckett.locator(".mine")).to_have_attribute("data-status", "final_death")
    expect(lucita.locator(".closed-challenge")).to_contain_text("Beckett loses the challenge to Lucita.")
    expect(lucita.locator("body")).not_to_contain_text("Final Death")
    expect(marta.locator(".side .entry").first).to_contain_text("Final Death")

    # A call, which the storyteller with a phone takes.
    button(lucita, "Call staff").click()
    lucita.get_by_label("Your message").fill("Storyteller to the garden")
    button(lucita, "Send").click()
    button(wim, "1 waiting").click()
    button(wim, "On my way").click()
    expect(lucita.locator(".news")).to_contain_text("Staff have taken")
    authors = [entry["author"] for entry in game.view()["log"]]
    assert (authors.count("Marta"), authors[-1]) == (1, "Wim")

    assert (anatole.locator("body").inner_text(), tv.locator("body").inner_text()) == quiet
    game.do("announce", text="Dawn is near")
    for page, frames in ((anatole, heard), (tv, shown)):
        expect(page.get_by_text("Dawn is near").first).to_be_visible()
        assert "Dawn is near" in next(frame for frame in frames if "delta" in frame)

    insist(button(console, "End key: Wim"))
    says(wim, LOCKED)
    expect(marta.get_by_text("Staff: Marta")).to_be_visible()
