"""The real server, as a user starts it, for tests and benchmarks."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def site_environment(**settings: str) -> dict[str, str]:
    """With the settings given and none of the caller's, so that nothing here can reach a real site's data."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("LIFECOMB_") or name in ("LIFECOMB_CACHE_DIR", "LIFECOMB_CPU")
    }
    return kept | {f"LIFECOMB_{name}": value for name, value in settings.items()}


@contextmanager
def server_process(
    data_folder: Path, port: int = 0, /, **settings: str
) -> Iterator[tuple[str, "subprocess.Popen[str]"]]:
    """A running site's address, and its process. Settings are named without LIFECOMB_."""
    command = [sys.executable, "-m", "lifecomb", "serve", f"--port={port}", f"--data={data_folder}"]
    command += ["--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=site_environment(**settings)) as server:
        try:
            yield json.loads(next(iter(server.stdout or ())))["url"], server
        finally:
            server.terminate()


@contextmanager
def served(data_folder: Path, **settings: str) -> Iterator[str]:
    """The address of a running site."""
    with server_process(data_folder, **settings) as (url, _):
        yield url
