from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, button, latest, shows_track
from tests.client import Campaign
from tests.rosters.files import FIXTURES, xlsx

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.querySelector("dialog").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def importing(server, open_page):
    game = Campaign(server)
    console = open_page(game.url("gm"), LAPTOP)
    button(console.locator("dialog"), "Import a roster").click()
    expect(console.get_by_label("Rows to import")).to_be_focused()
    return game, console, console.locator("[data-understood]")


def test_a_spreadsheet_is_previewed_confirmed_and_undone_in_one_step(server, open_page):
    game, console, understood = importing(server, open_page)
    cast = xlsx([["Name", "Stamina", "Lethal", "Tradition"], ["Ilse", 4, 2, "Verbena"], ["<b>x</b>", 1]])
    console.get_by_label("Choose files").set_input_files({"name": "cast.xlsx", "mimeType": "", "buffer": cast})
    expect(understood.locator(".recruits b")).to_have_text(["Ilse", "<b>x</b>"])
    expect(understood).to_contain_text("Stamina 4")
    expect(understood.locator(".warnings")).to_contain_text("Tradition")
    assert game.view()["characters"] == []
    button(console, "Add them").click()
    shows_track(console, "Ilse", "XX.....")
    expect(console.locator("dialog")).to_have_count(0)
    latest(console).get_by_role("button", name="Undo").click()
    expect(console.locator("[data-character]")).to_have_count(0)


def test_pasted_rows_dropped_files_and_several_actors(server, open_page):
    _, console, understood = importing(server, open_page)
    console.get_by_label("Rows to import").fill("name\tstamina\nIlse\tlots")
    expect(understood).to_contain_text("Row 2, column “stamina”")
    expect(button(console, "Add them")).to_be_hidden()
    console.evaluate(DROP, ["game.gex", (FIXTURES / "game.gex").read_text(encoding="utf-8")])
    expect(understood.locator(".recruits b")).to_have_text(["Zoë Vane", "Odile", "Ravi"])
    actors = [
        {"name": "a.json", "mimeType": "", "buffer": b'{"name": "%b", "type": "Mage"}' % name} for name in (b"A", b"B")
    ]
    console.get_by_label("Choose files").set_input_files(actors)
    expect(understood.locator(".recruits b")).to_have_text(["A", "B"])
    with console.expect_download() as saved:
        button(console, "Masquerade").click()
    assert saved.value.suggested_filename == "Masquerade template.xlsx"
