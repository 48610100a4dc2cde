from tests.client import Campaign
from tests.rosters.files import FIXTURES

ROSTER = (FIXTURES / "roster.csv").read_bytes()
NAMES = ["Ilse Marrow", "Zoë Vane", "Wren", "Tobias Quill"]


def test_an_import_is_previewed_then_one_entry_and_twice_adds_nothing(server):
    game = Campaign(server)
    assert game.call("POST", "/import?preview=true", content=ROSTER).json()["added"] == NAMES
    assert game.view()["characters"] == []
    first, second = (game.call("POST", "/import", content=ROSTER).json() for _ in range(2))
    assert (first["added"], first["warnings"], second["added"], len(second["warnings"])) == (NAMES, [], [], 1)
    assert [entry["id"] for entry in game.view()["log"]] == [first["entry"]]
    game.do("undo")
    assert game.view()["characters"] == []


def test_one_wrong_row_adds_nobody(server):
    game = Campaign(server)
    answer = game.call("POST", "/import", content=ROSTER + b"Late,mage,no,lots\n")
    assert (answer.status_code, answer.json()["error"], game.view()["characters"]) == (422, "invalid", [])
    assert game.call("POST", "/import", content=b"a" * (10 * 1024 * 1024 + 1)).status_code == 413


def test_the_roster_export_imports_into_another_campaign(server):
    game, other = Campaign(server, name='A "name"\\ with: ünïcode'), Campaign(server, "scale")
    game.call("POST", "/import", content=ROSTER)
    saved = game.call("GET", "/roster.xlsx")
    assert saved.headers["content-disposition"].isascii()
    assert other.call("POST", "/import", content=saved.content).json()["added"] == NAMES
    assert game.call("GET", "/roster.pdf").status_code == game.http.get("/templates/chess.csv").status_code == 404


def test_the_preview_isolates_right_to_left_text_in_a_sheet(server):
    game = Campaign(server, "house-games")
    answer = game.call("POST", "/import?preview=true", content="name,cheats death\nIlse,אש\n".encode())
    assert "\u2068אש\u2069" in answer.json()["understood"][0]
