import gzip

from playwright.sync_api import expect

from healthweb.api.requests import RESTORE_BYTES
from tests.browser.acts import LAPTOP, button, shows_track
from tests.parties import names, party


def test_an_export_is_restored_whole_or_refused(server, open_page, tmp_path):
    game = party(server, names(5))
    console = open_page(game.url("gm"), LAPTOP)
    button(console, "Campaign").click()
    with console.expect_download() as saved:
        button(console, "Export the campaign").click()
    assert saved.value.suggested_filename == "The Drowned Library.healthweb.json.gz"
    whole, damaged = tmp_path / "whole.json.gz", tmp_path / "damaged.json"
    saved.value.save_as(whole)
    damaged.write_bytes(gzip.decompress(whole.read_bytes()).replace(b'"lethal": 2', b'"lethal": 0', 1))

    elsewhere = open_page(server.url, LAPTOP)
    expect(elsewhere.get_by_label("Restore an export")).to_be_enabled()
    elsewhere.get_by_label("Restore an export").set_input_files(damaged)
    expect(elsewhere.get_by_text("This export is damaged, so nothing was restored.")).to_be_visible()
    elsewhere.get_by_label("Restore an export").set_input_files(whole)
    shows_track(elsewhere, "Ilse Marrow", "*XX//..")
    assert game.code not in elsewhere.url
    for part in (".roster", ".side"):
        expect(elsewhere.locator(part)).to_have_text(console.locator(part).text_content())


def test_a_large_export_that_the_browser_unpacked_is_restored(server, open_page, tmp_path):
    unpacked = tmp_path / "unpacked.json"
    unpacked.write_bytes(party(server, names(5)).call("GET", "/export").content + b" " * RESTORE_BYTES)
    start = open_page(server.url, LAPTOP)
    expect(start.get_by_label("Restore an export")).to_be_enabled()
    start.get_by_label("Restore an export").set_input_files(unpacked)
    shows_track(start, "Ilse Marrow", "*XX//..")
