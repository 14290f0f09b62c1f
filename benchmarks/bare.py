"""The peer for the HTTP benchmarks: a Flask app with one empty route."""

from flask import Flask

EMPTY_ROUTE = "/empty"

app = Flask("bare")
app.add_url_rule(EMPTY_ROUTE, "empty", lambda: "", methods=["GET", "POST"])
