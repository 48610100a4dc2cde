"""Rebuilds a damaged SQLite file: sound campaigns as they are, and each damaged one from its latest sound backup."""

import contextlib
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL
from sqlmodel import SQLModel

from healthweb.settings import StartError
from healthweb.store import backups, sqlite, survey
from healthweb.store.connections import writable
from healthweb.store.failures import is_damage


@dataclass(frozen=True)
class Mended:
    restored: dict[str, Path]
    """The backup that each campaign came from."""
    still_damaged: list[str]
    left_out: list[str]
    kept: Path | None
    """The file as it was."""


def mend(database: Path) -> Mended | None:
    """No server may be using the file. Returns None if nothing is damaged."""
    _bring_up_to_date(database)
    found = survey.of_copy(database)
    if found.sound:
        return None
    if found.codes is None:
        raise StartError(f"The list of campaigns is itself damaged. {backups.way_back(database)}")
    with tempfile.TemporaryDirectory(prefix="mending-", dir=database.parent) as folder:
        rebuilt = Path(folder, "rebuilt.sqlite")
        _bring_up_to_date(rebuilt)
        to_restore = [
            code for code in found.codes if code in found.damaged or not _copy_campaign(code, database, rebuilt)
        ]
        restored: dict[str, Path] = {}
        for backup, copy, sound_codes in _usable_backups(database, Path(folder)):
            for code in to_restore:
                if code not in restored and code in sound_codes and _copy_campaign(code, copy, rebuilt):
                    restored[code] = backup
            if len(restored) == len(to_restore):
                break
        unmended = [code for code in to_restore if code not in restored]
        still_damaged = [code for code in unmended if _copy_campaign(code, database, rebuilt)]
        left_out = [code for code in unmended if code not in still_damaged]
        return Mended(restored, still_damaged, left_out, backups.put_back(rebuilt, database))


def _bring_up_to_date(file: Path) -> None:
    sqlite.open_file(URL.create("sqlite", database=str(file)), file).dispose()


def _usable_backups(database: Path, folder: Path) -> Iterator[tuple[Path, Path, set[str]]]:
    """Newest first: each backup, a copy of it in today's format, and the campaigns that are sound in it."""
    for backup in reversed(backups.listed(database)):
        with tempfile.TemporaryDirectory(dir=folder) as own_folder:
            copy = shutil.copyfile(backup, Path(own_folder, backup.name))
            try:
                _bring_up_to_date(copy)
            except StartError:
                continue
            found = survey.of_copy(copy)
            yield backup, copy, set(found.codes or ()) - found.damaged.keys()


def _copy_campaign(code: str, source: Path, target: Path) -> bool:
    """Copy all of a campaign's rows, or none if some cannot be read."""
    with contextlib.closing(writable(target)) as connection:
        connection.execute("ATTACH ? AS source", [str(source)])
        try:
            with connection:
                for table in SQLModel.metadata.sorted_tables:
                    columns = ", ".join(f'"{column.name}"' for column in table.columns)
                    owner = "campaign" if "campaign" in table.columns else "code"
                    rows = f'SELECT {columns} FROM source."{table.name}" WHERE {owner} = ?'
                    connection.execute(f'INSERT INTO main."{table.name}" ({columns}) {rows}', [code])
        except sqlite3.Error as error:
            if is_damage(error) or isinstance(error, sqlite3.IntegrityError):
                return False
            raise
    return True
