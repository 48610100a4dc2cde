import pytest

from healthweb.campaign.access import GM, TABLE
from healthweb.campaign.chronicle.indexing import for_search
from healthweb.campaign.views import read_lines
from healthweb.engine.errors import Invalid, NotFound
from healthweb.rules import rule_sets
from tests import random_play
from tests.story import Story
from tests.table import Table


def ids(entries):
    return [entry["id"] for entry in entries]


def test_a_search_finds_words_names_and_causes_in_any_case_and_without_accents():
    table = Table(José={}, Voss={})
    shot = table.do("damage", character="José", kind="lethal", amount=2, by="Voss", cause="Épée 100%").entry
    table.do("damage", kind="lethal", amount=2)
    story = Story(table)
    for text in ("jose takes 2", "EPEE", "voss: épée", "100%", "  sé   takes "):
        assert ids(story.found(text)) == [shot], text
    assert not story.found("_") and not story.found(table.character().id) and not story.found("table")
    assert ids(story.found("lethal", character="Voss")) == ids(story.found("lethal", character="José")) == [shot]
    assert ids(story.found("lethal", before=shot + 1)) == [shot]


def test_a_search_goes_by_todays_names_and_never_matches_what_is_not_read():
    table = Table(Voss={}, Shade={})
    table.do("damage", character="Voss", kind="lethal", amount=1, by="Shade", cause="Claws")
    table.do("edit_character", character="Voss", alias="The stranger", gm_notes="A traitor")
    table.do("edit_character", character="Shade", visibility="hidden")
    story = Story(table)
    assert len(story.found("stranger takes", TABLE)) == 1
    for secret in ("voss", "shade", "claws", "notes"):
        assert story.found(secret) and not story.found(secret, TABLE) and not story.found(secret, table.player())
    with pytest.raises(NotFound):
        story.found("", TABLE, "Shade")


@pytest.mark.parametrize("text", ["x" * 201, "a\x02b"])
def test_a_search_that_could_match_nothing_is_refused(text):
    with pytest.raises(Invalid):
        Story(Table()).found(text)


@pytest.mark.parametrize("game", rule_sets())
def test_the_index_finds_what_reading_every_line_would(game, seeds):
    for seed in seeds:
        table = random_play.played(seed, game)
        table.do("edit_character", character="b", visibility="vague", alias="Bee")
        table.do("edit_character", character="c", visibility="hidden")
        story = Story(table)
        for viewer in (GM, TABLE, table.player()):
            read = {number: read_lines(table.campaign, viewer, entry.lines) for number, entry in table.entries.items()}
            for text in ("a takes", "bee", "c ", "time passes", "is now", "1", "e"):
                wanted = [
                    key
                    for key, lines in read.items()
                    if any(text.strip() in for_search(line.with_credit) for line in lines)
                ]
                assert ids(story.found(text, viewer)) == wanted[-50:], text
