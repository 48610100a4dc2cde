"""Requests, from one phone to another and to the console."""

from playwright.sync_api import expect

from tests.browser.acts import apply, button, choose, shows_track


def test_an_attack_is_asked_soaked_and_allowed_and_a_call_is_taken(game, console, sit):
    ilse, wren = sit("Ilse"), sit("Wren")
    button(ilse, "Act on Wren").click()
    choose(ilse, "Ask to", "Attack")
    choose(ilse, "Kind", "Bashing")
    choose(ilse, "Levels", "3")
    apply(ilse)
    expect(button(ilse, "Withdraw")).to_be_visible()
    expect(console.locator(".asked")).to_contain_text("3 bashing")

    button(wren, "Soak or correct").click()
    choose(wren, "Soak", "1")
    apply(wren)
    shows_track(console, "Wren", "//.....")
    expect(ilse.locator(".news")).to_contain_text("is allowed")

    button(ilse, "Call the game master").click()
    ilse.get_by_label("Your message").fill("To the garden")
    button(ilse, "Send").click()
    button(console, "On my way").click()
    expect(ilse.locator(".news")).to_contain_text("have taken")


def test_a_request_that_moves_under_the_finger_takes_no_tap_at_first(game, console):
    key = game.seat("Ilse")
    blow = {"action": "damage", "character": "Wren", "kind": "lethal"}
    first, _ = (game.do("request", key=key, command=blow | {"amount": amount}) for amount in (1, 9))
    button(console, "Allow").last.click(trial=True)
    console.evaluate("""() => addEventListener("animationstart", ({ target, animationName }) => {
      if (animationName === "settle") window.takesTaps = getComputedStyle(target.firstChild).pointerEvents;
    })""")
    console.add_style_tag(content=".asked:only-child > .options { animation-duration: 60s; }")
    game.do("answer_request", request=first["result"]["request"], allow=False)
    assert console.wait_for_function("window.takesTaps").json_value() == "none"


def test_in_a_private_crowd_someone_is_found_by_name_without_asking_the_server(game, sit):
    for number in range(14):
        game.add(f"Guest {number}")
    game.add("Zoë")
    phone = sit("Ilse")
    game.do("set_table", privacy="private")
    search = phone.get_by_label("Find someone by name")
    expect(search).to_be_visible()
    heard = phone.evaluate("hw.live().tab")
    search.fill("zoe")
    expect(phone.locator(".member")).to_have_count(1)
    assert phone.evaluate("hw.live().tab") == heard
    button(phone, "Act on Zoë").click()
    expect(button(phone, "Attack")).to_be_visible()


def test_the_consoles_answer_dialog_has_a_title_like_any_other(game, console):
    title, size = console.locator("dialog > header h2"), "(title) => getComputedStyle(title).fontSize"
    button(console, "Campaign").click()
    usual = title.evaluate(size)
    button(console, "Close").click()
    blow = {"action": "damage", "character": "Wren", "kind": "bashing", "amount": 1}
    game.do("request", key=game.seat("Ilse"), command=blow)
    button(console, "Soak or correct").click()
    expect(title).to_have_text("Answer the request")
    assert title.evaluate(size) == usual
