import pytest

from tests.rosters.files import characters, refusal, warnings

WESTERN = (
    "Begoña Peña", "Inês", "Hélène", "Anaïs", "François Lefèvre", "Þórr", "Æthelred", "Niccolò", "Søren Kierkegård",
    "João Conceição", "Jürgen Groß", "Cœur de Lion", "O’Brien", "René", "“Chloé…”",
)  # fmt: skip
POLISH = ("Łukasz Żółć", "Małgorzata Wiśniewska", "Paweł Dąbrowski", "Michał Woźniak", "Elżbieta Zając")


def roster(*names):
    return "\n".join(["stamina,name", *(f"3,{name}" for name in names)])


@pytest.mark.parametrize("names", [*zip(WESTERN), WESTERN], ids=lambda names: f"{len(names)} from {names[0]}")
def test_western_names_are_read_as_windows_1252(names):
    data = roster(*names).encode("cp1252")
    assert tuple(characters(data)) == names
    assert "was read as Windows-1252" in warnings(data)


@pytest.mark.parametrize("names", [*zip(POLISH), POLISH], ids=lambda names: f"{len(names)} from {names[0]}")
def test_polish_names_are_read_right_and_called_a_guess(names):
    data = roster(*names).encode("cp1250")
    assert tuple(characters(data)) == names
    assert "cp1250, which is a guess" in warnings(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("names", [("Ann",), (*POLISH, *WESTERN, "李明")], ids=["plain", "accents"])
def test_unicode_needs_no_warning(encoding, names):
    data = roster(*names).encode(encoding)
    assert (tuple(characters(data)), warnings(data)) == (names, "")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late_in_a_long_file(encoding):
    text = "name,notes\n" + "".join(f"c{number},{'word ' * 100}\n" for number in range(600)) + "Zoë,\n"
    assert "Zoë" in characters(text.encode(encoding))


def test_unicode_that_was_cut_short_is_refused():
    assert "damaged" in refusal(roster("Ann").encode("utf-16")[:-1])


@pytest.mark.parametrize(("name", "encoding"), [("Ольга", "cp1251"), ("Μαρία", "cp1253")])
def test_one_name_in_another_alphabet_is_not_taken_for_western(name, encoding):
    text = f"name,system,npc,stamina,willpower\nTobias Quill,mage,no,3,5\n{name},mage,no,3,5\nWren,mage,no,3,5\n"
    assert name in characters(text.encode(encoding))
