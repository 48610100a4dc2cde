"""Bad Wi-Fi, sleeping phones, impatient thumbs and upgrades."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import (
    LAPTOP,
    PHONE,
    TV,
    apply,
    begin,
    button,
    card,
    choose,
    insist,
    latest,
    option,
    pick,
    shows_track,
)
from tests.browser.relay import Relay
from tests.client import Campaign


@pytest.fixture
def relay(server):
    with Relay(server) as running:
        yield running


@pytest.fixture
def game(server):
    game = Campaign(server)
    for name in ("Ilse", "Wren", "Tobias"):
        game.add(name)
    return game


def banner(page):
    return page.locator(".page > .lost")


def go_away(relay, *pages):
    relay.cut()
    for page in pages:
        expect(banner(page)).to_be_visible()


def come_back(relay, *pages):
    relay.mend()
    for page in pages:
        expect(banner(page)).to_be_hidden()


def given(game, action):
    return sum(entry["action"] == action and not entry["undone"] for entry in game.view()["log"])


def await_change(game, revision):
    assert game.call("GET", f"?after={revision}").json()["revision"] > revision


def at_the_damage_form(game, open_page, device, through=str):
    if device == "console":
        page = open_page(through(game.url("gm")), LAPTOP)
    else:
        page = open_page(through(game.url("play", game.seat("Ilse"))), PHONE)
        button(page, "Damage").click()
    choose(page, "Kind", "Lethal")
    return page


def double_tap(page, target, answered):
    """The second tap lands on whatever is there once the first has been `answered`."""
    target.hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        answered()


def round_trip(console):
    """A page's requests are handled in order, so all earlier ones have been once this returns."""
    pick(console, "Tobias")


def test_a_silently_lost_connection_is_announced_and_every_page_catches_up_by_itself(game, relay, open_page):
    console = at_the_damage_form(game, open_page, "console", relay.to)
    phone = at_the_damage_form(game, open_page, "phone", relay.to)
    tv = open_page(relay.to(game.url("screen")), TV)
    choose(console, "Levels", "3")
    choose(phone, "Levels", "2")
    shows_track(tv, "Ilse", ".......")

    relay.swallow_everything()
    game.hit("Ilse")
    for page in (console, phone, tv):
        expect(banner(page)).to_be_visible()
    come_back(relay, console, phone, tv)

    for page in (console, phone, tv):
        shows_track(page, "Ilse", "X......")
    expect(option(console, "Levels", "3")).to_have_attribute("aria-pressed", "true")
    apply(phone)
    shows_track(tv, "Ilse", "XXX....")


def test_a_phone_that_slept_through_an_hour_is_current_in_the_same_seat(game, relay, open_page):
    phone = open_page(relay.to(game.url("play")), PHONE)
    button(phone, "Ilse").click()
    shows_track(phone, "Ilse", ".......")
    go_away(relay, phone)
    game.do("advance", hours=1)
    game.hit("Ilse", 2)
    come_back(relay, phone)
    shows_track(phone, "Ilse", "XX.....")
    expect(phone.locator(".mine .name")).to_have_text("Ilse")
    expect(phone.locator(".clock")).to_contain_text("21:00")
    expect(phone.get_by_role("log")).to_contain_text("2 lethal")


def test_a_duplicated_tab_has_the_same_seat_and_both_stay_current(game, open_page):
    phone = open_page(game.url("play", game.seat("Ilse")), PHONE)
    shows_track(phone, "Ilse", ".......")
    with phone.expect_popup() as opened:
        phone.evaluate("void window.open(location.href)")  # copies the tab's storage, as duplicating does
    twin = opened.value
    button(twin, "Damage").click()
    choose(twin, "Levels", "2")
    apply(twin)
    for page in (phone, twin):
        shows_track(page, "Ilse", "XX.....")
    button(phone, "Damage").click()
    expect(phone.locator("dialog")).to_be_visible()
    expect(twin.locator("dialog")).to_have_count(0)


def test_what_is_typed_while_the_network_is_down_is_what_gets_applied(game, relay, open_page):
    console = open_page(relay.to(game.url("gm")), LAPTOP)
    begin(console, "Face a horror")
    choose(console, "Willpower roll", "Faces")
    faces = console.get_by_placeholder("Faces, as in")
    relay.swallow_everything()
    faces.press_sequentially("7 1")
    go_away(relay, console)
    faces.press_sequentially(" 10")
    come_back(relay, console)
    expect(faces).to_have_value("7 1 10")
    expect(faces).to_be_focused()
    apply(console)
    expect(latest(console)).to_contain_text("7, 1 and 10")


def test_a_search_typed_while_the_network_is_down_narrows_the_roster(game, relay, open_page):
    game.add("Extra", count=8)
    console = open_page(relay.to(game.url("gm")), LAPTOP)
    expect(card(console, "Wren")).to_be_visible()
    go_away(relay, console)
    console.get_by_label("Find by name").fill("wre")
    come_back(relay, console)
    expect(console.locator(".roster .name")).to_have_text(["Wren"])


