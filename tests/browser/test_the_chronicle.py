from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.acts import apply, button, choose, latest


def assert_sound(page):
    violations = Axe().run(page).response["violations"]
    assert not [found for found in violations if found["impact"] in ("serious", "critical")]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_wound_is_treated_plotted_searched_for_and_recapped(game, console, sit):
    cause = "<b>Pistol</b> {x}"
    game.hit("Ilse", 5, by="Wren", cause=cause)
    button(console, "Pass time").click()
    console.get_by_text("Use a calendar").click()
    console.get_by_label("In the story, today is").fill("1999-03-12")
    button(console, "Set the date").click()
    expect(console.locator(".top [data-clock]")).to_have_text("Fri 12 March 1999, 20:00")
    choose(console, "Or until", "A date")
    console.get_by_label("The date: Year-month-day").fill("1999-04-01")
    choose(console, "Ilse would die", "Give basic care")
    apply(console)
    expect(latest(console)).to_contain_text("Time passes: 20 days, to Thu 1 April 1999")
    assert game.facts("Ilse")["care"] == "basic"

    phone = sit("Ilse")
    phone.set_viewport_size({"width": 320, "height": 640})
    phone.get_by_role("link", name="Chronicle").click()
    console.keyboard.press("Shift+C")
    for page in (console, phone):
        expect(page.locator(".canvas .cause")).to_have_text(f"Wren: {cause}")
        expect(page.locator(".under-plot")).to_contain_text("If left alone: healed in")
    console.get_by_label("A scar, Flaw or derangement").fill("A limp")
    button(console, "Add the mark").click()
    expect(phone.locator(".records")).to_contain_text("A limp")
    assert_sound(console)
    assert_sound(phone)

    console.evaluate("addEventListener('copy', ({target}) => (window.copied = target.value))")
    button(console, "Copy the recap").click()
    assert console.evaluate("window.copied") == game.call("GET", "/recap", None).text
    phone.get_by_label("Search the story").fill("pistol")
    expect(phone.locator(".finds li")).to_have_count(1)
    phone.get_by_label("Search the story").fill("halberd")
    expect(phone.get_by_text("Nothing matches.")).to_be_visible()

    game.do("advance", date="10999-01-31")
    expect(phone.locator("[data-clock]")).to_have_text(game.view()["clock_text"])
