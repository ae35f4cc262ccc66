"""Where the server listens and how visitors reach it, worked out without asking any other host."""

import errno
import os
import re
import socket
from collections.abc import Sequence
from ipaddress import ip_address

import psutil

from cartcore.errors import CartError

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8501, 8601)
_WILDCARDS = ("0.0.0.0", "::")


def choose_port(host: str, port: int | None) -> int:
    """Return the port asked for or, with none asked for, the first usual one that is free."""
    if port is None:
        for usual in USUAL_PORTS:
            if _is_free(host, usual):
                return usual
        raise CartError(
            f"Ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are all in use. Choose one with --port."
        )
    if not 1 <= port <= 65535:
        raise CartError(f"The port must be from 1 to 65535, not {port}.")
    if not _is_free(host, port):
        raise CartError(f"Port {port} is in use or reserved. Choose another, or leave out --port.")
    return port


def own_address(host: str) -> str:
    """Return the address that a browser on this machine should open."""
    return LOOPBACK if host in _WILDCARDS else host


def shared_addresses(host: str) -> list[str]:
    """Return the addresses at which other machines can reach the server."""
    if host in _WILDCARDS:
        return _interface_addresses()
    return [] if _is_local(host) else [host]


def allowed_hosts(host: str, extra: Sequence[str] = ()) -> list[str]:
    """Return the names that the server answers to, so that a web page cannot reach it by DNS rebinding."""
    for name in extra:
        if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
            raise CartError(
                f"{name!r} is not a host name. Give one such as trees.example.org, with no port or http://."
            )
    names = ["localhost", LOOPBACK, "::1", own_address(host), *shared_addresses(host), *extra]
    if host in _WILDCARDS:
        machine = socket.gethostname()
        names += [machine, f"{machine}.local"]
    return list(dict.fromkeys(names))


def url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _is_free(host: str, port: int) -> bool:
    bad_address = CartError(
        f"Cannot listen on {host!r}: it is not an address of this machine. "
        "Give one with no port or http://, or use --host 0.0.0.0 for all of them."
    )
    if not host:  # A socket would take this to mean every interface.
        raise bad_address
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name != "nt":  # On Windows this option would let us share a port that is in use.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded.
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            return False
        raise bad_address from error
    return True


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_link_local


def _interface_addresses() -> list[str]:
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    return [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET and not _is_local(entry.address)
    ]
