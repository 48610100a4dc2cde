"""Roster files made to order, and what they give."""

import io
import json
import zipfile
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

import openpyxl
import pytest

from healthweb.campaign.access import GM
from healthweb.campaign.dispatch import work
from healthweb.campaign.state import Campaign, Settings
from healthweb.engine.errors import Refusal
from healthweb.rosters.choices import Choices, parse_columns
from healthweb.rosters.enlisting import take_in
from healthweb.rosters.reading import read_roster
from healthweb.rosters.roster import Roster

FIXTURES = Path(__file__).with_name("fixtures")
OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def imported(data, system="mage", into=None, for_library=False, **choices):
    """The campaign afterwards, and the warnings. `columns` is as the API takes it."""
    campaign = into or Campaign(Settings(name="Test", system=system))
    columns = parse_columns(json.dumps(choices.pop("columns", {})))
    roster = Roster(for_library, Choices(columns, **choices))
    read_roster(data.encode() if isinstance(data, str) else data, system, roster, campaign.settings.catalogue)
    step = work(campaign, GM, "import", lambda draft: take_in(draft, roster), Random(len(campaign.characters)))
    return step.campaign, step.result["warnings"]


def described(campaign):
    own = {"system", "npc", "visibility", "notes", "gm_notes", "alias", "tags", "initiative", "attacks"}
    return {
        character.name: character.model_dump(include=own)
        | {"side": character.side, "off_stage": character.off_stage}
        | character.sheet.written()
        for character in campaign.present
    }


def characters(data, system="mage", **choices):
    return described(imported(data, system, **choices)[0])


def gives(data, name, /, system="mage", **wanted):
    found = characters(data, system)[name]
    assert {field: found[field] for field in wanted} == wanted


def warnings(data, system="mage", **choices):
    return " ".join(imported(data, system, **choices)[1])


def refusal(data, error="invalid", system="mage", **choices):
    with pytest.raises(Refusal) as caught:
        imported(data, system, **choices)
    assert caught.value.error == error, caught.value.message
    return caught.value.message


def xlsx(rows, prepare=None):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    if prepare:
        prepare(workbook)
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def ods(rows):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        if value.startswith(("#", "Err:")):
            kind = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
            return f"<table:table-cell {kind}><text:p>{value}</text:p></table:table-cell>"
        return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    # As LibreOffice pads a formatted sheet.
    body += '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    spaces = " ".join(f'xmlns:{name}="{OPEN_DOCUMENT}:{name}:1.0"' for name in ("office", "table", "text", "calcext"))
    sheet = f'<office:spreadsheet><table:table table:name="Cast">{body}</table:table></office:spreadsheet>'
    content = f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{OPEN_DOCUMENT}:manifest:1.0"/>',
            "content.xml": content,
        }
    )
