"""Alembic runs this. `Database.migrate` supplies a connection that already holds the lock, in one transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
