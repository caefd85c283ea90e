"""Stepping speed, beside Golly's QuickLife."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import lifecomb as life
from benchmarks.measure import Row, best_of, output_of, seconds, shown


def soup(side: int, rule: str) -> life.Pattern:
    return life.Pattern.from_array(np.random.default_rng(1).random((side, side)) < 0.5, rule)


def rows(folder: Path) -> Iterator[Row]:
    bgolly = shutil.which("bgolly")
    if bgolly is None:
        raise SystemExit("These benchmarks need bgolly, from the golly package.")
    lidka = life.read(Path(bgolly).resolve().parents[1] / "share/golly/Patterns/Life/Methuselahs/lidka-predecessor.rle")
    torus = soup(2048, "B3/S23:T2048,2048")

    yield _against_golly("2048² torus, B3/S23", torus, 200, 40, folder)
    yield _against_golly("2048² torus, B3/S2-i34q", soup(2048, "B3/S2-i34q:T2048,2048"), 200, 18, folder)
    yield _against_ourselves("2048² torus, HexLife", soup(2048, "HexLife:T2048,2048"), torus, 0.3)
    yield _against_ourselves("1000² torus, B3/S23", soup(1000, "B3/S23:T1000,1000"), torus, 0.5)
    yield _against_golly("Lidka to 30,000", lidka, 30_000, 2.5, folder)
    yield _against_golly("1024² soup on the plane to 10,000", soup(1024, "B3/S23"), 10_000, 3, folder)


def _ours(pattern: life.Pattern, generations: int) -> float:
    universe = life.Universe(pattern)
    return seconds(lambda: universe.advance(generations))


def _against_golly(workload: str, pattern: life.Pattern, generations: int, target: float, folder: Path) -> Row:
    life.write(pattern, folder / "start.rle")

    def golly(count: int, *more: object) -> str:
        return output_of(
            "bgolly", "-q", "-q", "-M", 4000, "-a", "QuickLife", "-m", count, "-i", count, *more, folder / "start.rle"
        )

    golly(generations, "-o", folder / "end.rle")
    theirs, ours = life.read(folder / "end.rle", pattern.rule.unbounded), pattern.after(generations)
    if _shape(theirs) != _shape(ours):
        raise SystemExit(f"{workload}: Lifecomb and Golly disagree")

    own, whole, loading = best_of(
        lambda: _ours(pattern, generations),
        lambda: seconds(lambda: golly(generations)),
        lambda: seconds(lambda: golly(0)),
    )
    ratio = (whole - loading) / own
    return Row(
        workload, shown(own), f"QuickLife {shown(whole - loading)}", f"{ratio:.1f}×", f"{target}×", ratio >= target
    )


def _shape(pattern: life.Pattern) -> list[tuple[int, int]]:
    """bgolly's RLE has no position."""
    left, top, _, _ = pattern.bounds or (0, 0, 0, 0)
    return [(x - left, y - top) for x, y in pattern.cells()]


def _against_ourselves(workload: str, pattern: life.Pattern, base: life.Pattern, target: float) -> Row:
    pattern.after(200)
    times = best_of(lambda: _ours(pattern, 200), lambda: _ours(base, 200))
    rate, base_rate = (
        200 * each.to_array().size / time / 1e9 for each, time in zip((pattern, base), times, strict=True)
    )
    share = rate / base_rate
    return Row(
        workload,
        f"{rate:.1f} G cells/s",
        f"Life on 2048² {base_rate:.1f}",
        f"{share:.0%}",
        f"{target:.0%}",
        share >= target,
    )
