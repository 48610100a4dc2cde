"""Turn order, people acting at once, and awkward rosters."""

from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, apply, begin, button, card, choose, pick, shows_track
from tests.client import Campaign
from tests.parties import AWKWARD


def marks_turn(page, name):
    expect(page.locator("[data-character][aria-current=true] .name")).to_have_text([name])


def test_on_a_hidden_turn_the_public_marker_stays_on_the_last_visible_character(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    lurker = game.add("Lurker", npc=True, visibility="hidden")
    game.add("Wren")
    game.do("start_encounter", order=["Ilse", "Lurker", "Wren"])
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)
    phone = open_page(game.url("play", game.seat("Wren")), PHONE)
    for page in (tv, phone):
        marks_turn(page, "Ilse")
    before = tv.locator(".stage").inner_text()

    button(console, "Next turn").click()
    marks_turn(console, "Lurker")
    assert tv.locator(".stage").inner_text() == before
    game.hit("Wren")
    for page in (tv, phone):
        shows_track(page, "Wren", "X......")
        marks_turn(page, "Ilse")
        expect(page.locator("[data-character]")).to_have_count(2)
        assert "Lurker" not in page.content()
        assert f'"{lurker}"' not in page.locator(".page").inner_html()
    expect(tv.locator(".now")).to_contain_text("Ilse then Wren")

    button(console, "Next turn").click()
    marks_turn(tv, "Wren")
    expect(phone.get_by_text("Your turn", exact=True)).to_be_visible()


def test_removing_characters_skips_and_repeats_nobody_and_the_round_never_goes_back(server, open_page):
    game, cast = Campaign(server), ["Ilse", "Wren", "Tobias", "Ngozi", "Mateo", "Ravi"]
    for name in cast:
        game.add(name)
    game.do("start_encounter", order=cast)
    game.do("next_turn")
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)

    def stands(turn, round_):
        for page, place in ((console, ".round"), (tv, ".clock")):
            marks_turn(page, turn)
            expect(page.locator(place)).to_contain_text(f"Round {round_}")

    def remove(name):
        pick(console, name)
        button(console, "Sheet").click()
        button(console, "Remove from the campaign").click()
        expect(card(tv, name)).to_have_count(0)

    remove("Ilse")
    stands("Wren", 1)
    remove("Wren")
    stands("Tobias", 1)
    remove("Ravi")
    stands("Tobias", 1)
    for name in ("Ngozi", "Mateo"):
        button(console, "Next turn").click()
        stands(name, 1)
    remove("Mateo")
    stands("Tobias", 2)


def test_two_people_hit_one_character_at_the_same_moment_and_both_hits_count(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    console, phone = open_page(game.url("gm"), LAPTOP), open_page(game.url("play", game.seat("Ilse")), PHONE)
    button(phone, "Damage").click()
    choose(console, "Levels", "2")
    choose(phone, "Levels", "1")
    moment = console.evaluate("Date.now() + 300")
    for page in (console, phone):
        button(page, "Apply").evaluate(
            "(apply, moment) => setTimeout(() => apply.click(), moment - Date.now())", moment
        )
    for page in (console, phone):
        shows_track(page, "Ilse", "XXX....")


def test_a_sheet_saved_after_its_character_took_a_hit_keeps_the_hit(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    console = open_page(game.url("gm"), LAPTOP)
    button(console, "Sheet").click()
    console.get_by_label("Stamina", exact=True).fill("4")
    game.hit("Ilse", 2)
    game.do("edit_character", character="Ilse", sheet={"willpower": 9})
    shows_track(console, "Ilse", "XX.....")
    before = game.character("Ilse")["sheet"]
    button(console, "Save").click()
    expect(console.locator(".panel header")).to_contain_text("Stamina 4")
    shows_track(console, "Ilse", "XX.....")
    assert game.character("Ilse")["sheet"] == before | {"stamina": 4}


def test_an_update_leaves_text_focus_and_selection_alone(server, open_page):
    game = Campaign(server)
    game.add("Ilse")
    game.add("Extra", count=8)
    console = open_page(game.url("gm"), LAPTOP)
    hits = 0

    def survives(box, text):
        nonlocal hits
        hits += 1
        box.press_sequentially(text)
        box.evaluate("box => box.setSelectionRange(1, 3)")
        game.add(f"Latecomer {hits}")
        game.hit("Ilse")
        shows_track(console, "Ilse", ("X" * hits).ljust(7, "."))
        expect(box).to_have_value(text)
        expect(box).to_be_focused()
        assert box.evaluate("box => [box.selectionStart, box.selectionEnd]") == [1, 3]

    begin(console, "Face a horror")
    choose(console, "Willpower roll", "Faces")
    survives(console.get_by_placeholder("Faces, as in"), "7 1 10")
    survives(console.get_by_label("Find by name"), "ilse")
    button(console, "Sheet").click()
    expect(console.get_by_label("Name", exact=True)).to_be_focused()
    survives(console.get_by_label("For you alone"), "Owes the Witch")


def test_five_copies_of_one_npc_have_five_separate_tracks(server, open_page):
    console = open_page(Campaign(server).url("gm"), LAPTOP)
    console.get_by_label("Name", exact=True).fill("Thug")
    console.get_by_role("group", name="Played by").get_by_text("The game master").click()
    console.get_by_label("Copies").fill("5")
    button(console.locator("dialog"), "Add").click()
    pick(console, "Thug 3")
    choose(console, "Levels", "2")
    apply(console)
    shows_track(console, "Thug 3", "XX.....")
    for number in (1, 2, 4, 5):
        shows_track(console, f"Thug {number}", ".......")


SPILLS = """cards => cards.filter((card) => {
    const outer = card.getBoundingClientRect(), name = card.querySelector(".name").getBoundingClientRect();
    return outer.right > innerWidth + 1 || name.left < outer.left - 1 || name.right > outer.right + 1
        || name.bottom > outer.bottom + 1 || card.scrollWidth > card.clientWidth + 1;
}).map((card) => card.textContent)"""


def test_awkward_names_are_shown_as_typed_and_cards_keep_their_shape(server, open_page):
    game = Campaign(server)
    console = open_page(game.url("gm"), LAPTOP)
    for name in AWKWARD:
        if name != AWKWARD[0]:
            button(console, "Add a character").click()
        console.get_by_label("Name", exact=True).fill(name)
        button(console.locator("dialog"), "Add").click()
        expect(console.locator(".panel h2")).to_have_text(name)
        expect(console.locator(".side .entry").first).to_contain_text(name)
    tv, lobby = open_page(game.url("screen"), TV), open_page(game.url("play"), PHONE)
    phone = open_page(game.url("play", game.seat("W" * 60)), PHONE)
    for page in (console, tv, lobby, phone):
        names = page.locator("[data-character] .name")
        expect(names).to_have_count(len(AWKWARD))
        assert sorted(names.all_text_contents()) == sorted(AWKWARD)
        assert page.locator("[data-character]").evaluate_all(SPILLS) == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    sizes = tv.locator("[data-character]").evaluate_all("all => all.map((one) => [one.offsetWidth, one.offsetHeight])")
    assert all(max(side) - min(side) <= 1 for side in zip(*sizes, strict=True))
