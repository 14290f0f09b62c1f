"""The entry point for any WSGI server: `gunicorn --threads 16 wsgi:app`."""

from webapp import create_app

app = create_app()
