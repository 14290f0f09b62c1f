"""This machine's addresses, and whether a port is free."""

import errno
import ipaddress
import socket
import sys
from collections.abc import Iterable

import ifaddr

from webapp.infra.settings import SetupError
from webapp.sentences import msg

DEFAULT_PORT = 8000
# Parts of the names of adapters that lead to containers, virtual machines and VPNs.
_VIRTUAL = (
    *("docker", "podman", "veth", "br-", "lxcbr", "lxdbr"),
    *("bridge", "virbr", "vbox", "vmnet", "vmenet", "vnic", "virtual"),
    *("tun", "tap", "wg", "wireguard", "vpn", "ppp", "ipsec", "tailscale", "zerotier", "feth"),
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a class most likely reaches first."""
    adapters = ifaddr.get_adapters()
    return rank_addresses((a.nice_name, str(ip.ip)) for a in adapters for ip in a.ips if ip.is_IPv4)


def rank_addresses(named: Iterable[tuple[str, str]]) -> list[str]:
    ranked = []
    for name, text in named:
        address = ipaddress.ip_address(text)
        if not address.is_loopback:
            virtual = any(part in name.lower() for part in _VIRTUAL)
            ranked.append((address.is_link_local, virtual, not address.is_private, text))
    return [text for *_, text in sorted(ranked)]


def claim_address(host: str, port: int) -> tuple[str, int]:
    """The IP address and port to serve on, once seen to be free. Port 0 picks a free one.

    A second granian would silently share a busy port with the first.
    """
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        with socket.socket(family) as probe:
            if sys.platform != "win32":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
            probe.listen()
            return str(address[0]), probe.getsockname()[1]
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(
                msg(
                    "Port {port} is in use, perhaps by another Burrow. "
                    "Stop that program, or choose another port with --port.",
                    port=port,
                )
            ) from None
        raise SetupError(
            msg(
                "Cannot listen on {host} port {port}: {error}. Check --host and --port.",
                host=host,
                port=port,
                error=str(error),
            )
        ) from None


def site_url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
