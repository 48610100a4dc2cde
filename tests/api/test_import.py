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


def test_the_library_goes_out_and_comes_in_previewed_as_one_entry(server):
    game, other = Campaign(server), Campaign(server, "scale")
    pistol = {"name": "Pistol", "action": "damage", "kind": "lethal", "amount": {"pool": 4}}
    game.do("save_foe", name="Enforcer", initiative="1d10+5", attacks=[pistol])
    game.do("save_foe", name="Hound")
    as_csv, as_xlsx = (game.call("GET", f"/roster.{kind}?from=library").content for kind in ("csv", "xlsx"))
    preview = other.call("POST", "/import?into=library&preview=true", content=as_csv).json()
    assert "Pistol: pool 4, lethal" in preview["understood"][0]
    assert (preview["added"], other.view()["foes"]) == (["Enforcer", "Hound"], [])
    first = other.call("POST", "/import?into=library", content=as_xlsx).json()
    assert (other.view()["foes"], other.view()["characters"]) == (game.view()["foes"], [])
    assert [entry["id"] for entry in other.view()["log"]] == [first["entry"]]
    assert "Replaced" in other.call("POST", "/import?into=library&preview=true", content=as_csv).json()["warnings"][0]
    other.do("undo")
    assert other.view()["foes"] == []


def test_the_library_file_is_the_game_masters_and_a_wrong_place_is_refused(server):
    game = Campaign(server)
    seat = game.seat(game.add("Ilse"))
    assert game.call("GET", "/roster.csv?from=library", seat).status_code == 403
    assert game.call("POST", "/import?into=library", seat, content=ROSTER).status_code == 403
    assert game.call("GET", "/roster.csv?from=attic").json()["field"] == "from"
    assert game.call("POST", "/import?into=attic", content=ROSTER).json()["field"] == "into"
