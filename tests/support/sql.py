"""A look at, or a poke into, a test site's database."""

import time

from sqlalchemy import text


def run_sql(app, statement, **values):
    with app.extensions["burrow"].database.engine.begin() as connection:
        result = connection.execute(text(statement), values)
        return result.all() if result.returns_rows else None


def count_rows(app, table):
    return run_sql(app, f"SELECT count(*) FROM {table}")[0][0]


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def until_marked(app, but=0):
    until(lambda: run_sql(app, "SELECT count(due_at) FROM marks") == [(but,)])
