"""How long it takes to get going: a new rule, a small command, a big file."""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import lifecomb as life
from benchmarks.engines import random_rule, soup
from benchmarks.measure import Row, best_of, in_fresh_process, output_of, seconds, shown

_LONG_ENOUGH_TO_COMPILE = 2000
# The drivers are loaded first, by way of Life. Then the same job runs twice, and only the first has to compile.
_NEW_RULE = """
import time, lifecomb as life
life.pattern("acorn", "Life{grid}").after(100_000)
for _ in range(2):
    started = time.perf_counter()
    life.Universe(life.pattern("acorn", "{rule}{grid}")).advance({generations})
    print(time.perf_counter() - started)
"""


def rows(folder: Path) -> Iterator[Row]:
    yield from _compiled_starts()
    yield from _new_rules(folder)

    command = shutil.which("lifecomb", path=Path(sys.executable).parent)
    ours, numpy = best_of(
        lambda: seconds(lambda: output_of(command, "run", "glider", "-g", 100)),
        lambda: seconds(lambda: output_of(sys.executable, "-c", "import numpy")),
    )
    ratio = ours / numpy
    yield Row(
        "lifecomb run glider -g 100",
        shown(ours),
        f"import numpy {shown(numpy)}",
        f"{ratio:.1f}×",
        "at most 3×",
        ratio <= 3,
    )

    small, large = folder / "small.rle", folder / "large.rle"
    life.write(soup(1150, "Life"), small)
    life.write(soup(3630, "Life"), large)
    times = best_of(lambda: seconds(lambda: life.read(small)), lambda: seconds(lambda: life.read(large)), rounds=3)
    sizes = [file.stat().st_size / 1e6 for file in (small, large)]
    growth = times[1] / sizes[1] / (times[0] / sizes[0])
    yield Row(
        f"reading {sizes[1]:.0f} MB of RLE",
        shown(times[1]),
        f"{sizes[0]:.0f} MB {shown(times[0])}",
        f"{growth:.1f}× a byte",
        "about 1 s, linear",
        times[1] < 1.2 and growth < 1.5,
    )


def _compiled_starts() -> Iterator[Row]:
    """Whole commands with little work to do, but too much for NumPy."""
    for label, job in (
        ("a board", ("run", "acorn", "-r", "Life:T256,256", "-g", 10_000)),
        ("the plane", ("run", "acorn", "-g", 5206)),
        ("HashLife", ("run", "gosper glider gun", "-g", "1e12")),
        ("a census", ("census", "--soups", 1, "--seed", "a", "--jobs", 1)),
    ):
        with TemporaryDirectory() as cache:
            timing = partial(
                seconds, partial(output_of, sys.executable, "-m", "lifecomb", *job, LIFECOMB_CACHE_DIR=cache)
            )
            cold, (warm,) = timing(), best_of(timing)
        yield Row(f"the first command ever on {label}", shown(cold), "", "", "10 s", cold <= 10)
        yield Row("  the same again", shown(warm), "", "", "300 ms", warm <= 0.3)


def _new_rules(folder: Path) -> Iterator[Row]:
    random = Random(1)

    def time_to_ready(rule: str, grid: str) -> float:
        code = _NEW_RULE.format(rule=rule, grid=grid, generations=_LONG_ENOUGH_TO_COMPILE)
        with TemporaryDirectory() as cache:
            shutil.copytree(drivers, cache, dirs_exist_ok=True)
            first, second = in_fresh_process(code, LIFECOMB_CACHE_DIR=cache)
            if len(list(Path(cache).iterdir())) == len(list(drivers.iterdir())):
                raise SystemExit(f"{rule}{grid} was never compiled")
        return first - second

    drivers, grids = folder / "drivers", [":T256,256", ""]
    for grid in grids:
        in_fresh_process(_NEW_RULE.format(rule="Life", grid=grid, generations=1), LIFECOMB_CACHE_DIR=str(drivers))
    for family, lettered in (("B/S", False), ("Hensel", True)):
        jobs = [partial(time_to_ready, random_rule(random, lettered=lettered), grid) for grid in grids * 2]
        slowest = max(best_of(*jobs, rounds=2))
        yield Row(f"a new random {family} rule", shown(slowest), "", "slowest of 4", "300 ms", slowest <= 0.3)
