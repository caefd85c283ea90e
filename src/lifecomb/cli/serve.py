"""lifecomb serve"""

import json
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from lifecomb.cli import options

EXAMPLES = "Examples:\n\nlifecomb serve\n\nlifecomb serve --host 0.0.0.0 --port 8080 --no-browser"


def command(
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on. 0.0.0.0 lets other computers in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="The port. 0 takes any free one.")] = 8000,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder for the database and the secret key. Without it, your own data folder.",
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the site in a browser.")] = False,
    as_json: options.JsonOption = False,
) -> None:
    """Start the web site."""
    from lifecomb.web.server import Site

    site = Site(host, port, data)
    if as_json:
        print(json.dumps({"url": site.url, "data": str(site.data_folder)}), flush=True)
    else:
        print(f"Lifecomb is at {site.url} (Ctrl-C stops it). Its data is in {site.data_folder}", flush=True)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[site.url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        site.serve()
