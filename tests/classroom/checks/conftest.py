from random import Random
from types import SimpleNamespace

import pytest

from webapp.classroom.checks import service


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    dice = Random(1)
    seeded = SimpleNamespace(
        token_bytes=dice.randbytes, token_hex=lambda size: dice.randbytes(size).hex()
    )
    monkeypatch.setattr(service, "secrets", seeded)
