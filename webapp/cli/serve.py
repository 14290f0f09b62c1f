"""`burrow serve`."""

import ipaddress
import os
import sys
from contextlib import suppress
from pathlib import Path

import click
import segno

from webapp.cli import open_files, servers
from webapp.cli.language import as_help
from webapp.cli.migration import migrate_in_child
from webapp.cli.network import DEFAULT_PORT, claim_address, lan_addresses, site_url
from webapp.cli.site_options import data_option, site_settings
from webapp.infra.settings import Settings
from webapp.sentences import msg

EVERY_ADDRESS = "0.0.0.0"
FEW_OPEN_FILES = 1024


@click.command(help=as_help(msg("Run the site.")))
@click.option("--host", help=as_help(msg("The address to listen on. [default: 127.0.0.1]")))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    envvar="PORT",
    show_envvar=True,
)
@data_option
@click.option(
    "--lan", is_flag=True, help=as_help(msg("Let other devices on this network in, for a class."))
)
@click.option(
    "--workers", type=click.IntRange(1, 64), default=1, help=as_help(msg("Web processes."))
)
def serve(host: str | None, port: int, data: Path | None, lan: bool, workers: int) -> None:
    with site_settings(data) as settings:
        address, port = claim_address(host or (EVERY_ADDRESS if lan else "127.0.0.1"), port)
        data_place = migrate_in_child(settings)
    loopback = ipaddress.ip_address(address).is_loopback
    everywhere = ipaddress.ip_address(address).is_unspecified
    url = site_url("127.0.0.1" if everywhere else address, port)
    click.echo(msg("Burrow is at {url}", url=url + "/"))
    if loopback and not (settings.public_url or settings.lan_url or settings.proxies):
        click.echo(
            msg("Only this computer can open it or its links. To let others in, start with --lan.")
            if host is None
            else msg("Only this computer can open it or its links. Use --lan in place of --host.")
        )
    elif everywhere or lan:
        reachable = lan_addresses() if everywhere else [address]
        _announce_to_class(
            settings, [site_url(other, port) for other in reachable], with_qr_code=lan
        )
    click.echo(data_place)
    _make_room_for_connections()
    click.echo(msg("Press Ctrl-C to stop."))
    servers.run(address, port, workers)


def _make_room_for_connections() -> None:
    limit = open_files.raise_limit()
    if limit < FEW_OPEN_FILES:
        click.echo(
            msg(
                "This computer lets Burrow open only {limit} files, so it may stall once the "
                "number of browsers passes {browsers}. Raise the hard limit (ulimit -Hn).",
                limit=limit,
                browsers=open_files.browsers_within(limit),
            )
        )


def _announce_to_class(settings: Settings, urls: list[str], *, with_qr_code: bool) -> None:
    chosen = settings.public_url or settings.lan_url or next(iter(urls), None)
    if chosen is None:
        click.echo(msg("This computer is on no network. Join one, then start Burrow again."))
        return
    os.environ["BURROW_LAN_URL"] = chosen
    click.echo(msg("Students open {url}", url=chosen + "/"))
    if with_qr_code:
        # The address above is enough where the terminal has no block characters.
        with suppress(UnicodeEncodeError):
            segno.make_qr(f"{chosen}/").terminal(sys.stdout, compact=True, border=2)
    if others := [url for url in urls if url != chosen]:
        click.echo(
            msg(
                "If they cannot connect, set BURROW_LAN_URL to one of: {urls}",
                urls=" ".join(others),
            )
        )
