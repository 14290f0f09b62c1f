"""A look at, or a poke into, a test site's database."""

from sqlalchemy import text


def run_sql(app, statement, **values):
    with app.extensions["burrow"].database.engine.begin() as connection:
        result = connection.execute(text(statement), values)
        return result.all() if result.returns_rows else None


def count_rows(app, table):
    return run_sql(app, f"SELECT count(*) FROM {table}")[0][0]
