"""Peak resident memory, each figure from a process of its own. It reads Linux's /proc."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, in_fresh_process

_PRELUDE = """
import re, numpy as np, lifecomb as life

def megabytes(field):
    return int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024 / 1e6

def forget_peak():
    open("/proc/self/clear_refs", "w").write("5")

life.pattern("acorn", "Life:T512,512").after(100_000), life.pattern("acorn").after(2000)
"""
_TORUS = """
array = np.random.default_rng(1).integers(0, 2, (8192, 8192), np.uint8)
forget_peak()
before = megabytes("VmRSS")
pattern = life.Pattern.from_array(array, "Life:T8192,8192")
universe = life.Universe(pattern)
universe.advance(100)
result = universe.snapshot()
print(megabytes("VmHWM") - before)
"""
_GLIDER = """
universe = life.Universe(life.pattern("glider"))
for generations in (1000, 999_000):
    universe.advance(generations)
    print(megabytes("VmRSS"))
"""


def rows(folder: Path) -> Iterator[Row]:
    if sys.platform != "linux":
        return
    in_fresh_process(_PRELUDE)  # Fills the compile cache, so that Numba's memory is not counted as the runtime's.
    (torus,) = in_fresh_process(_PRELUDE + _TORUS)
    yield Row(
        "8192² torus: start, run and result", f"{torus:.0f} MB", "", "above the runtime", "under 100 MB", torus < 100
    )
    early, late = in_fresh_process(_PRELUDE + _GLIDER)
    yield Row(
        "a glider after 1,000,000",
        f"{late:.1f} MB",
        f"after 1,000 {early:.1f} MB",
        f"{late / early:.2f}×",
        "1.00×",
        late / early < 1.005,
    )