def test_a_sheet_left_open_over_a_lost_connection_saves_only_what_was_edited(game, relay, open_page):
    console = open_page(relay.to(game.url("gm")), LAPTOP)
    button(console, "Sheet").click()
    console.get_by_label("For you alone").fill("Owes the Witch")
    go_away(relay, console)
    game.hit("Ilse")
    game.do("edit_character", character="Ilse", notes="First thoughts", visibility="vague")
    come_back(relay, console)
    shows_track(console, "Ilse", "X......")
    game.hit("Ilse")
    game.do("edit_character", character="Ilse", notes="Second thoughts", visibility="full")
    button(console, "Save").click()
    expect(console.locator(".panel .notes p")).to_have_text(["Second thoughts", "Owes the Witch"])
    shows_track(console, "Ilse", "XX.....")
    assert game.character("Ilse")["visibility"] == "full"


def test_earlier_entries_left_open_over_a_lost_connection_stay_open(game, relay, open_page):
    for _ in range(30):
        game.do("advance", turns=1)
    console = open_page(relay.to(game.url("gm")), LAPTOP)
    button(console, "Earlier entries").click()
    expect(console.locator("dialog .entry")).to_have_count(3)
    go_away(relay, console)
    game.hit("Ilse")
    come_back(relay, console)
    shows_track(console, "Ilse", "X......")
    expect(console.locator("dialog .entry")).to_have_count(3)


def test_a_private_link_stays_on_show_over_a_lost_connection(game, relay, open_page):
    console = open_page(relay.to(game.url("gm")), LAPTOP)
    button(console, "Share").click()
    button(console, "New link: Wren").click()
    link = console.get_by_label("Private link", exact=True)
    shown = link.input_value()
    go_away(relay, console)
    game.hit("Ilse")
    come_back(relay, console)
    shows_track(console, "Ilse", "X......")
    expect(link).to_have_value(shown)
    button(console, "Close").click()
    button(console, "Share").click()
    expect(button(console, "New link: Wren")).to_be_visible()
    expect(link).to_have_count(0)


def test_a_new_key_whose_answer_is_lost_locks_nobody_out(game, relay, open_page):
    console = open_page(relay.to(game.url("gm")), LAPTOP)
    button(console, "Share").click()
    rekey, revision = button(console, "New game master's key"), game.view()["revision"]
    expect(rekey).to_be_visible()
    relay.swallow_answers()
    insist(rekey)
    await_change(game, revision)
    go_away(relay, console)
    come_back(relay, console)
    insist(rekey)
    expect(console.get_by_text("This console has a new key.")).to_be_visible()
    assert game.call("GET").status_code == 401


@pytest.mark.parametrize("device", ["console", "phone"])
def test_a_retry_after_a_lost_answer_is_one_hit(game, relay, open_page, device):
    page = at_the_damage_form(game, open_page, device, relay.to)
    choose(page, "Levels", "2")
    revision = game.view()["revision"]
    relay.swallow_answers()
    apply(page)
    await_change(game, revision)
    option(page, "Levels", "2").click()
    apply(page)
    go_away(relay, page)
    come_back(relay, page)
    expect(page.get_by_text("That went through before the connection dropped.")).to_be_visible()
    shows_track(page, "Ilse", "XX.....")
    assert given(game, "damage") == 1


def test_a_hit_whose_choices_went_unanswered_too_is_known_to_have_landed(game, relay, open_page):
    console = at_the_damage_form(game, open_page, "console", relay.to)
    choose(console, "Levels", "2")
    revision = game.view()["revision"]
    relay.swallow_answers()
    option(console, "Levels", "3").click()
    apply(console)
    await_change(game, revision)
    go_away(relay, console)
    come_back(relay, console)
    shows_track(console, "Ilse", "XXX....")
    expect(console.get_by_text("That went through before the connection dropped.")).to_be_visible()
    expect(option(console, "Levels", "2")).to_have_attribute("aria-pressed", "false")


def test_a_hit_that_never_arrived_is_not_replayed_and_can_be_sent_again(game, relay, open_page):
    console = at_the_damage_form(game, open_page, "console", relay.to)
    choose(console, "Levels", "2")
    relay.swallow_everything()
    apply(console)
    go_away(relay, console)
    apply(console)
    game.hit("Wren")
    come_back(relay, console)
    shows_track(console, "Wren", "X......")
    assert given(game, "damage") == 1
    apply(console)
    shows_track(console, "Ilse", "XX.....")


def test_next_turn_tapped_again_for_want_of_an_answer_is_one_turn(game, relay, open_page):
    revision = game.do("start_encounter", order=["Ilse", "Wren", "Tobias"])["revision"]
    console = open_page(relay.to(game.url("gm")), LAPTOP)
    expect(button(console, "Next turn")).to_be_visible()
    relay.swallow_answers()
    button(console, "Next turn").click()
    await_change(game, revision)
    button(console, "Next turn").click()
    go_away(relay, console)
    come_back(relay, console)
    round_trip(console)
    assert given(game, "next_turn") == 1
    button(console, "Next turn").click()
    expect(card(console, "Tobias")).to_have_attribute("aria-current", "true")


