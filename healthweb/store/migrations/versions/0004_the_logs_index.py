"""The log has an index, and a campaign knows when it was last played."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("played_at", sa.Double))
    op.execute("UPDATE campaigns SET played_at = 0")
    op.create_index(
        "entries_undone",
        "entries",
        ["campaign", "id"],
        sqlite_where=sa.text("undone = 1"),
        postgresql_where=sa.text("undone"),
    )
    op.create_table(
        "segments",
        sa.Column("campaign", sa.String, sa.ForeignKey("campaigns.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("first", sa.Integer, primary_key=True),
        sa.Column("last", sa.Integer, nullable=False),
        *(sa.Column(kind, sa.LargeBinary, nullable=False) for kind in ("taken_back", "harm", "deeds", "lines")),
    )
