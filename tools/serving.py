"""The real server, as a user starts it, for tests and benchmarks."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def served(data_folder: Path) -> Iterator[str]:
    """The address of a running site."""
    command = [
        sys.executable,
        "-m",
        "lifecomb",
        "serve",
        "--port",
        "0",
        "--data",
        str(data_folder),
        "--no-browser",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield json.loads(next(iter(server.stdout or ())))["url"]
        finally:
            server.terminate()
