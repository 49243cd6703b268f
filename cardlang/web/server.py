"""Opens a port, and serves the studio on it until Ctrl-C."""

from __future__ import annotations

import errno
import ipaddress
import secrets
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
import uvicorn

from ..errors import PathError
from ..runtime.errors import GameError
from ..services.studio.studio import Studio
from .app import Access, app_for

USUAL_PORT = 8750  # always the same, as a browser keeps what could not be saved by the page's address
# A keystroke's answer waits this long after each file that it reads, while another thread checks the whole folder.
_SECONDS_A_THREAD = 0.0005
_THIS_COMPUTER = "127.0.0.1"


def serve(folder: Path, port: int | None, share: bool, tell: Callable[[str], None]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PathError(str(folder), f"this folder cannot be made: {error.strerror}") from None
    sys.setswitchinterval(_SECONDS_A_THREAD)
    studio = Studio(folder, can_share=share)
    with _listening("" if share else _THIS_COMPUTER, port) as listener:
        port = listener.getsockname()[1]
        access = Access(secrets.token_urlsafe(24), port, _addresses() if share else ())
        config = uvicorn.Config(
            app_for(studio, access),
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=1,
        )
        tell(f"http://{_THIS_COMPUTER}:{port}/studio/{access.token}/")
        try:
            with suppress(KeyboardInterrupt):
                uvicorn.Server(config).run([listener])
        finally:
            studio.close()


def _listening(address: str, port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((address, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listening(address, 0)
        raise GameError(f"port {port or USUAL_PORT} cannot be used; choose another with --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer would wait 40 ms for its body
    return listener


def _addresses() -> tuple[str, ...]:
    """This computer's, on the networks that it is on. Those of a home network come first."""
    cards = psutil.net_if_addrs().values()
    found = [ipaddress.ip_address(one.address) for card in cards for one in card if one.family == socket.AF_INET]
    usable = [one for one in found if not (one.is_loopback or one.is_link_local)]
    return tuple(sorted(map(str, usable), key=lambda address: not address.startswith("192.168.")))
