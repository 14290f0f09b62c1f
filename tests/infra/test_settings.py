"""Settings: checked at start, and all in the manual."""

import re
from dataclasses import fields

import pytest

from tests.support.player import Player
from tests.support.server import ROOT
from webapp.infra.settings import Settings, SetupError, read_settings


def test_the_manual_lists_exactly_the_settings_that_exist():
    documented = re.findall(
        r"^\| `(BURROW_\w+)`", (ROOT / "docs/hosting.md").read_text("utf-8"), re.M
    )
    names = [setting.name for setting in fields(Settings) if setting.metadata]
    assert set(documented) == {f"BURROW_{name.upper()}" for name in names}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("BURROW_PROXIES", "yes"),
        ("BURROW_MAX_SEATS", "0"),
        ("BURROW_PUBLIC_URL", "school.example"),
        ("BURROW_DATABASE_URL", "mysql://burrow:sesame@localhost/burrow"),
    ],
)
def test_a_bad_setting_says_how_to_mend_it(name, text):
    with pytest.raises(SetupError, match=f"Set {name} to a") as refusal:
        read_settings({name: text})
    assert "sesame" not in str(refusal.value)


def test_a_public_url_starts_every_link(make_app):
    player = Player(make_app(public_url="https://school.example/burrow/"))
    assert player.start("escape")["link"].startswith("https://school.example/burrow/b/")
