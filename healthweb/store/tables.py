"""The tables. A change here needs a migration in `migrations/versions`. Game values are JSON, as text or packed."""

from sqlalchemy import BigInteger, Double, Index, LargeBinary, Text, text
from sqlmodel import Field, SQLModel


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaigns"  # pyright: ignore[reportAssignmentType]

    code: str = Field(primary_key=True)
    revision: int = Field(sa_type=BigInteger)
    keys_revision: int = Field(sa_type=BigInteger)
    clock: int = Field(sa_type=BigInteger)
    anchor: float | None = Field(sa_type=Double)
    """While the clock runs: the real time at which it read `clock`."""
    last_entry: int
    redo: str = Field(sa_type=Text)
    settings: str = Field(sa_type=Text)
    prompts: str = Field(sa_type=Text)
    caught_up: str = Field(sa_type=Text)
    pending: str = Field(sa_type=Text)
    hands: str = Field(sa_type=Text)
    opponents: str = Field(sa_type=Text)
    hidden_since: float | None = Field(sa_type=Double)
    """If set, it is not read: the real time at which its restore began, or 0 once it is deleted."""
    played_at: float | None = Field(sa_type=Double)
    """The real time of the latest command by the game master or their staff."""


class _OfCampaign(SQLModel):
    campaign: str = Field(primary_key=True, foreign_key="campaigns.code", ondelete="CASCADE")


class CharacterRow(_OfCampaign, table=True):
    __tablename__ = "characters"  # pyright: ignore[reportAssignmentType]

    id: str = Field(primary_key=True)
    revision: int = Field(sa_type=BigInteger)
    data: str = Field(sa_type=Text)


class EntryRow(_OfCampaign, table=True):
    __tablename__ = "entries"  # pyright: ignore[reportAssignmentType]
    __table_args__ = (
        Index("entries_by_revision", "campaign", "revision"),
        Index("entries_undone", "campaign", "id", sqlite_where=text("undone = 1"), postgresql_where=text("undone")),
    )

    id: int = Field(primary_key=True)
    revision: int = Field(sa_type=BigInteger)
    author: str
    idle: bool
    undone: bool
    data: bytes = Field(sa_type=LargeBinary)
    change: bytes = Field(sa_type=LargeBinary)


class SubjectRow(_OfCampaign, table=True):
    """Which entries mention which character, for a player's own log."""

    __tablename__ = "subjects"  # pyright: ignore[reportAssignmentType]
    __table_args__ = ({"sqlite_with_rowid": False},)

    character: str = Field(primary_key=True)
    entry: int = Field(primary_key=True)


class SegmentRow(_OfCampaign, table=True):
    """One segment of the log's index, with each kind of row packed. Any that is missing is made again."""

    __tablename__ = "segments"  # pyright: ignore[reportAssignmentType]

    first: int = Field(primary_key=True)
    last: int
    taken_back: bytes = Field(sa_type=LargeBinary)
    harm: bytes = Field(sa_type=LargeBinary)
    deeds: bytes = Field(sa_type=LargeBinary)
    lines: bytes = Field(sa_type=LargeBinary)


class KeyRow(_OfCampaign, table=True):
    __tablename__ = "keys"  # pyright: ignore[reportAssignmentType]

    digest: str = Field(primary_key=True)
    role: str
    character: str | None
    name: str | None


class ReceiptRow(_OfCampaign, table=True):
    """The first answer to a command that carried an id."""

    __tablename__ = "receipts"  # pyright: ignore[reportAssignmentType]
    __table_args__ = ({"sqlite_with_rowid": False},)

    id: str = Field(primary_key=True)
    body: str
    answer: bytes = Field(sa_type=LargeBinary)


class PortraitRow(_OfCampaign, table=True):
    __tablename__ = "portraits"  # pyright: ignore[reportAssignmentType]

    id: str = Field(primary_key=True)
    image: bytes = Field(sa_type=LargeBinary)
