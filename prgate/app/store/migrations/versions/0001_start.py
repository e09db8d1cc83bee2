"""The first schema. Times are seconds since 1970. Repositories are known by GitHub's id, which survives a new name."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_APPEND_ONLY = {
    "sqlite": (
        """CREATE TRIGGER record_keeps_its_words BEFORE UPDATE ON record
        BEGIN SELECT RAISE(ABORT, 'the record is append-only'); END""",
        """CREATE TRIGGER record_keeps_its_rows BEFORE DELETE ON record
        BEGIN SELECT RAISE(ABORT, 'the record is append-only'); END""",
    ),
    "postgresql": (
        """CREATE FUNCTION refuse_to_change_the_record() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RAISE EXCEPTION ''the record is append-only''; END'""",
        """CREATE TRIGGER record_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON record
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_the_record()""",
    ),
}


def upgrade() -> None:
    # Release 0.1.0 made this same schema without Alembic, and kept its version in a table of its own.
    if sa.inspect(op.get_bind()).has_table("migrations"):
        return
    op.create_table("migrations", sa.Column("version", sa.Integer, primary_key=True, autoincrement=False))
    op.execute("INSERT INTO migrations VALUES (1)")
    _create_deliveries()
    _create_repositories()
    _create_checks()
    _create_record()
    _create_pulls()
    op.create_table(
        "workers", sa.Column("id", sa.Text, primary_key=True), sa.Column("seen_at", sa.Double, nullable=False)
    )


def _create_deliveries() -> None:
    op.create_table(
        "deliveries",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("notice", sa.Text, nullable=False),
        sa.Column("received_at", sa.Double, nullable=False),
        sa.Column("is_dispatched", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Index("deliveries_in_order", "is_dispatched", "received_at"),
    )


def _create_repositories() -> None:
    op.create_table(
        "repositories",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("installation", sa.BigInteger, nullable=False),
        sa.Column("is_active", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("merges_seen_until", sa.Text),
    )


def _create_checks() -> None:
    """One row for each check that must be kept current: an open pull request's, and each of its merge groups'."""
    op.create_table(
        "checks",
        sa.Column("repository_id", sa.BigInteger, sa.ForeignKey("repositories.id"), primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("merge_group", sa.Text, primary_key=True),
        sa.Column("queued_on", sa.Text),
        sa.Column("commit_id", sa.Text),
        sa.Column("asked", sa.BigInteger, nullable=False, server_default=sa.text("0")),
        sa.Column("answered", sa.BigInteger, nullable=False, server_default=sa.text("0")),
        sa.Column("unanswered_since", sa.Double),
        sa.Column("basis", sa.Text),
        sa.Column("judged_at", sa.Double),
        sa.Column("awaiting_since", sa.Double),
        sa.Column("problem", sa.Text),
        sa.Column("github_updated_at", sa.Text),
        sa.Column("looked_at", sa.Double, nullable=False, server_default=sa.text("0")),
        sa.Index("checks_by_commit", "repository_id", "commit_id"),
    )


def _create_record() -> None:
    op.create_table(
        "record",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), sa.Identity(always=True), primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("repository_id", sa.BigInteger, sa.ForeignKey("repositories.id"), nullable=False),
        sa.Column("repository", sa.Text, nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("commit_id", sa.Text),
        sa.Column("details", sa.Text, nullable=False),
        sa.Index("record_by_pull", "repository_id", "number", "id"),
        sa.Index("record_by_kind", "repository_id", "kind", "id"),
        sa.Index("record_by_commit", "repository_id", "commit_id"),
        sqlite_autoincrement=True,
    )
    op.execute(
        "CREATE UNIQUE INDEX record_accepts_once ON record (repository_id, number, details) WHERE kind = 'acceptance'"
    )
    op.execute("CREATE UNIQUE INDEX record_merges_once ON record (repository_id, number) WHERE kind = 'merge'")
    for statement in _APPEND_ONLY[op.get_bind().dialect.name]:
        op.execute(statement)


def _create_pulls() -> None:
    """What the review queue and the trends show of each pull request that was ever judged."""
    op.create_table(
        "pulls",
        sa.Column("repository_id", sa.BigInteger, sa.ForeignKey("repositories.id"), primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.Column("is_open", sa.Boolean, nullable=False),
        sa.Column("card", sa.Text, nullable=False),
        sa.Index("pulls_by_age", "repository_id", "opened_at"),
    )
