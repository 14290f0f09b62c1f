"""A look at, or a poke into, a test site's database."""

from sqlalchemy import text

from tests.support.server import wait_until


def run_sql(app, statement, **values):
    with app.extensions["burrow"].database.engine.begin() as connection:
        result = connection.execute(text(statement), values)
        return result.all() if result.returns_rows else None


def count_rows(app, table):
    return run_sql(app, f"SELECT count(*) FROM {table}")[0][0]


def until_marked(app, but=0):
    wait_until(
        lambda: run_sql(app, "SELECT count(due_at) + count(waiting_since) FROM marks") == [(but,)]
    )
