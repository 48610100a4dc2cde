"""The addresses at which other devices, and this one, reach the server."""

import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

from healthweb.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::")
VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "hyper-v", "tun", "utun", "vbox", "veth", "virbr", "virtualbox", "vm")


def addresses() -> list[str]:
    """This machine's LAN IPv4 addresses, best first: the default route's, then real adapters', private ones first."""
    default = _default_route_address()
    ranked = sorted(
        (ip.ip != default, adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not address.is_private, address)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local or address.is_unspecified)
    )
    return list(dict.fromkeys(str(address) for *_, address in ranked))


def origins(settings: Settings) -> list[str]:
    """What to give to phones, best first, such as "http://192.168.1.5:3000". Never empty."""
    if settings.public_url:
        return [settings.public_url.rstrip("/")]
    hosts = (addresses() or ["localhost"]) if settings.host in EVERY_INTERFACE else [settings.host]
    return [_origin(host, settings.port) for host in hosts]


def local_origin(settings: Settings) -> str:
    """What a browser on this machine should open: an address that stays the same from one network to the next."""
    return _origin("127.0.0.1" if settings.host in EVERY_INTERFACE else settings.host, settings.port)


def reachable_by_others(settings: Settings) -> bool:
    if settings.public_url:
        return True
    if settings.host in EVERY_INTERFACE:
        return bool(addresses())
    try:
        return not ip_address(settings.host).is_loopback
    except ValueError:
        return settings.host.lower() != "localhost"


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _default_route_address() -> str | None:
    """Connecting a UDP socket sends nothing: it only makes the system choose a route, here to an unused address."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("203.0.113.1", 9))
            return probe.getsockname()[0]
    except OSError:
        return None
