"""A whole board in two copies, stepped from one into the other by NumPy or by compiled code."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import pairwise

import numpy as np

from lifecomb.cells import Cells
from lifecomb.cells.convert import to_bitmap
from lifecomb.cells.words import Words, count_bits
from lifecomb.engine import array_gates, native
from lifecomb.engine.circuits import circuit_for
from lifecomb.engine.contract import STRIDE_SECONDS
from lifecomb.engine.dense.layout import TALLEST_BAND, Layout, Move, ghost_moves
from lifecomb.grid import Box, Grid
from lifecomb.limits import Budget
from lifecomb.rules import Rule

_WORDS_PER_STRIDE = 1 << 23
# Below this, handing work to a thread takes longer than doing it.
_WORDS_PER_THREAD = 1 << 17


def memory_for(grid: Grid) -> int:
    """Bytes for the two copies, and for a third while cells go in or out."""
    return 3 * 8 * Layout(grid.width, grid.height).size


class DenseEngine:
    def __init__(self, cells: Cells, rule: Rule, budget: Budget, *, compiled: bool, threads: int = 1) -> None:
        budget.check_memory(memory_for(rule.grid), f"the whole of the board {rule.grid.suffix}")
        self.compiled = compiled
        """Whether compiled code does the stepping. It may be changed at any time."""
        self._rule = rule
        self._box = rule.grid.spanning(Box(0, 0, 0, 0))
        self._layout = layout = Layout(self._box.width, self._box.height)
        self._threads = max(1, min(threads, layout.size // _WORDS_PER_THREAD))
        self._row_moves, other_moves = ghost_moves(rule.grid, rule.law.reach)
        self._moves = self._row_moves + other_moves
        self._boards = (layout.allocate(), layout.allocate())
        # Compiled code keeps the count itself, so that an interrupt cannot part it from the cells.
        self._clock = np.zeros(1, np.int64)
        layout.load(self._boards[0], to_bitmap(cells, self._box))
        self._refresh_ghosts(self._boards[0])

    @property
    def elapsed(self) -> int:
        return int(self._clock[0])

    @property
    def area(self) -> int:
        return self._box.width * self._box.height

    @property
    def population(self) -> int:
        return count_bits(self._layout.cells_of(self._boards[self.elapsed % 2]) & self._layout.real_bits())

    def snapshot(self) -> Cells:
        return Cells.from_bitmap(self._layout.unload(self._boards[self.elapsed % 2]), self._box[:2])

    def numpy_seconds_per_generation(self) -> float:
        return 1.5 * array_gates.seconds_per_generation(circuit_for(self._rule, effort=0), self._layout.size)

    def stride(self, most: int, budget: Budget) -> None:
        if not self.compiled:
            for _ in range(min(most, 1 + int(STRIDE_SECONDS / self.numpy_seconds_per_generation()))):
                self._step_with_numpy()
            return
        generations = min(most, 1 + _WORDS_PER_STRIDE // self._layout.size)
        if self._threads == 1:
            self._run(range(self._box.height), len(self._moves), self._clock, generations)
        else:
            self._step_in_threads(generations)

    def _step_in_threads(self, generations: int) -> None:
        height = self._box.height
        bands = -(-height // TALLEST_BAND)
        cuts = [min(height, bands * part // self._threads * TALLEST_BAND) for part in range(self._threads + 1)]
        own, *others = (range(*cut) for cut in pairwise(cuts))

        def step_share(rows: range) -> None:
            self._run(rows, len(self._row_moves), self._clock.copy(), 1)

        self._run(range(0), 0, self._clock, 0)  # Compiles, if need be, before there are threads.
        with ThreadPoolExecutor(len(others)) as pool:
            for _ in range(generations):
                shares = [pool.submit(step_share, rows) for rows in others]
                step_share(own)
                for share in shares:
                    share.result()
                self._run(range(0), len(self._moves), self._clock, 1)

    def _run(self, rows: range, moves: int, clock: np.ndarray, generations: int) -> None:
        """Step `rows`, then make the first `moves` moves, `generations` times."""
        layout, kernel = self._layout, native.dense_kernel(self._rule)
        native.dense_driver().run(
            *(kernel.address, *self._boards, layout.index(0, 0), layout.pitch, layout.words),
            *(rows.start, rows.stop, self._move_table, len(self._row_moves), moves, clock, generations),
        )

    @cached_property
    def _move_table(self) -> Words:
        return np.array(self._moves, np.uint64)

    def _step_with_numpy(self) -> None:
        layout, circuit = self._layout, circuit_for(self._rule, effort=0)
        source, target = self._boards[self.elapsed % 2], self._boards[1 - self.elapsed % 2]
        end = layout.index(layout.words, layout.height - 1)
        for start in range(layout.index(0, 0), end, array_gates.WORDS_PER_PASS):
            length = min(array_gates.WORDS_PER_PASS, end - start)
            cells = [source[start + dy * layout.pitch + dx :][:length] for dx, dy in circuit.inputs]
            target[start : start + length] = array_gates.evaluate(circuit, cells)
        self._refresh_ghosts(target)
        self._clock += 1

    def _refresh_ghosts(self, board: Words) -> None:
        for move in self._moves:
            target, source = self._block(board, move, move.target), self._block(board, move, move.source)
            if move.rotation:
                source = source << np.uint64(move.rotation) | source >> np.uint64(64 - move.rotation)
            target[:] = target & np.uint64(move.keep) | source & np.uint64(move.take)

    def _block(self, board: Words, move: Move, start: int) -> Words:
        return np.ndarray((move.rows, move.words), np.uint64, board, 8 * start, (8 * self._layout.pitch, 8))
