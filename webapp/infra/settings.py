"""Every setting, each from the variable BURROW_<NAME>, and which database to use."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_path

from webapp.sentences import Text, msg

PREFIX = "BURROW_"
PLATFORM_VARIABLE = "DATABASE_URL"
"""Hosting platforms set it, but so do other programs, for databases of their own."""
SQLITE_FILE = "burrow.sqlite3"
POSTGRES_NOTE = "on-postgresql.txt"
"""In the data folder of a site that is on PostgreSQL. `postgres_note.py` writes it."""
_MOST_DIGITS = 100
_MOST_DAYS = 1_000_000


class SetupError(Exception):
    """The site cannot start. Its argument, a Text, says how to mend that."""


def _text(_name: str, text: str) -> str:
    return text


def _folder(_name: str, text: str) -> Path:
    return Path(text).expanduser().resolve()


def _at_least(least: int) -> Callable[[str, str], int]:
    def check(name: str, text: str) -> int:
        if text.isdecimal() and len(text) <= _MOST_DIGITS and int(text) >= least:
            return int(text)
        raise SetupError(
            msg(
                "Set {name} to a whole number, {least} or more, or leave it unset.",
                name=name,
                least=least,
            )
        )

    return check


def _days(name: str, text: str) -> int:
    """A longer period would end on a date that no page can show."""
    return min(_at_least(1)(name, text), _MOST_DAYS)


def _site_url(name: str, text: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(text)
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and not (parts.query or parts.fragment)
        ):
            return text.rstrip("/")
    example = "https://school.example/burrow"
    raise SetupError(
        msg(
            "Set {name} to an address such as {example}, or leave it unset.",
            name=name,
            example=example,
        )
    )


def _postgres_url(name: str, text: str) -> str:
    scheme, _, rest = text.partition("://")
    if scheme in ("postgres", "postgresql", "postgresql+psycopg") and rest:
        return f"postgresql+psycopg://{rest}"
    example = "postgresql://burrow:password@localhost/burrow"
    raise SetupError(
        msg("Set {name} to a URL such as {example}, or leave it unset.", name=name, example=example)
    )


def _reads(check: Callable[[str, str], object]) -> dict[str, object]:
    return {"check": check}


@dataclass(frozen=True)
class Settings:
    data: Path = field(default=user_data_path("burrow", appauthor=False), metadata=_reads(_folder))
    """The folder for the SQLite database."""
    database_url: str = field(default="", repr=False, metadata=_reads(_postgres_url))
    """PostgreSQL, in place of SQLite."""
    public_url: str = field(default="", metadata=_reads(_site_url))
    """The start of every shared link, in place of the address that the browser asked for."""
    lan_url: str = field(default="", metadata=_reads(_site_url))
    """The same, but only for browsers that asked for localhost."""
    proxies: int = field(default=0, metadata=_reads(_at_least(0)))
    """How many reverse proxies stand in front. With 0, forwarded headers are ignored."""
    host_password: str = field(default="", repr=False, metadata=_reads(_text))
    """Needed to create a class, if set."""
    contact: str = field(default="", metadata=_reads(_text))
    """Whom the privacy page tells people to ask."""
    solvers: int = field(default=2, metadata=_reads(_at_least(0)))
    """Processes for heavy deals, hints and reviews. With 0, the web process does that work."""
    player_days: int | None = field(default=None, metadata=_reads(_days))
    """If set, a browser's games and lessons are deleted this long after its last visit."""
    class_days: int | None = field(default=None, metadata=_reads(_days))
    """If set, a class that is idle for this long is deleted."""
    challenge_days: int | None = field(default=None, metadata=_reads(_days))
    """The same for a challenge."""
    max_games: int = field(default=10_000, metadata=_reads(_at_least(1)))
    """For one player, history included."""
    max_seats: int = field(default=500, metadata=_reads(_at_least(1)))
    """In one class."""
    max_entries: int = field(default=500, metadata=_reads(_at_least(1)))
    """In one challenge."""
    games_per_minute: int = field(default=3000, metadata=_reads(_at_least(1)))
    analyses_per_minute: int = field(default=600, metadata=_reads(_at_least(1)))
    classes_per_hour: int = field(default=120, metadata=_reads(_at_least(1)))
    challenges_per_hour: int = field(default=120, metadata=_reads(_at_least(1)))
    database_variable: str = "BURROW_DATABASE_URL"
    """No setting, but the variable that `database_url` came from."""


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    values: dict[str, Any] = {}
    for setting in fields(Settings):
        name = PREFIX + setting.name.upper()
        if setting.metadata and (text := environment.get(name, "").strip()):
            values[setting.name] = setting.metadata["check"](name, text)
    settings = Settings(**values)
    if settings.database_url:
        return settings
    return _with_its_database(settings, environment.get(PLATFORM_VARIABLE, "").strip())


def sqlite_warning(settings: Settings) -> Text | None:
    """For a site that stays on SQLite, though its owner may expect PostgreSQL."""
    if not settings.database_url and os.environ.get(PLATFORM_VARIABLE, "").strip():
        return msg(
            "DATABASE_URL is ignored, because {folder} already has a site on SQLite. To move it, "
            "set BURROW_DATABASE_URL and run: burrow move-to-postgres",
            folder=settings.data,
        )
    return None


def _with_its_database(settings: Settings, platforms_url: str) -> Settings:
    """A site keeps its kind of database, whether DATABASE_URL appears or goes."""
    on_sqlite, on_postgres = _holds(settings, SQLITE_FILE), _holds(settings, POSTGRES_NOTE)
    if platforms_url and (on_postgres or not on_sqlite):
        url = _postgres_url(PLATFORM_VARIABLE, platforms_url)
        return replace(settings, database_url=url, database_variable=PLATFORM_VARIABLE)
    if on_postgres and on_sqlite:
        raise SetupError(
            msg(
                "This site is on PostgreSQL, but neither BURROW_DATABASE_URL nor DATABASE_URL is "
                "set. Set one. To go back to the SQLite data, which has none of the work done on "
                "PostgreSQL, delete {file}.",
                file=settings.data / POSTGRES_NOTE,
            )
        )
    if on_postgres:
        raise SetupError(
            msg(
                "This site is on PostgreSQL, but neither BURROW_DATABASE_URL nor DATABASE_URL is "
                "set. Set one. To begin an empty site on SQLite instead, delete {file}.",
                file=settings.data / POSTGRES_NOTE,
            )
        )
    return settings


def _holds(settings: Settings, file: str) -> bool:
    try:
        return (settings.data / file).exists()
    except OSError as error:
        raise SetupError(
            msg(
                "Cannot read the data folder {folder}: {cause}. "
                "Run Burrow as the site's user, or choose another folder with --data.",
                folder=settings.data,
                cause=error.strerror,
            )
        ) from None
