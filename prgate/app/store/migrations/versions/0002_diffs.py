"""The diff that the review page shows for each pull request."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Release 0.1.0 reads this table, and so knows that the schema is newer than its own.
    op.execute("INSERT INTO migrations VALUES (2)")
    op.create_table(
        "diffs",
        sa.Column("repository_id", sa.BigInteger, sa.ForeignKey("repositories.id"), primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("head", sa.Text, nullable=False),
        sa.Column("diff", sa.Text, nullable=False),
    )
