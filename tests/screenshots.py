"""Takes screenshots of every page, at five sizes, in fights of every size and game.

    uv run python -m tests.screenshots FOLDER [PART OF A NAME ...]

Each page's five sizes are also put side by side in one picture, to look through. With the name `docs`, it takes
only the pictures in `docs/images`.
"""

import sys
import tempfile
from functools import cache, partial
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from healthweb.data_games.shipped import shipped
from healthweb.rules import rule_sets
from tests.awkward_game import data_party
from tests.browser.acts import LAPTOP, PHONE, TV, button
from tests.browser.conftest import launch
from tests.client import Campaign
from tests.parties import AWKWARD, busy_night, fight, names, party
from tests.server import Server

TABLET = (768, 1024)
SIZES = (TV, LAPTOP, TABLET[::-1], TABLET, PHONE)
DIALOGS = {"add": "+", "sheet": "e", "time": "t", "order": "Shift+O", "share": "Shift+S", "keys": "?"}


def pressing(*keys):
    return lambda page: [page.keyboard.press(key) for key in keys]


def clicking(selector):
    return lambda page: page.locator(selector).first.click()


def rolling_initiative(server):
    game = fight(server, 8)
    game.do("end_encounter")
    game.do("start_encounter", characters=[character["id"] for character in game.view()["characters"]])
    return game


def with_tracks(page):
    for name in ("Make the cards", "With tracks, to mark in pencil"):
        button(page, name).click()


def live_scenes(night):
    def scene(page, holder=None, act=None):
        game, keys = night()
        return game.url(page, keys.get(holder)), act

    yield "live-screen", partial(scene, "screen")
    yield "live-overlay", partial(scene, "overlay")
    yield "live-request", partial(scene, "play", "asked")
    yield "live-challenge", partial(scene, "play", "challenged")
    yield "live-staff", partial(scene, "gm", "staff")
    yield "live-cards", partial(scene, "cards", act=with_tracks)


def chronicle_scenes(server):
    def a_fight():
        game = Campaign(server)
        for name in ("Ilse", "Wren", "Voss"):
            game.add(name)
        for kind, amount, cause in (("bashing", 2, "A thrown chair"), ("lethal", 1, "Knife"), ("lethal", 3, "Pistol")):
            game.do("damage", character="Ilse", kind=kind, amount=amount, by="Voss", cause=cause)
            game.do("advance", turns=2)
        return game

    def a_year():
        game = a_fight()
        game.do("set_calendar", date="1999-03-12")
        for days, cause in ((120, "Claws"), (90, "A fall from the roof"), (130, "Shotgun"), (20, "Fire")):
            game.do("stabilize", character="Ilse", roll={"successes": 2})
            game.do("set_care", character="Ilse", care="best")
            game.do("advance", days=days)
            game.do("begin_chapter")
            game.do("damage", character="Ilse", kind="lethal", amount=3 + days % 4, by="Voss", cause=cause)
        game.do("add_scar", character="Ilse", text="A burn across the left hand")
        return game

    def a_millennium():
        game = Campaign(server, system="masquerade")
        game.do("add_character", name="Ilse", sheet={"humanity": 0})
        for amount, cause in ((5, "Sword"), (3, "Sword"), (1, "A stake")):
            game.do("damage", character="Ilse", kind="lethal", amount=amount, cause=cause)
        game.do("advance", days=365_500)
        return game

    def a_dungeon():
        game = Campaign(server, system="fifth-edition")
        game.do("add_character", name="Ilse", sheet={"max_hp": 31})
        for amount, cause in ((7, "Arrow"), (12, "Greataxe"), (14, "Breath")):
            game.do("damage", character="Ilse", amount=amount, cause=cause)
            game.do("advance", minutes=20)
        return game

    for label, make in {"fight": a_fight, "year": a_year, "millennium": a_millennium, "fifth": a_dungeon}.items():
        game = cache(make)
        yield f"chronicle-{label}", lambda game=game: (game().url("gm"), pressing("1", "Shift+C"))
        yield f"story-{label}", lambda game=game: (game().url("story", game().seat("Ilse")), None)
    yield "remedies", lambda: (a_fight().url("gm"), pressing("t", "6"))
    yield "treated", lambda: (a_fight().url("gm"), pressing("t", "t"))


def importing(rows):
    def act(page):
        button(page, "Import a roster").last.click()
        page.get_by_label("Rows to import").fill(rows)
        page.locator(".recruits").first.wait_for()
        page.locator("[data-column='5']").click()

    return act


