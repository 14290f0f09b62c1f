"""A link to a route that was renamed would fail only when its page is drawn."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
ENDPOINT = re.compile(
    r"""(?:\b(?:url_for|public_url)\(|\bhost_url\(\s*[\w.]+,|\bto=)\s*["']([\w.]+)["']"""
)
BLUEPRINT = re.compile(r'Blueprint\("(\w+)"')


def test_every_endpoint_that_the_source_names_exists(app):
    named = set()
    for path in [*ROOT.glob("templates/**/*.html"), *ROOT.glob("webapp/web/**/*.py")]:
        source = path.read_text("utf-8")
        for endpoint in ENDPOINT.findall(source):
            own = BLUEPRINT.search(source)[1] if endpoint.startswith(".") else ""
            named.add(own + endpoint)
    assert len(named) > 50
    assert named - app.view_functions.keys() == set()
