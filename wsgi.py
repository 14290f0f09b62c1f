"""The entry point for any WSGI server: `gunicorn --threads 512 wsgi:app`."""

import logging

from webapp import create_app
from webapp.infra.data_place import data_place
from webapp.infra.settings import PLATFORM_VARIABLE, read_settings, sqlite_warning
from webapp.web.app import warm_up

settings = read_settings()
if warning := sqlite_warning(settings):
    logging.getLogger(__name__).warning(warning)
app = warm_up(create_app(settings))
if settings.database_variable == PLATFORM_VARIABLE:
    logging.getLogger(__name__).warning(data_place(settings))
