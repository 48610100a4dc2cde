"""Which migration a database is at, and bringing it up to this version's."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from healthweb.settings import StartError

MIGRATIONS = Path(__file__).with_name("migrations")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def check_known(revision: str | None) -> bool:
    """Refuses a migration from a newer version. Returns whether it is this version's latest."""
    known = [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
    if revision and revision not in known:
        raise StartError("This database was written by a newer Healthweb, and is left untouched. Upgrade to open it.")
    return revision == known[0]


def upgrade(connection: Connection) -> None:
    """Inside the caller's transaction."""
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
