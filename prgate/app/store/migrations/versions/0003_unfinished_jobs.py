"""Counts the jobs whose process died, so that one pull request cannot kill the App for ever."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("checks", sa.Column("unfinished_jobs", sa.Integer, nullable=False, server_default=sa.text("0")))
