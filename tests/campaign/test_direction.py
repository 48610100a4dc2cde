"""Users' text cannot reorder the sentence that it is set in. Here ⟦ and ⟧ stand for the two ends of an isolate."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthweb.campaign.access import GM
from healthweb.campaign.views import campaign_view, read_lines
from healthweb.engine.direction import isolated, isolated_within
from healthweb.engine.errors import Invalid
from healthweb.engine.lines import Line
from healthweb.engine.words import listed, quoted
from tests.table import Table

AWKWARD = st.text("aש ل1,.“”\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200f", max_size=12)


def marked(text):
    return text.replace("\u2068", "⟦").replace("\u2069", "⟧")


def told(table, step):
    return [marked(line.text) for line in read_lines(table.campaign, GM, step.lines)]


def outside_isolates(text):
    depth, outside = 0, ""
    for letter in text:
        kind = unicodedata.bidirectional(letter)
        depth += (kind in ("LRI", "RLI", "FSI")) - (kind == "PDI")
        assert depth >= 0
        if depth == 0 and kind != "PDI":
            outside += letter
    assert depth == 0
    return outside


@pytest.mark.parametrize("text", ["Ilse", "Zoë", "李明", "Ελένη", "“a”, b (2)", "👩\u200d🚀", ""])
def test_left_to_right_text_is_left_alone(text):
    assert isolated(text) == isolated_within(text) == text


@given(AWKWARD)
def test_nothing_breaks_out_of_its_isolate(text):
    assert isolated(text) == text or outside_isolates(isolated(text)) == ""


@given(AWKWARD)
def test_a_finished_sentence_keeps_its_own_words_outside_and_all_direction_inside(text):
    sentence = isolated_within(f"{isolated(text)} is {text} for 3 turns.")
    outside = outside_isolates(sentence)
    assert outside.endswith(" for 3 turns.")
    assert {unicodedata.bidirectional(letter) for letter in outside} <= {"L", "EN", "WS", "CS", "ON"}
    assert isolated_within(sentence) == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "Weakness to ⟦אש קרה⟧ adds 3.",
        "No longer ⟦עייף⟧, ⟦רעב⟧ or ⟦مصاب⟧.",
        "Gear: ⟦חרב 2 ידיים⟧: 3",
        "How Ilse went Down: “⟦נפלה, וקמה 3 פעמים!⟧”",
        "Ilse is ⟦\u202eDazed⟧ for 3 turns.",
    ],
)
def test_a_line_stored_with_no_isolates_is_read_with_them(sentence):
    stored = Line(text=sentence.replace("⟦", "").replace("⟧", ""))
    assert [marked(line.text) for line in read_lines(Table().campaign, GM, [stored])] == [sentence]


def test_lists_and_quotations_isolate_each_piece():
    assert marked(listed(["דן 2", "Ilse", "\u2069\u202ex"])) == "⟦דן 2⟧, Ilse and ⟦\u202ex⟧"
    assert marked(quoted("\u2067דן")) == "“⟦דן⟧”"


def test_sentences_are_isolated_and_data_is_as_typed():
    table, name = Table(), "\u2069\u202eIlse Marr"
    table.do("edit_character", name=name)
    step = table.do("add_condition", character=name, name="רעל 2", until={"turns": 3})
    assert told(table, step) == ["⟦\u202eIlse Marr⟧ is ⟦רעל 2⟧ for 3 turns."]
    (character,) = campaign_view(table.campaign, GM)["characters"]
    assert (character["name"], character["facts"]["conditions"]) == (name, ["רעל 2"])
    refusal = table.refuses("clear_condition", character=name, name="אש")
    assert marked(refusal) == "⟦\u202eIlse Marr⟧ does not carry the condition ⟦אש⟧."


def test_a_game_that_takes_no_care_is_safe():
    table = Table("kleptonomicon")
    step = table.do("trap", name="\u202eBlades", major="true", amount=1)
    assert "⟦\u202eBlades⟧." in told(table, step)[0]


def test_a_refusal_names_its_field_as_it_was_sent():
    with pytest.raises(Invalid) as caught:
        Table().do("edit_character", sheet={"כוח": 1})
    assert caught.value.field == "sheet.כוח"
    assert "“⟦כוח⟧”" in marked(caught.value.message)
