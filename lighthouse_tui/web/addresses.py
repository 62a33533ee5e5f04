"""Where to listen, what the links begin with, and which names a request may come under."""

import errno
import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage.files import reason
from lighthouse_tui.words import cited

Address = IPv4Address | IPv6Address

USUAL_PORTS = range(8470, 8490)
_BACKLOG = 64
_DEFAULT_PORTS = {"http": 80, "https": 443}
# Containers, virtual machines and VPNs, which a phone in the room cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|podman|tailscale|tap|tun|utun|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|vbox|virtual|vmware|vpn",
    re.IGNORECASE,
)


class Site(NamedTuple):
    base: str  # of the links
    prefix: str  # a tunnel's path, which it may or may not pass on
    hosts: frozenset[str]
    origins: frozenset[str]


def _network_addresses() -> list[IPv4Address]:
    """This computer's addresses, with the likeliest for a phone to reach first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(one.ip))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].packed[:2] != bytes([192, 168])))
    return [one for _, one in found if not (one.is_loopback or one.is_link_local)]


def _local_address() -> IPv4Address:
    """The address on the local network. One that faces the internet is never picked."""
    for address in _network_addresses():
        if not address.is_global:
            return address
    raise Refusal("This computer is on no local network. Join the Wi-Fi, or give address=.")


def read_address(text: str) -> Address:
    if not text:
        return _local_address()
    try:
        return ip_address("127.0.0.1" if text.lower() == "localhost" else text.strip("[]"))
    except ValueError as error:
        raise Refusal(f"{cited(text)} is not an address such as 192.168.1.20.") from error


def read_url(text: str) -> str:
    if not text:
        return ""
    try:
        parts = urlsplit(text)
        name, port = parts.hostname or "", parts.port
        is_sound = re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~-]+)*/?", text, re.ASCII | re.I)
    except ValueError:
        is_sound = None
    if not is_sound or not name:
        raise Refusal(f"{cited(text)} is not a URL such as https://game.example.org.")
    return f"{parts.scheme}://{_authority(name, port, parts.scheme)}{parts.path.rstrip('/')}"


def _authority(name: str, port: int | None, scheme: str = "http") -> str:
    """A host and port, as a browser writes them in its headers."""
    name = f"[{name}]" if ":" in name else name
    return name if port in (None, _DEFAULT_PORTS[scheme]) else f"{name}:{port}"


def listen(address: Address, port: int) -> socket.socket:
    """Open the listening socket. Port 0 means the first usual port that is free."""
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    for number in [port] if port else USUAL_PORTS:
        try:
            return socket.create_server((str(address), number), family=family, backlog=_BACKLOG)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise Refusal(f"{address} is not one of this computer's addresses.") from error
            if error.errno != errno.EADDRINUSE:
                problem = reason(error).partition(" (")[0]
                raise Refusal(f"Cannot listen on {address}, port {number}: {problem}.") from error
    raise Refusal(
        f"Port {port or USUAL_PORTS[0]} is in use by another program. "
        "Close that, or give another port=, which changes the links."
    )


def site_of(address: Address, port: int, url: str) -> Site:
    names = [str(address)]
    if address.is_unspecified:
        names = [*map(str, _network_addresses()), "127.0.0.1"] if address.version == 4 else ["::1"]
    if address.is_unspecified or address.is_loopback:
        names.append("localhost")
    bases = [*filter(None, [url]), *(f"http://{_authority(name, port)}" for name in names)]
    places = [urlsplit(base) for base in bases]
    return Site(
        bases[0],
        places[0].path,
        frozenset(one.netloc for one in places),
        frozenset(f"{one.scheme}://{one.netloc}" for one in places),
    )
