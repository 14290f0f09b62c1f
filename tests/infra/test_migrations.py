"""The schema, and data from other versions."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tests.support.player import Player
from tests.support.released import VERSIONS, check_site, load_site
from tests.support.sql import run_sql
from webapp.infra.settings import SetupError
from webapp.infra.tables import metadata


@pytest.mark.both_databases
def test_the_migrations_make_the_schema(app):
    with app.extensions["burrow"].database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.both_databases
def test_data_from_a_newer_version_is_refused_untouched(make_app):
    def everything():
        names = [*metadata.tables, "alembic_version"]
        return [run_sql(app, f"SELECT * FROM {name}") for name in names]

    app = make_app()
    Player(app).start()
    run_sql(app, "UPDATE alembic_version SET version_num = '9999'")
    before = everything()
    with pytest.raises(SetupError, match="newer version"):
        make_app()
    assert everything() == before


def test_todays_schema_has_a_dump_for_later_versions_to_open(app):
    assert run_sql(app, "SELECT * FROM alembic_version") == [(VERSIONS[-1],)]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_site_from_each_release_opens_whole(make_app, tmp_path, monkeypatch, version):
    load_site(version, tmp_path / "data")
    check_site(version, make_app, monkeypatch)
