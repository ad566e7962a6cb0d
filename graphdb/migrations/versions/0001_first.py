"""Nodes, journal, movements and log."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "nodes",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "name")),
        sa.Column("data", sa.JSON, nullable=False),
    )
    op.create_table(
        "journal",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("at", "author", "kind", "program", "stamp")),
        *(sa.Column(name, sa.JSON, nullable=False) for name in ("changes", "counters")),
        sa.Column("undone_by", sa.Integer),
    )
    op.create_index("journal_by_author", "journal", ["author", "id"])
    op.create_table(
        "movements",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("entry", sa.Integer, sa.ForeignKey("journal.id"), nullable=False),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("kind", "at", "author", "goods", "place", "amount", "unit")
        ),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("goods_id", "place_id")),
        sa.Column("batches", sa.JSON, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("target", "price", "worth", "party", "reason")),
        *(sa.Column(name, sa.Integer) for name in ("target_id", "party_id", "cancels")),
    )
    op.create_index("movements_by_goods", "movements", ["goods_id", "at"])
    op.create_index("movements_by_time", "movements", ["at"])
    op.create_index("movements_by_cancelled", "movements", ["cancels"])
    op.create_table(
        "log",
        sa.Column("id", sa.Integer, primary_key=True),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("at", "author", "language", "text", "previous", "status")
        ),
        sa.Column("program", sa.Text),
        sa.Column("confidence", sa.Float),
        sa.Column("model", sa.Text),
        sa.Column("entry", sa.Integer),
    )
