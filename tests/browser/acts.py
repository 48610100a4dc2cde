"""What people do on the pages, and what they see there."""

import re

from playwright.sync_api import expect

TV, LAPTOP, TABLET, PHONE = (1920, 1080), (1366, 768), (820, 1180), (360, 740)
LOCKED, MISSING, LOBBY = "This browser has no key to this console", "No campaign has this code", "Who are you?"
OLD_SEAT = "Your old seat no longer works"

expect.set_options(timeout=15_000)


def button(where, name):
    """By its whole name; but Apply's goes on to say what it will do."""
    return where.get_by_role("button", name=re.compile(r"^Apply(:|$)") if name == "Apply" else name, exact=True)


def card(page, name):
    return page.locator("[data-character]").filter(has=page.get_by_text(name, exact=True))


def shows_track(page, name, marks):
    """Waits until the character's first row of boxes reads `marks`, such as "XX/...."."""
    boxes = card(page, name).locator(".gauge").first.locator(".box")
    expect(boxes).to_have_count(len(marks))
    for place, mark in enumerate(marks):
        expect(boxes.nth(place)).to_have_attribute("data-mark", mark)


def pick(console, name):
    card(console, name).click()
    expect(console.locator(".panel h2")).to_have_text(name)


def option(page, field, label):
    """A button of the open form. Its example or its hotkey may follow the label."""
    group = page.locator("dialog[open], .desk:not(:has(dialog)) .panel").get_by_role("group", name=field, exact=True)
    return group.get_by_role("button", name=label, exact=True).or_(group.get_by_role("button", name=f"{label} ")).first


def choose(page, field, label):
    option(page, field, label).click()
    expect(option(page, field, label)).to_have_attribute("aria-pressed", "true")
    page.wait_for_function("() => !hw.state.tapped")  # until then the preview is of the choice before


def begin(page, group, action=None):
    choose(page, "What to do", group)
    if action:
        choose(page, "How", action)


def apply(page):
    where = page.locator("dialog[open], .desk:not(:has(dialog)) .panel")
    expect(button(where, "Apply")).to_have_attribute("data-waiting", "false")
    button(where, "Apply").click()


def latest(console):
    return console.locator(".side .entry").first


def plays(phone, name):
    expect(phone.locator(".mine .name")).to_have_text(name)


def says(page, heading):
    expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()


def another_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def insist(control):
    """Taps what cannot be undone, reads its warning, and taps again."""
    control = control.element_handle()
    control.click()
    control.wait_for_selector("[role=alert]")
    control.click()
