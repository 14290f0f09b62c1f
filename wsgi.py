"""The entry point for any WSGI server: `gunicorn --threads 512 wsgi:app`."""

from webapp import create_app
from webapp.web.app import warm_up

app = warm_up(create_app())