def test_a_key_pressed_again_for_want_of_an_answer_is_one_turn(game, relay, open_page):
    revision = game.do("start_encounter", order=["Ilse", "Wren", "Tobias"])["revision"]
    console = open_page(relay.to(game.url("gm")), LAPTOP)
    expect(button(console, "Next turn")).to_be_visible()
    console.clock.install()
    relay.swallow_answers()
    console.keyboard.press("n")
    await_change(game, revision)
    console.clock.fast_forward(1000)
    console.keyboard.press("n")
    go_away(relay, console)
    come_back(relay, console)
    round_trip(console)
    assert given(game, "next_turn") == 1


@pytest.mark.parametrize("device", ["console", "phone"])
@pytest.mark.parametrize("answered_between", [False, True])
def test_a_double_tap_on_apply_is_one_hit_and_nothing_else(game, open_page, device, answered_between):
    page = at_the_damage_form(game, open_page, device)
    choose(page, "Levels", "2")
    if answered_between:
        double_tap(page, button(page, "Apply"), lambda: shows_track(page, "Ilse", "XX....."))
    else:
        button(page, "Apply").dblclick()
    shows_track(page, "Ilse", "XX.....")
    game.hit("Wren")
    shows_track(page, "Wren", "X......")
    expect(page.locator("dialog, .notices [data-bad=true]")).to_have_count(0)
    assert given(game, "damage") == 2


def test_a_double_tap_on_next_turn_is_one_turn(game, open_page):
    game.do("start_encounter", order=["Ilse", "Wren", "Tobias"])
    console = open_page(game.url("gm"), LAPTOP)
    wren = card(console, "Wren")
    double_tap(console, button(console, "Next turn"), lambda: expect(wren).to_have_attribute("aria-current", "true"))
    round_trip(console)
    assert given(game, "next_turn") == 1


@pytest.mark.parametrize("where", [".top", ".side"])
def test_a_double_tap_on_undo_takes_back_one_entry(game, open_page, where):
    for _ in range(3):
        game.hit("Ilse")
    console = open_page(game.url("gm"), LAPTOP)
    undo = console.locator(where).get_by_role("button", name="Undo").first
    double_tap(console, undo, lambda: shows_track(console, "Ilse", "XX....."))
    round_trip(console)
    assert given(game, "damage") == 2


def test_characters_hidden_or_removed_while_pages_were_away_are_gone_from_them(game, relay, open_page):
    game.hit("Wren")
    tv, lobby = open_page(relay.to(game.url("screen")), TV), open_page(relay.to(game.url("play")), PHONE)
    phone = open_page(relay.to(game.url("play", game.seat("Ilse"))), PHONE)
    for page in (tv, lobby, phone):
        expect(page.locator("[data-character]")).to_have_count(3)
    go_away(relay, tv, lobby, phone)
    game.do("edit_character", character="Wren", visibility="hidden")
    game.do("remove_character", character="Tobias")
    come_back(relay, tv, lobby, phone)
    for page in (tv, lobby, phone):
        expect(page.locator("[data-character] .name")).to_have_text(["Ilse"])
        expect(page.locator("body")).not_to_contain_text("Wren")


def test_pages_busy_with_a_character_removed_while_they_were_away_say_what_to_do(game, relay, open_page):
    phone = at_the_damage_form(game, open_page, "phone", relay.to)
    console = open_page(relay.to(game.url("gm")), LAPTOP)
    button(console, "Sheet").click()
    expect(button(console, "Save")).to_be_visible()
    go_away(relay, console, phone)
    game.do("remove_character", character="Ilse")
    come_back(relay, console, phone)
    expect(console.locator(".panel h2")).to_have_text("Pick a character")
    expect(console.locator("dialog")).to_have_count(0)
    button(phone, "Wren").click()
    expect(phone.locator(".mine .name")).to_have_text("Wren")
    expect(phone.locator("dialog")).to_have_count(0)


def test_pages_from_before_an_upgrade_reload_by_themselves(game, relay, open_page):
    urls = (game.url("gm"), game.url("screen"), game.url("play", game.seat("Ilse")))
    pages = [open_page(relay.to(url)) for url in urls]
    stamps = [page.locator("meta[name=healthweb-build]") for page in pages]
    build = stamps[0].get_attribute("content")
    for page, stamp in zip(pages, stamps, strict=True):
        shows_track(page, "Ilse", ".......")
        stamp.evaluate("stamp => stamp.content = 'older'")
    pages[0].evaluate(
        "() => { const hello = hw.hello; hw.hello = async () => ({ ...(await hello()), since_dropped: 1 }) }"
    )
    go_away(relay, *pages)
    game.hit("Ilse")
    relay.mend()
    for page, stamp in zip(pages, stamps, strict=True):
        expect(stamp).to_have_attribute("content", build)
        shows_track(page, "Ilse", "X......")
    expect(button(pages[0], "Sheet")).to_be_visible()
    expect(pages[2].locator(".mine .name")).to_have_text("Ilse")
