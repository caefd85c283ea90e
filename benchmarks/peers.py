"""Golly, as the benchmarks run it."""

import shutil
from pathlib import Path


def bgolly() -> str:
    found = shutil.which("bgolly")
    if found is None:
        raise SystemExit("These benchmarks need bgolly, from the golly package.")
    return found


def golly_pattern(name: str) -> Path:
    return Path(bgolly()).resolve().parents[1] / "share/golly/Patterns" / name


def golly_command(algorithm: str, file: Path, generations: int, *more: object, megabytes: int = 4000) -> list[object]:
    """One step, with no counting of cells on the way."""
    steps = ["-m", generations, "-i", generations]
    return [bgolly(), "-q", "-q", "-M", megabytes, "-a", algorithm, *steps, *more, file]
