"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _of_campaign(table: str, *columns: sa.Column) -> None:
    campaign = sa.Column("campaign", sa.String, sa.ForeignKey("campaigns.code", ondelete="CASCADE"), primary_key=True)
    op.create_table(table, campaign, *columns)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("keys_revision", sa.BigInteger, nullable=False),
        sa.Column("clock", sa.BigInteger, nullable=False),
        sa.Column("anchor", sa.Double),
        sa.Column("last_entry", sa.Integer, nullable=False),
        sa.Column("redo", sa.Text, nullable=False),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("prompts", sa.Text, nullable=False),
    )
    _of_campaign(
        "characters",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
    )
    _of_campaign(
        "entries",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("idle", sa.Boolean, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("change", sa.Text, nullable=False),
    )
    op.create_index("entries_by_revision", "entries", ["campaign", "revision"])
    _of_campaign(
        "subjects",
        sa.Column("character", sa.String, primary_key=True),
        sa.Column("entry", sa.Integer, primary_key=True),
    )
    _of_campaign(
        "keys",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("character", sa.String),
    )
    _of_campaign(
        "receipts",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
    )
    _of_campaign(
        "portraits",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("image", sa.LargeBinary, nullable=False),
    )