def scenes(server):
    """Each is a name, and a function that gives its address and what to do there."""
    yield "start", lambda: (server.url, None)
    yield "start-more", lambda: (server.url, clicking("summary"))
    yield "builder", lambda: (f"{server.url}/build", clicking("button:has-text('Health levels')"))
    yield "rules", lambda: (f"{server.url}/rules", None)
    yield "missing", lambda: (f"{server.url}/play/AAAAAA", None)
    yield from live_scenes(cache(partial(busy_night, server)))
    yield from chronicle_scenes(server)
    rows = (
        "Monster name,AC,HP,Init,CR,Lair,player notes\nWight,14 (leather),45,+2,3,The crypt,Cold eyes\nRat,10,1,0,0,,"
    )
    yield "import", lambda: (Campaign(server, "fifth-edition").url("gm"), importing(rows))
    casts = {str(many): partial(fight, server, many) for many in (1, 8, 16, 24, 300)}
    casts |= {name: partial(fight, server, 10, name, foes=6) for name in rule_sets()}
    casts |= {"awkward": partial(party, server, AWKWARD), "initiative": partial(rolling_initiative, server)}
    cast = [*names(3), *AWKWARD[2:4], "Zoë"]
    casts |= {f"data-{name}": partial(data_party, server, name, cast) for name in (*shipped(), "salt")}
    for label, make in casts.items():
        game = cache(make)

        def seat(label=label, game=game):
            return game().url("play", game().seat(AWKWARD[3] if label == "awkward" else names(1)[0]))

        yield f"console-{label}", lambda game=game: (game().url("gm"), pressing("2"))
        for page in ("screen", "overlay", "play"):
            yield f"{page}-{label}", lambda game=game, page=page: (game().url(page), None)
        yield f"phone-{label}", lambda seat=seat: (seat(), None)
        yield f"acting-{label}", lambda seat=seat: (seat(), clicking(".thumb button"))
        if label.startswith("data-"):
            yield f"cards-{label}", lambda game=game: (game().url("cards"), with_tracks)
        if label == "data-salt":
            yield "rules-own", lambda game=game: (f"{server.url}/rules?campaign={game().code}#salt-harm", None)
        if label == "8":
            yield "cards", lambda game=game: (game().url("cards"), clicking("button.go"))
            yield (
                "dialog-settings",
                lambda game=game: (game().url("gm"), clicking("footer button:text-is('Campaign')")),
            )
            for dialog, key in DIALOGS.items():
                yield f"dialog-{dialog}", lambda game=game, key=key: (game().url("gm"), pressing(key))


def shoot(browser, path, address, act, size, theme="dark"):
    viewport = {"width": size[0], "height": size[1]}
    with browser.new_context(viewport=viewport, color_scheme=theme, has_touch=size[0] < 1000) as context:
        page = context.new_page()
        page.goto(address)
        page.wait_for_selector("html[data-connection=live] main:not(:has-text('Connecting…'))", state="attached")
        if act:
            act(page)
        page.wait_for_timeout(700)
        page.screenshot(path=path, omit_background=True)
    return path


def side_by_side(paths, out, height):
    pictures = [Image.open(path).convert("RGBA") for path in paths]
    pictures = [one.resize((one.width * height // one.height, height), Image.Resampling.LANCZOS) for one in pictures]
    sheet, left = Image.new("RGB", (sum(one.width + 12 for one in pictures) - 12, height), "#5a6070"), 0
    for picture in pictures:
        sheet.paste(picture, (left, 0), picture)
        left += picture.width + 12
    sheet.save(out)


def for_the_docs(browser, server, folder):
    console = next(word for word in server.output().split() if "#key=" in word)
    table = console.partition("#")[0]
    shoot(browser, folder / "console.png", console, pressing("1"), LAPTOP)
    with tempfile.TemporaryDirectory() as scratch:
        tv = shoot(browser, Path(scratch, "tv.png"), table.replace("/gm/", "/screen/"), None, TV)
        phone = shoot(browser, Path(scratch, "p.png"), table.replace("/gm/", "/play/"), clicking("text=Ilse"), PHONE)
        side_by_side([tv, phone], folder / "screen-and-phone.png", PHONE[1])


def main(folder, *wanted):
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), "--no-rate-limits", "--demo") as server,
        sync_playwright() as playwright,
        launch(playwright.chromium) as browser,
    ):
        if wanted == ("docs",):
            for_the_docs(browser, server, folder)
            return
        for name, scene in scenes(server):
            if not wanted or any(part in name for part in wanted):
                address, act = scene()
                paths = [
                    shoot(
                        browser,
                        folder / f"{name}.{size[0]}.png",
                        address,
                        act,
                        size,
                        "light" if size is TABLET else "dark",
                    )
                    for size in SIZES
                ]
                side_by_side(paths, folder / f"{name}.png", 500)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
