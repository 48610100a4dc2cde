"""The listening socket. It is taken before the build, so that a busy port is reported at once."""

import errno
import socket

from healthweb import network
from healthweb.settings import StartError


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    dual_stack = host == "::" and socket.has_dualstack_ipv6()
    try:
        if host in network.EVERY_INTERFACE:
            _check_each_address(port)
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=dual_stack)
    except (OSError, TypeError) as error:
        raise StartError(_why_not_listening(error, host, port)) from error
    # asyncio sets this only on the sockets that it makes itself; without it small replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _check_each_address(port: int) -> None:
    """Windows and macOS let us bind every interface while another program holds one, and give its visitors to them."""
    for address in ("127.0.0.1", *network.addresses()):
        try:
            socket.create_server((address, port)).close()
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL:  # an adapter that is unplugged may still list its address
                raise


def _why_not_listening(error: Exception, host: str, port: int) -> str:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return f"Port {port} is already in use: stop the program that has it, or choose another with --port."
    if isinstance(error, PermissionError):
        return f"This account may not use port {port}: choose another with --port."
    return f"{host!r} is not an address of this computer: choose another with --host."
