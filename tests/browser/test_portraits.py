import io
from pathlib import Path

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.browser.acts import (
    TV,
    button,
    card,
    latest,
    pick,
    shows_track,
)
from tests.browser.relay import Relay


def phone_photo():
    """Twelve megapixels, stored on its side. Upright, it is red above and blue below."""
    stored = Image.new("RGB", (4032, 3024), "blue")
    stored.paste("red", (0, 0, 2016, 3024))
    exif, jpeg = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.blend(stored, Image.effect_noise(stored.size, 60).convert("RGB"), 0.2).save(
        jpeg, "JPEG", exif=exif, quality=95
    )
    return jpeg.getvalue()


HEIC = Path(__file__).with_name("red_above_blue.heic").read_bytes()
CORNERS = """image => {
    const canvas = new OffscreenCanvas(256, 256).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const pixels = [[8, 8], [248, 8], [8, 248], [248, 248]].map(([x, y]) => canvas.getImageData(x, y, 1, 1).data);
    return pixels.map(([red, , blue]) => (red > blue ? "red" : "blue"));
}"""


def upload(console, name, content):
    button(console, "Sheet").click()
    console.get_by_label("Add a portrait").set_input_files({"name": name, "mimeType": "", "buffer": content})


def shows_portrait(where):
    image = where.locator("img[data-portrait]")
    expect(image).to_have_js_property("naturalWidth", 256)
    assert image.evaluate(CORNERS) == ["red", "red", "blue", "blue"]


@pytest.mark.parametrize("name", ["photo.jpg", "photo.heic"])
def test_a_phone_photo_is_shown_upright_on_tv_and_phone_and_can_be_undone(game, console, sit, open_page, name):
    tv, phone = open_page(game.url("screen"), TV), sit("Ilse")
    upload(console, name, phone_photo() if name == "photo.jpg" else HEIC)
    for where in (console.locator("dialog"), card(tv, "Ilse"), card(phone, "Ilse")):
        shows_portrait(where)
    button(console, "Close").click()
    latest(console).get_by_role("button", name="Undo").click()
    for page in (tv, phone):
        expect(card(page, "Ilse").locator(".face")).to_have_text("I")
    button(console, "Redo").click()
    shows_portrait(card(tv, "Ilse"))


def test_a_file_that_is_no_picture_is_refused_in_plain_words(game, console):
    revision = game.view()["revision"]
    upload(console, "photo.jpg", b"Stamina 3, Willpower 6")
    expect(console.locator(".file-status")).to_contain_text("That is not a picture that can be read.")
    assert game.view()["revision"] == revision


def test_a_hidden_characters_portrait_is_the_consoles_alone_until_they_are_revealed(game, console, open_page):
    game.add("Lurker", npc=True, visibility="hidden")
    tv = open_page(game.url("screen"), TV)
    pick(console, "Lurker")
    upload(console, "photo.heic", HEIC)
    shows_portrait(console.locator("dialog"))
    portrait = game.character("Lurker")["portrait"]
    for key in (None, game.seat("Ilse")):
        assert game.call("GET", f"/portraits/{portrait}", key).status_code == 404
    shows_track(tv, "Ilse", ".......")
    assert portrait not in tv.content()
    button(console, "Close").click()
    button(console, "Reveal").click()
    shows_portrait(card(tv, "Lurker"))


def test_a_portrait_that_failed_to_load_is_fetched_again_when_the_connection_returns(server, game, open_page):
    with Relay(server) as relay:
        tv = open_page(relay.to(game.url("screen")), TV)
        shows_track(tv, "Ilse", ".......")
        tv.route("**/portraits/*", lambda route: route.abort(), times=1)
        with tv.expect_event("requestfailed"):
            assert game.call("PUT", "/characters/Ilse/portrait", content=HEIC).is_success
        relay.mend()
        shows_portrait(card(tv, "Ilse"))
