"""The SQL tables. A change here needs a migration in migrations/versions."""

from sqlalchemy import JSON, Column, Float, ForeignKey, Index, Integer, LargeBinary, MetaData, String, Table, Text

metadata = MetaData()


def _required(name: str, kind: type[Text] | type[Integer] | type[JSON] | type[LargeBinary] = Text) -> Column[object]:
    return Column(name, kind, nullable=False)


# The current state. Amounts, here and below, are decimal text, since SQLite has no exact numbers.
nodes = Table(
    "nodes",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("kind"),
    _required("name"),
    _required("data", JSON),
)

# Every change, with each node before and after. Entries are numbered without gaps by the writer, so two writers
# that began from the same state cannot both commit, and the later one runs its turn again.
journal = Table(
    "journal",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("at"),
    _required("author"),
    _required("kind"),
    _required("program"),
    _required("stamp"),
    _required("changes", JSON),
    _required("counters", JSON),
    Column("undone_by", Integer),
    Index("journal_by_author", "author", "id"),
)

# The history of stock. Names are as they were at the time, since goods and places can be deleted.
movements = Table(
    "movements",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("entry", Integer, ForeignKey("journal.id"), nullable=False),
    *map(_required, ("kind", "at", "author", "goods", "place", "amount", "unit")),
    _required("goods_id", Integer),
    _required("place_id", Integer),
    _required("batches", JSON),
    *(Column(name, Text) for name in ("target", "price", "worth", "party", "reason")),
    *(Column(name, Integer) for name in ("target_id", "party_id", "cancels")),
    Index("movements_by_goods", "goods_id", "at"),
    Index("movements_by_time", "at"),
    Index("movements_by_cancelled", "cancels"),
    Index("movements_by_entry", "entry"),
    Index("movements_by_kind", "kind", "at"),
)

# Every turn, whether or not it changed anything.
log = Table(
    "log",
    metadata,
    Column("id", Integer, primary_key=True),
    *map(_required, ("at", "author", "language", "text", "previous", "status")),
    Column("program", Text),
    Column("confidence", Float),
    Column("model", Text),
    Column("entry", Integer),
    # A line reacts to the earlier one whose key is in `about`, so that no turn has to rewrite another's line.
    *(Column(name, Text) for name in ("key", "about", "reaction", "meaning", "verdict")),
    Column("setting", JSON),
)

# The phrases that users have taught.
lessons = Table(
    "lessons",
    metadata,
    Column("id", Integer, primary_key=True),
    *map(_required, ("at", "author", "language", "text", "meaning")),
    _required("setting", JSON),
)

# The team's own parsers. The latest of each kind is in use.
models = Table(
    "models",
    metadata,
    Column("id", Integer, primary_key=True),
    *map(_required, ("at", "author", "parser")),
    *(_required(name, LargeBinary) for name in ("description", "encoder", "step")),
)

# One row, made anew whenever lessons or models change, so that a turn need not read them to know.
learnt = Table("learnt", metadata, Column("stamp", Text, primary_key=True))

# Alembic's own table, declared apart so that it can be read without importing Alembic.
version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
