"""A note in the data folder of which site on PostgreSQL it belongs to.

It knows the site by its secret, so a new password or a restored dump is still the same site.
"""

import hashlib
import os
from contextlib import suppress

from webapp.infra.settings import POSTGRES_NOTE, Settings, SetupError
from webapp.sentences import msg


def write(settings: Settings, secret: bytes) -> None:
    if settings.database_url:
        # A site on PostgreSQL may have no disk to write to.
        with suppress(OSError):
            settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Workers start together, and none may read half a note.
            partial = settings.data / f"{POSTGRES_NOTE}.{os.getpid()}"
            partial.write_bytes(_note(secret))
            partial.replace(settings.data / POSTGRES_NOTE)


def check(settings: Settings, secret: bytes) -> None:
    """Refuses any other site than the note's. An empty database has an empty secret."""
    file = settings.data / POSTGRES_NOTE
    if file.exists() and file.read_bytes() != _note(secret):
        raise SetupError(
            msg(
                "The database at DATABASE_URL is not the one that this site last used, and was "
                "left untouched. Name the right one in BURROW_DATABASE_URL, or delete {file}.",
                file=file,
            )
        )


def _note(secret: bytes) -> bytes:
    fingerprint = hashlib.blake2s(secret, digest_size=8, person=b"note").hexdigest()
    return f"Burrow site {fingerprint} keeps its data in PostgreSQL.\n".encode()
