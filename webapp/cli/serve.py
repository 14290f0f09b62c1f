"""`burrow serve`."""

import ipaddress
import os
import sys
from contextlib import suppress
from pathlib import Path

import click
import segno

from webapp.cli import servers
from webapp.cli.network import claim_address, lan_addresses, site_url
from webapp.cli.site_options import data_option, site_settings
from webapp.infra.settings import Settings

EVERY_ADDRESS = "0.0.0.0"


@click.command()
@click.option("--host", help="The address to listen on. [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@data_option
@click.option("--lan", is_flag=True, help="Let other devices on this network in, for a class.")
@click.option("--workers", type=click.IntRange(1, 64), default=1, help="Web processes.")
def serve(host: str | None, port: int, data: Path | None, lan: bool, workers: int) -> None:
    """Run the site."""
    with site_settings(data) as settings:
        address, port = claim_address(host or (EVERY_ADDRESS if lan else "127.0.0.1"), port)
        servers.prepare_database(settings)
    everywhere = ipaddress.ip_address(address).is_unspecified
    click.echo(f"Burrow is at {site_url('127.0.0.1' if everywhere else address, port)}/")
    if everywhere or lan:
        reachable = lan_addresses() if everywhere else [address]
        _invite(settings, [site_url(other, port) for other in reachable], with_code=lan)
    click.echo(f"Data: {'PostgreSQL' if settings.database_url else settings.data}")
    click.echo("Press Ctrl-C to stop.")
    servers.run(address, port, workers)


def _invite(settings: Settings, urls: list[str], *, with_code: bool) -> None:
    chosen = settings.public_url or settings.lan_url or next(iter(urls), None)
    if chosen is None:
        click.echo("This computer is on no network. Join one, then start Burrow again.")
        return
    os.environ["BURROW_LAN_URL"] = chosen
    click.echo(f"Students open {chosen}/")
    if with_code:
        # The address above is enough where the terminal has no block characters.
        with suppress(UnicodeEncodeError):
            segno.make_qr(f"{chosen}/").terminal(sys.stdout, compact=True, border=2)
    if others := [url for url in urls if url != chosen]:
        click.echo(f"If they cannot connect, set BURROW_LAN_URL to one of: {' '.join(others)}")
