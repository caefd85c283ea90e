"""Serving the site from one command, with nothing to set up first."""

import os
import socket
from ipaddress import ip_address
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError
from waitress.server import create_server

_THREADS = 8


class Site:
    """A site that is migrated and listening. `serve` answers its requests."""

    def __init__(self, host: str, port: int, data: Path | None) -> None:
        listener = _listen(host, port)
        address = ip_address(listener.getsockname()[0])
        if address.version == 6:
            shown = "[::1]" if address.is_unspecified else f"[{address}]"
        else:
            shown = "127.0.0.1" if address.is_unspecified else str(address)
        self.url = f"http://{shown}:{listener.getsockname()[1]}/"

        os.environ["DJANGO_SETTINGS_MODULE"] = "lifecomb.web.settings"
        if data:
            os.environ["LIFECOMB_DATA_DIR"] = str(data)
        if str(address) not in ("127.0.0.1", "::1"):
            # Other computers may know this one by any name or address.
            os.environ.setdefault("LIFECOMB_ALLOWED_HOSTS", "*")
        application = get_wsgi_application()
        self.data_folder: Path = settings.DATA_FOLDER
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            raise OSError(f"the database in {self.data_folder} cannot be used: {error}") from None
        self._server = create_server(
            application,
            sockets=[listener],
            threads=_THREADS,
            ident="Lifecomb",
            max_request_body_size=2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        )

    def serve(self) -> None:
        self._server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise OSError(f"cannot listen on {host}, port {port}: {cause}; try another --port or --host") from None
