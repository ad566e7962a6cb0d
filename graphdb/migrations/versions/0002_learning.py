"""Signals in the log, lessons, and the team's own models."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("key", "about", "reaction", "meaning", "verdict"):
        op.add_column("log", sa.Column(name, sa.Text))
    op.add_column("log", sa.Column("setting", sa.JSON))
    op.create_table(
        "lessons",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("at", "author", "language", "text", "meaning")),
        sa.Column("setting", sa.JSON, nullable=False),
    )
    op.create_table(
        "models",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("at", "author", "parser")),
        *(sa.Column(name, sa.LargeBinary, nullable=False) for name in ("description", "encoder", "step")),
    )
    op.create_table("learnt", sa.Column("stamp", sa.Text, primary_key=True))
