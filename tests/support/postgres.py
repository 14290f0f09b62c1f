"""Throw-away databases on the PostgreSQL server that BURROW_TEST_POSTGRES_URL names."""

import os
import secrets
from contextlib import contextmanager

import pytest


@contextmanager
def fresh_database():
    server = os.environ.get("BURROW_TEST_POSTGRES_URL")
    if not server:
        pytest.skip("set BURROW_TEST_POSTGRES_URL to run this on PostgreSQL too")
    import psycopg

    name = f"burrow_test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{server.rpartition('/')[0]}/{name}"
    finally:
        with psycopg.connect(server, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
