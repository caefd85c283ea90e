"""Which engine runs a pattern.

    reference   sets of cells, for checking the others
    numpy       the rule's circuit on NumPy arrays, with nothing to compile
    dense       compiled; every cell of a bounded board
    tiles       compiled; only where something is changing
    auto        whichever of the last three suits the job, changing as the job does

Starting compiled code takes a moment, so `auto` stays on NumPy until the time spent there, with
what the rest of the job would take, comes to more than that moment.
"""

import time

from lifecomb.cells import Cells
from lifecomb.engine import native, windows
from lifecomb.engine.contract import Engine
from lifecomb.engine.dense.board import DenseEngine, memory_for
from lifecomb.engine.reference import ReferenceEngine
from lifecomb.engine.tiles.plane import TileEngine
from lifecomb.engine.unrolled import UnrolledEngine
from lifecomb.errors import LifeError, quoted
from lifecomb.grid import Edges
from lifecomb.limits import Budget
from lifecomb.rules import Rule

ENGINES = ("auto", "reference", "numpy", "dense", "tiles")

_SECONDS_TO_START = 0.2
_SECONDS_TO_LOAD = 0.002

# A board this small is stepped whole however empty it is; a bigger one, once a word in so many is live.
_SMALL_BOARD = 1024 * 1024
_SPARSEST_BOARD = 64
_REVIEW_SECONDS = 0.5


def start_engine(name: str, cells: Cells, rule: Rule, threads: int, budget: Budget) -> Engine:
    if name not in ENGINES:
        raise LifeError(f"there is no engine called {quoted(str(name))}; choose from {', '.join(ENGINES)}")
    if name == "auto":
        return AutoEngine(cells, rule, threads, budget)
    if name == "reference":
        return ReferenceEngine(cells, rule, budget)
    if name == "numpy":
        return _build(cells, rule, threads, budget, dense=_suits_dense(cells, rule, budget), compiled=False)
    if not native.available():
        raise LifeError(f"the {name} engine needs Numba and llvmlite, which are not installed")
    if name == "dense" and rule.grid.board is None:
        raise LifeError("the dense engine needs a grid that is bounded both ways, such as B3/S23:T64,64")
    return _build(cells, rule, threads, budget, dense=name == "dense", compiled=True)


def _suits_dense(cells: Cells, rule: Rule, budget: Budget) -> bool:
    if rule.grid.board is None or not budget.allows_memory(memory_for(rule.grid)):
        return False
    return rule.grid.width * rule.grid.height <= max(_SMALL_BOARD, 64 * _SPARSEST_BOARD * len(cells.words))


def _build(cells: Cells, rule: Rule, threads: int, budget: Budget, *, dense: bool, compiled: bool) -> Engine:
    if dense:
        return DenseEngine(cells, rule, budget, compiled=compiled, threads=threads)
    on_plane = TileEngine if compiled else windows.WindowsEngine
    return UnrolledEngine(cells, rule, on_plane) if rule.grid.edges is Edges.TORUS else on_plane(cells, rule, budget)


class AutoEngine:
    def __init__(self, cells: Cells, rule: Rule, threads: int, budget: Budget) -> None:
        self._rule = rule
        self._threads = threads
        self._compiled = False
        self._numpy_seconds = 0.0
        self._reviewed = time.monotonic()
        dense = _suits_dense(cells, rule, budget)
        self._state = (0, _build(cells, rule, threads, budget, dense=dense, compiled=False))
        """The generations before the present engine, and that engine."""

    @property
    def elapsed(self) -> int:
        return self._state[0] + self._state[1].elapsed

    @property
    def area(self) -> int:
        return self._state[1].area

    @property
    def population(self) -> int:
        return self._state[1].population

    def snapshot(self) -> Cells:
        return self._state[1].snapshot()

    def stride(self, most: int, budget: Budget) -> None:
        if not self._compiled and self._worth_compiling(most):
            self._switch(budget, compiled=True)
        elif self._has_filled_its_board(budget):
            self._switch(budget, compiled=self._compiled)
        started = time.monotonic()
        self._state[1].stride(most, budget)
        if not self._compiled:
            self._numpy_seconds += time.monotonic() - started

    def _worth_compiling(self, generations: int) -> bool:
        engine = self._state[1]
        if isinstance(engine, DenseEngine):
            each = engine.numpy_seconds_per_generation()
        else:
            each = windows.seconds_per_generation(engine.snapshot(), self._rule)
        price = _SECONDS_TO_LOAD if native.has_kernel(self._rule) else _SECONDS_TO_START
        return generations > (price - self._numpy_seconds) / each and native.available()

    def _has_filled_its_board(self, budget: Budget) -> bool:
        engine = self._state[1]
        if self._rule.grid.board is None or isinstance(engine, DenseEngine):
            return False
        started = time.monotonic()
        if started < self._reviewed + _REVIEW_SECONDS:
            return False
        self._reviewed = started
        return _suits_dense(engine.snapshot(), self._rule, budget)

    def _switch(self, budget: Budget, *, compiled: bool) -> None:
        engine = self._state[1]
        if isinstance(engine, DenseEngine):
            engine.compiled = compiled
        else:
            cells = engine.snapshot()
            dense = _suits_dense(cells, self._rule, budget)
            self._state = (
                self.elapsed,
                _build(cells, self._rule, self._threads, budget, dense=dense, compiled=compiled),
            )
        self._compiled = compiled
