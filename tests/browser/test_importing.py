from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, button, latest, shows_track
from tests.browser.relay import Relay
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
    expect(console.locator(".import-problem")).to_contain_text("Row 2, column “stamina”")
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


def take_column(console, number, field):
    console.locator(f"[data-column='{number}']").click()
    button(console.get_by_role("group", name="What it is"), field).click()


def test_the_columns_of_a_file_with_no_header_are_mapped(server, open_page):
    game, console, understood = importing(server, open_page)
    rows = {"name": "cast.csv", "mimeType": "", "buffer": "Jiří;4;Verbena;Owes Sam\nBram;1;Hermes;".encode("cp1250")}
    console.get_by_label("Choose files").set_input_files(rows)
    expect(console.locator(".import-problem")).to_contain_text("or that there is no header")
    button(console, "No header").click()
    expect(understood.locator(".recruits b")).to_have_text(["Jiøí", "Bram"])
    expect(console.locator("[data-column='1']")).to_contain_text("Name a guess")
    console.get_by_text("Choose an encoding").click()
    button(console, "Central European (Windows)").click()
    take_column(console, 3, "Stamina")
    expect(console.locator(".import-problem")).to_contain_text("Row 1, column 3: Stamina must be a whole number")
    take_column(console, 2, "Stamina")
    expect(console.locator("[data-column='3']")).to_contain_text("Left out")
    take_column(console, 3, "Tags")
    take_column(console, 4, "Player’s notes")
    expect(understood).to_contain_text("The player reads: Owes Sam")
    button(console, "Add them").click()
    expect(console.locator("dialog")).to_have_count(0)
    added = game.character("Jiří")
    assert (added["sheet"]["stamina"], added["tags"], added["notes"]) == (4, ["Verbena"], "Owes Sam")


def test_another_sheet_is_chosen(server, open_page):
    _, console, understood = importing(server, open_page)
    book = xlsx([["name"], ["Ilse"]], lambda book: book.create_sheet("Foes").append(["Thug"]))
    console.get_by_label("Choose files").set_input_files({"name": "cast.xlsx", "mimeType": "", "buffer": book})
    expect(understood.locator(".recruits b")).to_have_text(["Ilse"])
    button(console, "Foes").click()
    button(console, "No header").click()
    expect(understood.locator(".recruits b")).to_have_text(["Thug"])


def test_a_cut_keeps_the_preview_and_the_new_can_join_the_fight(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.do("start_encounter", order=["Ilse"])
    with Relay(server) as relay:
        console = open_page(relay.to(game.url("gm")), LAPTOP)
        button(console, "Import").click()
        console.get_by_label("Rows to import").fill("name\toff stage\nThug\t\nVoss\tyes")
        recruits, join = console.locator(".recruits b"), button(console, "Add them to the fight")
        expect(recruits).to_have_text(["Thug", "Voss"])
        console.route("**/import?*", lambda route: route.abort(), times=1)  # once it knows of a cut, it takes no click
        join.click()
        expect(console.locator("dialog")).to_contain_text("could not be reached")
        relay.cut()
        expect(console.locator("html")).to_have_attribute("data-connection", "lost")
        relay.mend()
        expect(console.locator("html")).to_have_attribute("data-connection", "live", timeout=15_000)
        expect(recruits).to_have_text(["Thug", "Voss"])
        join.click()
        expect(console.locator("dialog")).to_have_count(0)
    assert game.view()["encounter"]["order"] == [game.character(name)["id"] for name in ("Ilse", "Thug")]


def test_the_roster_is_exported_beside_the_campaign(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    console = open_page(game.url("gm"), LAPTOP)
    button(console.locator("footer"), "Campaign").click()
    expect(console.locator("dialog")).to_contain_text("It leaves out portraits")
    with console.expect_download() as saved:
        button(console, "CSV").click()
    assert b"Ilse" in saved.value.path().read_bytes()
