"""Serving a site to this machine alone."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ...results import files

LOOPBACK = "127.0.0.1"
PORT = 8000  # the same each time if it is free, as a browser keeps a student's work by the port


class _Handler(SimpleHTTPRequestHandler):
    # Windows may call a script plain text, which a browser will not run as a module.
    extensions_map = {".js": "text/javascript", ".css": "text/css"}  # noqa: RUF012

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed during a download
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # the page asks for all its modules at once
    allow_reuse_port = False

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.server_port}/"


def open_server(folder: Path, port: int = PORT) -> Server:
    """On this port, or on any free one if it is taken."""
    handler = partial(_Handler, directory=str(folder.absolute()))
    with suppress(OSError):
        return Server((LOOPBACK, port), handler)
    with files.explained(f"cannot listen on {LOOPBACK}"):
        return Server((LOOPBACK, 0), handler)
