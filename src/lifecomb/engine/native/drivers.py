"""Compiling a driver to LLVM's text, in a process of its own where there can be one.

That keeps Numba and its memory out of the user's process. It also lets Numba's optimiser be turned
off, which saves a third of the time and loses nothing, since the whole is optimised afterward. The
setting lasts as long as a process does, so here it would slow the user's own Numba code.
"""

import gc
import importlib
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL


def assembly_of(name: str) -> str:
    """The functions that the module of that name exports."""
    # In an application that embeds Python, the executable is the application.
    if Path(sys.executable or "").name.lower().startswith("python"):
        settings = os.environ | {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        with suppress(OSError, subprocess.CalledProcessError):
            command = [sys.executable, "-P", "-m", __name__, name]
            return subprocess.check_output(command, env=settings, stdin=DEVNULL, stderr=DEVNULL).decode()
    return _compiled_here(name)


def _compiled_here(name: str) -> str:
    from lifecomb.engine.native.numba_tools import to_module

    return str(to_module(importlib.import_module(f"{__package__}.{name}").EXPORTS))


if __name__ == "__main__":
    gc.disable()
    sys.stdout.buffer.write(_compiled_here(sys.argv[1]).encode())
