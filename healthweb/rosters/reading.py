"""Tells a roster's format from its bytes, never from its name."""

import re

from healthweb.data_games.catalogue import Catalogue
from healthweb.engine.errors import Invalid
from healthweb.rosters import delimited, foundry, grapevine, improved_initiative, json_files, workbook
from healthweb.rosters.headers import Headers
from healthweb.rosters.roster import Roster
from healthweb.rosters.table import read_table
from healthweb.rosters.text import decode

_JSON = re.compile(r'\s*(\{\s*["}\']|\[\s*[\[{\]"])')
_XML = re.compile(r"\s*<[?!A-Za-z]")
_FENCED = re.compile(r"\A\s*```(?:json|xml)\s*\n|\n```\s*\Z")


def read_roster(data: bytes, default_system: str, roster: Roster, games: Catalogue) -> None:
    """It fills `roster` as it goes, so that after a refusal `reading` still says how the file was taken."""
    headers = Headers(games)
    if data.startswith(grapevine.BINARY):
        raise grapevine.refuse_binary()
    if data.startswith(workbook.SIGNATURES):
        read_table(workbook.read_rows(data, headers, roster), headers, default_system, roster)
    else:
        _read_text(decode(data, roster), headers, default_system, roster)
    if not (roster.recruits or roster.foes or roster.fights):
        raise Invalid(" ".join(["This roster has a header, but no characters under it.", *roster.warnings.texts()]))
    if roster.choices.columns and "columns" not in roster.reading:
        roster.warn("This file is not a table, so the choice of columns was not used.")
    if roster.choices.sheet is not None and "sheet" not in roster.reading:
        roster.warn("This file is not a workbook, so the choice of a sheet was not used.")


def _read_text(text: str, headers: Headers, default_system: str, roster: Roster) -> None:
    if not text.strip():
        raise Invalid("This file is empty.")
    bare = _FENCED.sub("", text) if text.lstrip().startswith("```") else text
    if _JSON.match(bare):
        documents = json_files.documents(bare)
        if len(documents) == 1 and improved_initiative.is_export(documents[0]):
            improved_initiative.read_export(documents[0], roster)
        else:
            foundry.read_actors(documents, roster)
    elif _XML.match(bare):
        grapevine.read_characters(bare, roster)
    else:
        read_table(delimited.read_rows(text, headers, roster.choices), headers, default_system, roster)
