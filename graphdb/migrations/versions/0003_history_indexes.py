"""Indexes by which an undo and a question about loans find their movements."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_index("movements_by_entry", "movements", ["entry"])
    op.create_index("movements_by_kind", "movements", ["kind", "at"])
