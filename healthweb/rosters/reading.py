"""Tells a roster's format from its bytes, never from its name."""

import re

from healthweb.data_games.catalogue import Catalogue
from healthweb.engine.errors import Invalid
from healthweb.rosters import delimited, foundry, grapevine, workbook
from healthweb.rosters.headers import Headers
from healthweb.rosters.roster import Roster
from healthweb.rosters.table import read_table
from healthweb.rosters.text import decode

_JSON = re.compile(r'\s*(\{\s*["}\']|\[\s*[\[{\]"])')
_XML = re.compile(r"\s*<[?!A-Za-z]")
_FENCED = re.compile(r"\A\s*```(?:json|xml)\s*\n|\n```\s*\Z")


def read_roster(data: bytes, default_system: str, for_library: bool = False, games: Catalogue | None = None) -> Roster:
    """`games` are the campaign's. Without them, only those that are shipped are known."""
    roster, headers = Roster(for_library=for_library), Headers(Catalogue() if games is None else games)
    if data.startswith(grapevine.BINARY):
        raise grapevine.refuse_binary()
    if data.startswith(workbook.SIGNATURES):
        read_table(workbook.read_rows(data, headers, roster), headers, default_system, roster)
    else:
        _read_text(decode(data, roster), headers, default_system, roster)
    if not roster.recruits:
        raise Invalid("This roster has a header, but no characters under it.")
    return roster


def _read_text(text: str, headers: Headers, default_system: str, roster: Roster) -> None:
    if not text.strip():
        raise Invalid("This file is empty.")
    bare = _FENCED.sub("", text) if text.lstrip().startswith("```") else text
    if _JSON.match(bare):
        foundry.read_actors(bare, roster)
    elif _XML.match(bare):
        grapevine.read_characters(bare, roster)
    else:
        read_table(delimited.read_rows(text, headers), headers, default_system, roster)
