"""Where glyphs land, when users' text runs right to left or holds direction controls."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import LAPTOP, PHONE, TV, button, card, choose, latest
from tests.client import Campaign

# Users' text here has no Latin letter, so every Latin letter on a page is ours, and must follow the one before it.
OUT_OF_ORDER = """() => {
  const wrong = new Set(), walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  for (let node; (node = walker.nextNode()); ) {
    let last = null;
    for (const { index } of node.data.matchAll(/[A-Za-z\\u2068]/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + (node.data[index] === "\\u2068" ? 2 : 1));
      const box = [...range.getClientRects()].pop();
      if (!box?.width) continue;
      if (last && Math.abs(box.top - last.top) < 4 && box.left < last.left) wrong.add(node.data);
      last = box;
    }
  }
  return [...wrong];
}"""
LEFT_EDGES = """(element, pieces) => pieces.map((piece) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (!walker.nextNode().data.includes(piece));
  const node = walker.currentNode, start = node.data.indexOf(piece);
  range.setStart(node, start);
  range.setEnd(node, start + piece.length);
  return range.getBoundingClientRect().left;
})"""


def from_the_left(where, *pieces):
    expect(where).to_contain_text(pieces[0])
    edges = where.evaluate(LEFT_EDGES, pieces)
    return [piece for _, piece in sorted(zip(edges, pieces, strict=True))]


@pytest.mark.parametrize("name", ["\u202eαβγ δε", "α\u2069\u2069\u202eβγ", "\u2067\u202eαβγ", "ليلى بنت أحمد"])
def test_our_words_keep_their_order_on_every_page(server, open_page, name):
    game = Campaign(server, name=name)
    hero, other = game.add(name), game.add(f"{name} 2")
    console, tv = open_page(game.url("gm"), LAPTOP), open_page(game.url("screen"), TV)
    phone = open_page(game.url("play", game.seat(other)), PHONE)
    expect(card(tv, name)).to_be_visible()
    game.do("start_encounter", order=[hero, other])
    game.hit(other, 4)
    game.do("add_condition", character=other, name=name, until={"turns": 3})
    card(console, name).click()
    choose(console, "Kind", "Lethal")
    choose(console, "Levels", "2")
    expect(console.locator(".outcome")).to_be_visible()
    expect(latest(console)).to_contain_text("for 3 turns")
    expect(phone.locator(".whose")).to_contain_text("'s turn")
    for page in (console, phone):
        assert page.evaluate(OUT_OF_ORDER) == []
    title = console.title()
    assert (title[0], title.count("\u2069"), title[-13:]) == ("\u2068", 1, "\u2069 · Healthweb")

    game.hit(hero, 20, "aggravated")
    expect(tv.locator(".moment")).to_contain_text("dies")
    assert from_the_left(tv.locator(".moment"), "dies", name[-1]) == [name[-1], "dies"]
    assert tv.evaluate(OUT_OF_ORDER) == []

    button(console, "Add a character").click()
    button(console, "Import a roster").click()
    console.locator("textarea[data-roster]").fill(f"name,{name}\n{name},1\n{name} 3,1\n{name} 3,1")
    expect(console.locator(".warnings")).to_contain_text("becomes")
    assert console.evaluate(OUT_OF_ORDER) == []


def test_hebrew_reads_properly_beside_numbers_and_punctuation(server, open_page):
    game = Campaign(server)
    game.do("start_encounter", order=[game.add("Ilse"), game.add("דן 7")])
    game.do("next_turn")
    console = open_page(game.url("gm"), LAPTOP)
    # The name's own number is at its end, which is its left.
    assert from_the_left(latest(console), "1:", "דן", "7", "'s turn") == ["1:", "7", "דן", "'s turn"]
    for condition in ("עייף", "רעב", "חולה"):
        game.do("add_condition", character="דן 7", name=condition)
    game.do("clear_all_conditions", character="דן 7")
    in_order = ["no longer", "עייף", ",", "רעב", " or ", "חולה"]
    assert from_the_left(latest(console), *in_order) == in_order
