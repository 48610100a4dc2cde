"""Opens the database for a server, which has it to itself until it stops."""

import contextlib
import errno
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Engine

from healthweb.settings import Settings, StartError
from healthweb.store import backups
from healthweb.store.database import close_database, open_database, sqlite_file
from healthweb.store.sqlite import sole_use


@contextlib.contextmanager
def held_database(settings: Settings) -> Iterator[Engine]:
    _check_data_folder(settings.data)
    with contextlib.ExitStack() as held:
        if file := sqlite_file(settings):
            held.enter_context(
                sole_use(file, f"Another Healthweb is already using {file}: stop it, or choose another --data.")
            )
            backups.clear_unfinished(file)
        engine = open_database(settings)
        held.callback(close_database, engine)
        yield engine


def _check_data_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else os.strerror(error.errno or errno.EIO).lower()
        raise StartError(f"Cannot write to the data folder {folder} ({reason}): choose another with --data.") from error
