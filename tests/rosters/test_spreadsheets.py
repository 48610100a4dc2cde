import csv
import io
import unicodedata
import zipfile

import pytest
from openpyxl.chart import BarChart, Reference

from tests.rosters.files import FIXTURES, characters, gives, imported, ods, refusal, warnings, xlsx, zipped

CLEAN = (FIXTURES / "roster.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
TYPED_ROWS = [[int(cell) if cell.isdigit() else cell for cell in row] for row in ROWS]


def written(rows=ROWS, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def test_a_clean_file():
    assert (list(characters(CLEAN)), warnings(CLEAN)) == (["Ilse Marrow", "Zoë Vane", "Wren", "Tobias Quill"], "")
    gives(CLEAN, "Ilse Marrow", stamina=3, willpower=6, armor={"bashing": 0, "lethal": 2, "aggravated": 0}, npc=False)
    gives(CLEAN, "Zoë Vane", humanity=5, willpower=4, blood=10, npc=True, visibility="vague")
    gives(CLEAN, "Wren", max_health=20, health=20, resistances=["fire", "ice"])


AS_PEOPLE_SAVE_IT = {
    "semicolons": written(delimiter=";"),
    "tabs": written(delimiter="\t"),
    "all quoted": written(quoting=csv.QUOTE_ALL),
    "Excel's separator line": "sep=;\r\n" + written(delimiter=";"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": written(delimiter="\t").encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "no-break spaces": CLEAN.replace("Ilse Marrow", "Ilse\xa0Marrow"),
    "a title": "Our cast, spring\n\nName:,The Drowned Library\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,,,,,,\n  \n"),
    "a total": CLEAN + "Total,,,7,12,2,20,,5\n",
    "a repeated header": written([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "checkboxes filled down": CLEAN + ",,FALSE,,,,,,\n",
    "other headers": written(
        [["Name ", "SYSTEM", "NPC", "Stamina", "will-power", "Armour_Lethal", "Max Health", *ROWS[0][7:]], *ROWS[1:]]
    ),
    "columns reversed": written(row[::-1] for row in ROWS),
    "spaces after commas": CLEAN.replace(",", ", "),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a Markdown table": "".join(f"| {' | '.join(row)} |\n" for row in [ROWS[0], ["---"] * 9, *ROWS[1:]]),
    "xlsx": xlsx(TYPED_ROWS),
    "xlsx with a title, away from the corner": xlsx([[], ["", "Cast"], [], *(["", *row] for row in TYPED_ROWS)]),
    "ods": ods(TYPED_ROWS),
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_it_reads_as_the_clean_file_does(way):
    assert characters(AS_PEOPLE_SAVE_IT[way]) == characters(CLEAN)


@pytest.mark.parametrize("cell", ["3", "3.0", "3,0", " +3 ", "●●●○○", "• • •", "３", "3.000000E+00"])
def test_a_number_as_people_write_it(cell):
    gives(f"name;stamina\na;{cell}", "a", stamina=3)


@pytest.mark.parametrize("cell", ["3.5", "1.000", "1,000", "about 3", "3/5", "NaN", "#REF!", "101", "-1", "2026-03-04"])
def test_a_doubtful_number_names_its_row_and_column(cell):
    assert refusal(f"Cast\n\nname;Stamina\na;2\nb;{cell}").startswith("Row 5, column “Stamina”: ")


def test_yes_and_no():
    cells = {
        "yes": True,
        "Y": True,
        "TRUE": True,
        "x": True,
        "1.0": True,
        "no": False,
        "n": False,
        "0": False,
        "": False,
    }
    read = characters("name,npc\n" + "".join(f"c{place},{cell}\n" for place, cell in enumerate(cells)))
    assert [one["npc"] for one in read.values()] == list(cells.values())
    assert "Row 2, column “npc”" in refusal("name,npc\na,maybe")


def test_lists_and_pairs():
    text = 'name,immunities,weaknesses,weaknesses fluid/fire\na,ice; shock,"caustic 2, solid: 1",3'
    gives(
        text, "a", "kleptonomicon", immunities=["ice", "shock"], weaknesses={"caustic": 2, "solid": 1, "fluid/fire": 3}
    )
    gives(
        "name,gear\na,Vest (2); Liner", "a", "scale", gear=[{"name": "Vest", "scale": 2}, {"name": "Liner", "scale": 1}]
    )


def test_inch_marks_join_no_items_and_quotes_round_an_item_keep_its_comma():
    data = xlsx([["name", "tags"], ["a", '6" blade, 8" knife, "old, rusty"']])
    gives(data, "a", tags=('6" blade', '8" knife', "old, rusty"))


def test_someone_at_0_with_no_maximum_is_warned_of():
    assert "usual maximum was taken: row 3" in warnings("Name,HP\nOdile,10\nBram,0", "fifth-edition")


def test_a_pair_in_a_column_of_its_own_may_be_a_dash_and_overrides_no_other():
    gives("name,weaknesses fire,weaknesses ice\na,-,2", "a", "kleptonomicon", weaknesses={"ice": 2})
    said = refusal("name,weaknesses,Weaknesses Fire\na,fire 2,3", system="kleptonomicon")
    assert said.startswith("Row 2, column “Weaknesses Fire”: Another column already gives “Fire”")


def test_in_a_single_column_a_comma_or_a_quotation_mark_is_part_of_the_name():
    assert list(characters('Name\nVane, Lucasta\n"Big" Jim')) == ["Vane, Lucasta", '"Big" Jim']


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name,stamina\na,3,0", "Row 2, column 3: It is past the header's last column"),
        ('name,stamina\na,1\n"b,3\nc,4', "Row 3: A quotation mark is unclosed"),
        ("name,stamina\n,3", "no characters under it. Skipped, for having no name: row 2."),
        (f"name\n{'x' * 61}", "Row 2, column “name”: Name can be 60 characters at most"),
        ("name,stamina,Stamina\na,1,2", "Row 2, column “Stamina”: It gives Stamina, and so does column “stamina”"),
        ("name,Name\na,b", "Row 1: Two columns are headed"),
        ("name,system\na,D&D", "Row 2, column “system”: There is no rule set “D&D”"),
        ("name,system,blood\na,masquerade,11", "Row 2, column “blood”: That is 11 Blood, and the maximum is 10"),
        ("name,armor lethal\na,101", "Row 2, column “armor lethal”"),
        ("name,stamina", "no characters"),
        ("Dear Sam,\nsee you on Friday.", "No row of this file has a “name” column"),
        ("", "empty"),
    ],
)
def test_what_is_wrong_is_named(text, said):
    assert said in refusal(text)


def test_columns_with_no_place_share_one_warning():
    _, said = imported("name,clan,player,humanity\na,Brujah,Sam,5\nb,Ventrue,Kit,6")
    assert len(said) == 1
    assert all(f"“{column}”" in said[0] for column in ("clan", "player", "humanity"))


def test_plain_notes_are_kept_from_the_players():
    gives("name,Notes,player notes\na,A traitor,Owes Sam", "a", gm_notes="A traitor", notes="Owes Sam")


def test_a_legacy_encoding_is_guessed_aloud():
    text = "name,stamina\nВасилиса Премудрая,3\nИван Царевич из далёкого царства,2\nКощей Бессмертный,5\n"
    assert characters(text.encode("cp1251")) == characters(text)
    assert "a guess" in warnings(text.encode("cp1251"))


def test_twins_are_numbered_and_importing_twice_adds_nothing():
    text = "name\nThug\nthug\nThug 2"
    campaign, said = imported(text)
    assert [one.name for one in campaign.present] == ["Thug", "thug 3", "Thug 2"]
    assert "Row 3" in said[0]
    again, said = imported(text, into=campaign)
    assert again.characters == campaign.characters
    assert "already has them" in said[0]


@pytest.mark.parametrize("cell", ["#DIV/0!", "=1+2"], ids=["an error", "a formula never calculated"])
def test_a_workbook_cell_with_no_value_is_not_taken_for_the_default(cell):
    assert refusal(xlsx([["name", "stamina"], ["a", cell]])).startswith("Row 2, column “stamina”")


@pytest.mark.parametrize("cell", ["#DIV/0!", "Err:502"])
def test_nor_is_an_error_in_an_ods_but_a_note_keeps_it_aloud(cell):
    assert refusal(ods([["name", "stamina"], ["a", cell]])).startswith("Row 2, column “stamina”")
    gives(note := ods([["name", "gm notes"], ["a", cell]]), "a", gm_notes=cell)
    assert f"row 2 ({cell})" in warnings(note)


def test_a_cell_merged_downward_speaks_for_each_row():
    merged = xlsx([["name", "npc"], ["a", "yes"], ["b"], ["c"]], lambda book: book.active.merge_cells("B2:B3"))
    assert [one["npc"] for one in characters(merged).values()] == [True, True, False]


def test_so_does_one_that_is_merged_across_too_but_a_tall_title_covers_nobody():
    def merge(book):
        for cells in ("A1:D2", "B4:C5", "D4:D5"):
            book.active.merge_cells(cells)

    data = xlsx([["Cast"], [], ["name", "npc", None, "stamina"], ["a", "yes", None, 4], ["b"]], merge)
    gives(data, "b", npc=True, stamina=4)
    assert "for each row that it covers: row 4." in warnings(data)


def test_a_list_may_have_one_item_to_a_line():
    data = xlsx(
        [["name", "immunities", "weaknesses", "tags"], ["a", "ice\nshock", "caustic 2\nsolid 1", "cult\ndocks"]]
    )
    wanted = {"immunities": ["ice", "shock"], "weaknesses": {"caustic": 2, "solid": 1}, "tags": ("cult", "docks")}
    gives(data, "a", "kleptonomicon", **wanted)


def test_the_sheet_that_is_a_roster_is_found_and_the_others_are_named():
    data = xlsx([["name", "stamina"], ["a", 4]], lambda book: book.create_sheet("Read me", 0).append(["Hello"]))
    gives(data, "a", stamina=4)
    assert "“Read me”" in warnings(data)


def test_what_would_take_too_much_is_refused():
    assert "unpacks to far more" in refusal(zipped({"xl/a.xml": b" " * 60_000_000}), "too_large")
    assert "far more cells" in refusal(
        xlsx([["name"]], lambda book: book.active.cell(1_000_000, 16_000, "x")), "too_large"
    )
    assert "more than 1,000" in refusal("name\n" + "".join(f"c{number}\n" for number in range(1001)), "too_large")
    assert "far larger" in refusal("name\n" + "a\n" * 100_000, "too_large")


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4,
        zipped({"word/document.xml": "<a/>"}),
        xlsx(ROWS)[:900],
        b"%PDF-1.4\n",
    ],
)
def test_something_else_is_no_roster(data):
    assert "Healthweb reads a spreadsheet" in refusal(data)


def with_cell(xml):
    """A workbook whose stamina cell is written as given."""
    with zipfile.ZipFile(io.BytesIO(xlsx([["name", "stamina"], ["a", 77]]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet, plain = "xl/worksheets/sheet1.xml", b'<c r="B2" t="n"><v>77</v></c>'
    assert plain in members[sheet]
    return zipped(members | {sheet: members[sheet].replace(plain, xml.encode())})


@pytest.mark.parametrize(
    ("xml", "stamina"), [('<c r="B2"><f>2+2</f><v>4</v></c>', 4), ('<c r="B2" t="str"><f>""</f><v></v></c>', 2)]
)
def test_a_formula_gives_its_saved_result_even_an_empty_one(xml, stamina):
    gives(with_cell(xml), "a", stamina=stamina)


@pytest.mark.parametrize(
    ("xml", "said"),
    [
        ('<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"),
        ('<c r="B2" t="n"><f t="shared" si="0"/></c>', "no saved result"),
    ],
)
def test_a_formula_that_failed_or_never_ran_is_refused(xml, said):
    assert said in refusal(with_cell(xml))


def test_a_chart_on_a_tab_of_its_own_is_passed_over():
    def with_chart(book):
        chart = BarChart()
        chart.add_data(Reference(book.active, min_col=2, min_row=1, max_row=2))
        book.create_chartsheet("Chart", 0).add_chart(chart)

    with zipfile.ZipFile(io.BytesIO(xlsx([["name", "stamina"], ["a", 77]], with_chart))) as archive:
        members = {name: archive.read(name).replace(b"<v>77</v>", b"<f>2+2</f><v>4</v>") for name in archive.namelist()}
    gives(zipped(members), "a", stamina=4)
    assert warnings(zipped(members)) == ""


def test_a_pasted_name_keeps_its_quotation_marks_beside_a_note_of_two_lines():
    found = characters('name\tgm notes\n"Big" Jim\t"Hi," he said\nIlse\t"One\n""Two"" and\tthree"\n')
    assert {name: one["gm_notes"] for name, one in found.items()} == {
        '"Big" Jim': '"Hi," he said',
        "Ilse": 'One\n"Two" and\tthree',
    }


PARTY = "Name,HP,AC\nOdile,10,12\n{}\nBram,20,14\n{}"


@pytest.mark.parametrize(
    ("between", "after"),
    [
        ("Subtotal,10,", "Subtotal,20,\nGrand total,30,"),
        ("", "Total,30,\nAverage,15,13"),
        ("", "Total,30,\n,,as of May"),
        ("", "Party total:,30,"),
        ("", "TOTAL (2),30,"),
        ("Monster,HP,AC", ""),
        ("Name,HP", ""),
        (":--,:-:,-", ""),
    ],
)
def test_totals_rules_and_headers_are_skipped_aloud_wherever_they_stand(between, after):
    text = PARTY.format(between, after)
    assert characters(text, "fifth-edition") == characters(PARTY.format("", ""), "fifth-edition")
    assert "Skipped as a repeated header, a rule or a total" in warnings(text, "fifth-edition")


def test_a_character_may_be_named_like_a_total_or_a_header():
    text = "name,system,tags\nSum,,\nTotal,mage,\nTotal Eclipse,,\nMonster,mage,name\nHero,,"
    assert list(characters(text)) == ["Sum", "Total", "Total Eclipse", "Monster", "Hero"]


@pytest.mark.parametrize("header", ["Name,AC,HP", "Monster,Init,Hit points"])
def test_a_second_table_is_not_read_by_the_columns_of_the_first(header):
    assert refusal(PARTY.format(header, ""), system="hit-points").startswith("Row 3: It begins a second table")


@pytest.mark.parametrize("padding", ["", ",,"])
def test_a_heading_or_a_footnote_among_the_characters_is_pointed_out(padding):
    text = PARTY.format(f"Allies{padding}", f"Wren,8,11\nUpdated in May{padding}")
    for data in (text, xlsx(csv.reader(io.StringIO(text)))):
        assert "only a name is a character: row 3 and row 6." in warnings(data)
    assert warnings("name,stamina,willpower\nOdile,,\nBram,,") == ""


@pytest.mark.parametrize("cell", ["fire, acid and ice", "fire, acid, and ice", "fire & acid&ice", "fire + acid or ice"])
def test_types_joined_by_a_word_are_several(cell):
    text = f"name\tresistances\nWren\t{cell}"
    gives(text, "Wren", "kleptonomicon", resistances=["fire", "acid", "ice"])
    assert "was read as several types" in warnings(text, "kleptonomicon")


def test_a_type_may_hold_such_a_word():
    gives("name\tresistances\nWren\tsand, ore", "Wren", "kleptonomicon", resistances=["sand", "ore"])


@pytest.mark.parametrize(("yes", "no"), [("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("VERDADERO", "FALSO")])
def test_checkboxes_saved_in_another_language(yes, no):
    assert [one["npc"] for one in characters(f"name;npc\nOdile;{yes}\nBram;{no}").values()] == [True, False]


def test_blood_with_its_maximum_in_one_cell():
    gives("name,blood\nZoë,7/12", "Zoë", "masquerade", blood=7, max_blood=12)
