"""The real server, as a user starts it."""

import json
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(data_folder):
    """The address of a running site."""
    command = [
        sys.executable,
        "-m",
        "lifecomb",
        "serve",
        "--port",
        "0",
        "--data",
        data_folder,
        "--no-browser",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()
