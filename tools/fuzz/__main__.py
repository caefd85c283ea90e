"""`make fuzz`, or `make fuzz ARGS="rules --seconds 600"`. What it learns and what it finds stay in build/fuzz/."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

_HERE = Path(__file__).parent
_NAMES = ["patterns", "macrocell", "rules", "links", "colonies", "stores", "store-rows"]


def is_clean(name: str, seconds: int) -> bool:
    folder = _HERE.parents[1] / "build" / "fuzz" / name
    shutil.rmtree(folder / "finds", ignore_errors=True)
    for part in ("corpus", "finds"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    program = ["node", str(_HERE / "links.js")] if name == "links" else [sys.executable, "-m", "tools.fuzz.one", name]
    with (folder / "log").open("wb") as log:
        status = subprocess.run([*program, str(folder), str(seconds)], stdout=log, stderr=log, check=False).returncode
    tried = re.search(rb"number_of_executed_units: (\d+)", (folder / "log").read_bytes())
    finds = sorted(file for file in (folder / "finds").iterdir() if file.suffix != ".txt")
    print(f"{name}: {int(tried[1]) if tried else 0:,} inputs, {len(finds)} finds", *finds, sep="\n  ", flush=True)
    if status:
        print(f"  it stopped early: see {folder / 'log'}")
    return not status and not finds


def main() -> None:
    parser = argparse.ArgumentParser(prog="make fuzz", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TARGET", help=f"any of {', '.join(_NAMES)}; all by default")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(_NAMES):
        parser.error(f"there is no target called {min(unknown)}")
    results = [is_clean(name, arguments.seconds) for name in arguments.names or _NAMES]
    sys.exit(not all(results))


main()
