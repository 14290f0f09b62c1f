"""A migrated database, made once, for tests to copy: that is quicker than migrating each time."""

import shutil

from webapp.infra.database import Database
from webapp.infra.migrate import migrate
from webapp.infra.settings import SQLITE_FILE, read_settings


def prepare_template(environment):
    """Migrates the database that these settings name, and leaves it closed."""
    database = Database(read_settings(environment))
    migrate(database)
    with database.engine.connect() as connection:
        # So that each copy makes a secret of its own, as every real site does.
        connection.exec_driver_sql("DELETE FROM site WHERE name = 'secret'")
        connection.commit()
    database.close()


def copy_sqlite_unless_present(template_folder, folder):
    if not (folder / SQLITE_FILE).exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.copy(template_folder / SQLITE_FILE, folder)
