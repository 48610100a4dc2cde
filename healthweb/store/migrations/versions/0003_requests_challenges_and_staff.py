"""Campaigns keep what waits for an answer, and a key may have its holder's name."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for column in ("pending", "hands", "opponents"):
        op.add_column("campaigns", sa.Column(column, sa.Text, nullable=False, server_default="{}"))
    op.add_column("keys", sa.Column("name", sa.String))
