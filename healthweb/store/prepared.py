"""The statements that every command runs, compiled once. SQLAlchemy's own cache costs more than running them does."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Dialect, Insert, Update


def run(connection: Connection, statement: Insert | Update, rows: Sequence[Mapping[str, Any]]) -> int:
    """Returns how many rows it wrote. All have the same keys, and values that the driver takes as they are."""
    sql, order = _compiled(statement, tuple(rows[0]), connection.dialect)
    parameters: Any = [tuple(map(row.__getitem__, order)) for row in rows] if order else list(rows)
    return connection.exec_driver_sql(sql, parameters).rowcount


@lru_cache(maxsize=256)
def _compiled(statement: Insert | Update, columns: tuple[str, ...], dialect: Dialect) -> tuple[str, list[str] | None]:
    """The SQL, and the order of its parameters if the driver takes them by position."""
    compiled = statement.compile(dialect=dialect, column_keys=list(columns))
    return str(compiled), compiled.positiontup
