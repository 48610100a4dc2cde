"""What someone at the server's own terminal can do. Being there is their key."""

import asyncio
import contextlib
import gzip
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import click
from sqlalchemy import Engine

from healthweb import network
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Damaged, Refusal
from healthweb.engine.words import count
from healthweb.service import archives, gm_keys
from healthweb.service.campaign_service import CampaignService
from healthweb.service.keys import Caller
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.settings import Settings, StartError
from healthweb.store import backups, database, mending, reading, schema, sqlite, survey
from healthweb.store.live_file import MAGIC

T = TypeVar("T")


def _require_database(file: Path) -> None:
    if not (file.exists() and file.stat().st_size):
        sqlite.refuse_if_backed_up(file)
        raise StartError(f"There are no campaigns in {file.parent}. Give the server's own --data before the command.")


@contextlib.contextmanager
def _opened(settings: Settings, *, create: bool = False) -> Iterator[Engine]:
    file = database.sqlite_file(settings)
    if file and not create:
        _require_database(file)
    engine = database.open_database(settings)
    try:
        yield engine
    except Damaged as damage:
        raise StartError(f"{damage.finding} {backups.way_to_mend(file) if file else ''}".strip()) from None
    except Refusal as refusal:
        raise StartError(refusal.message) from None
    finally:
        database.release_database(engine)


def _at(settings: Settings, code: str, work: Callable[[UnitOfWork], T]) -> T:
    with _opened(settings) as engine:
        return asyncio.run(CampaignService(engine).run(Caller(code), work))


def _print_link(settings: Settings, code: str, key: str) -> None:
    for origin in dict.fromkeys([network.local_origin(settings), *network.origins(settings)]):
        click.echo(f"{origin}/gm/{code}#key={key}")


def _file(settings: Settings) -> Path:
    if (file := database.sqlite_file(settings)) is None:
        raise StartError("Backups are of the SQLite file. For PostgreSQL, use pg_dump and pg_restore.")
    return file


@click.command("list")
@click.pass_obj
def list_campaigns(settings: Settings) -> None:
    """List the campaigns and their codes."""
    with _opened(settings) as engine:
        with database.transaction(engine) as connection:
            found = reading.summaries(connection)
        file = database.sqlite_file(settings)
        damaged = survey.of_database(engine, whole_logs=False).damaged if file else {}
    for code, name, entries in found:
        click.echo(f"{code}  {isolated(name)}  ({count(entries, 'entry', 'entries')})")
    if file and damaged:
        click.echo("\n".join(["", *(damage.finding for damage in damaged.values()), backups.way_to_mend(file)]))
    if not found:
        click.echo("There are no campaigns yet.")


@click.command()
@click.argument("code")
@click.pass_obj
def link(settings: Settings, code: str) -> None:
    """Make a new game master's link for a campaign. The old one stops working."""
    _print_link(settings, *_at(settings, code, lambda unit: (unit.saved.code, gm_keys.replace(unit))))


@click.command()
@click.argument("code")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def export(settings: Settings, code: str, file: Path) -> None:
    """Write a whole campaign to a new file, compressed if its name ends in .gz."""
    packed = _at(settings, code, lambda unit: archives.snapshot(unit)())
    try:
        with file.open("xb") as out:
            out.write(packed if file.suffix == ".gz" else gzip.decompress(packed))
    except OSError as error:
        raise StartError(f"Cannot write {file}: {error.strerror}.") from None
    click.echo(f"Exported to {file}.")


@click.command("backups")
@click.pass_obj
def list_backups(settings: Settings) -> None:
    """List the backups, oldest first. Their names are times in UTC."""
    click.echo("\n".join(map(str, backups.listed(_file(settings)))) or "There are no backups yet.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_obj
def restore(settings: Settings, file: Path) -> None:
    """Restore an export of any size, as a new campaign; or a backup, in place of all the campaigns."""
    try:
        with file.open("rb") as reading_it:
            is_backup = reading_it.read(len(MAGIC)) == MAGIC
        if is_backup:
            _restore_backup(settings, file)
            return
        with _opened(settings, create=True) as engine, file.open("rb") as export_file:
            made = archives.restored(engine, export_file, time.time(), limited=False)
    except (OSError, sqlite3.Error) as error:
        raise StartError(f"Cannot restore {file}: {error}.") from None
    _print_link(settings, made["code"], made["gm_key"])


def _restore_backup(settings: Settings, backup: Path) -> None:
    file = _file(settings)
    schema.check_known(backups.revision_of(backup))
    with sqlite.sole_use(file, "Stop the server first: a backup replaces every campaign."):
        kept = backups.put_back(backup, file)
    click.echo("Restored." + (f" What it replaced is kept as {kept}" if kept else ""))


@click.command()
@click.pass_obj
def mend(settings: Settings) -> None:
    """Bring each damaged campaign back from its latest sound backup. The others stay as they are."""
    file = _file(settings)
    _require_database(file)
    try:
        with sqlite.sole_use(file, "Stop the server first: mending rewrites the database."):
            mended = mending.mend(file)
    except (OSError, sqlite3.Error) as error:
        raise StartError(f"Cannot mend {file}: {error}.") from None
    if mended is None:
        click.echo("Nothing is damaged.")
        return
    for code, backup in mended.restored.items():
        click.echo(f"{code} is back as it was in {backup.name}, with the links and seats that it had then.")
    for code in mended.still_damaged:
        click.echo(f"{code} is still damaged: no backup has a sound copy. If you have an export of it, restore that.")
    for code in mended.left_out:
        click.echo(f"{code} was left out: no backup has a sound copy. If you have an export of it, restore that.")
    click.echo(f"The database is rebuilt, and no other campaign has changed. The damaged file is kept as {mended.kept}")


@click.command("begin-afresh")
@click.pass_obj
def begin_afresh(settings: Settings) -> None:
    """Give up a database that is missing or ruined. Its backups are set aside, and not deleted."""
    file = _file(settings)
    try:
        with sqlite.sole_use(file, "Stop the server first."):
            kept = sqlite.begin_afresh(file)
    except OSError as error:
        raise StartError(f"Cannot set the old files aside: {error}.") from None
    click.echo("The server will start with no campaigns." + (f" The old files are kept in {kept}" if kept else ""))


COMMANDS = (list_campaigns, link, export, list_backups, restore, mend, begin_afresh)
