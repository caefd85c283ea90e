"""The arrays that hold tiles, and the cells' way in and out of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifecomb.cells import Cells
from lifecomb.cells.words import Integers, count_bits, distinct_places, reading_order
from lifecomb.engine import native
from lifecomb.engine.tiles import layout
from lifecomb.engine.tiles.layout import MARGIN, SLOT_OF_ROW, TILE, WINDOW
from lifecomb.grid import Box, Cell
from lifecomb.limits import Budget

Windows = NDArray[np.uint32]

_SMALLEST = 512
_BYTES_PER_TILE = 500
"""Two copies, the links, the place, the index and the lists, and a share of the table being replaced."""


@dataclass(frozen=True)
class Contents:
    """Tiles with their places, and what each changed in the last step."""

    places: Integers
    windows: Windows
    changes: NDArray[np.int32]

    @classmethod
    def of(cls, cells: Cells, budget: Budget) -> "Contents":
        """Tile (0, 0) starts at the origin of `cells`."""
        octets = cells.words.view(np.uint8)
        busy = np.flatnonzero(octets)
        budget.check_memory(100 * len(busy), "the tile engine")
        across, octet = np.divmod(cells.columns[busy >> 3] * 8 + (busy & 7), TILE // 8)
        down, row = np.divmod(cells.rows[busy >> 3], TILE)
        tile_rows, tile_columns, tile = distinct_places(down, across)
        budget.check_memory(len(tile_rows) * _BYTES_PER_TILE, "the tile engine")
        windows = np.zeros((len(tile_rows), WINDOW, 4), np.uint8)
        windows[tile, SLOT_OF_ROW[row], octet] = octets[busy]
        places = np.stack([tile_columns, tile_rows], axis=1)
        return cls(places, windows.view(np.uint32)[:, :, 0] << np.uint32(MARGIN), np.zeros(len(places), np.int32))


class Table:
    """Room for a fixed number of tiles. When it is full, what still matters moves to a new one."""

    def __init__(self, contents: Contents, least: int, walls: Box | None, budget: Budget) -> None:
        count = len(contents.places) + 1
        self.capacity = capacity = max(_SMALLEST, 2 * count, least)
        budget.check_memory(capacity * _BYTES_PER_TILE, "the tile engine")
        self.registers = np.zeros(layout.REGISTERS, np.int64)
        self.index = np.zeros(2 << capacity.bit_length(), np.int32)
        self.places = np.zeros((capacity, 2), np.int64)
        self.links = np.zeros((capacity, 8), np.int32)
        self.copies = (_empty_windows(capacity), _empty_windows(capacity))
        self.changed, self.changes, self.queue = np.zeros((3, capacity + 1), np.int32)
        self.queued = np.zeros(capacity, np.int8)

        self.places[1:count] = contents.places
        for copy in self.copies:
            copy[1:count] = contents.windows
        changed = np.flatnonzero(contents.changes)
        self.changed[: len(changed)] = changed + 1
        self.changes[: len(changed)] = contents.changes[changed]
        self.registers[[layout.TILES, layout.CAPACITY, layout.CHANGED]] = count, capacity, len(changed)
        self.registers[layout.INDEX_MASK] = len(self.index) - 1
        if walls:
            sides = [layout.LEFT, layout.TOP, layout.RIGHT, layout.BOTTOM, layout.WALLED]
            self.registers[sides] = walls.x, walls.y, walls.right, walls.bottom, True
        native.tile_driver().link_all(self.registers, self.index, self.places, self.links)
        self._addresses = [array.ctypes.data for array in self._arrays()]

    def _arrays(self) -> list[np.ndarray]:
        lists = [self.changed, self.changes, self.queue, self.queued]
        return [self.registers, self.index, self.places, self.links, *self.copies, *lists]

    @property
    def windows(self) -> Windows:
        return self.copies[self.registers[layout.PARITY]][: self.registers[layout.TILES]]

    @property
    def population(self) -> int:
        return count_bits(self.windows)

    @property
    def full(self) -> bool:
        """Whether the driver stopped for want of room. Such a table must not be run again."""
        return bool(self.registers[layout.FULL])

    @property
    def asleep(self) -> bool:
        return not self.registers[layout.CHANGED]

    def run(self, kernel: int, step: int, steps: int, effort: int) -> None:
        native.tile_driver().run(kernel, *self._addresses, step, steps, effort)

    def worth_keeping(self) -> Contents:
        """The tiles that hold a cell or have just changed, in reading order, which is kind to the cache."""
        windows, count = self.windows, self.registers[layout.CHANGED]
        changes = np.zeros(len(windows), np.int32)
        changes[self.changed[:count]] = self.changes[:count]
        kept = np.flatnonzero(windows.any(axis=1) | (changes != 0))
        kept = kept[reading_order(self.places[kept, 1], self.places[kept, 0])]
        return Contents(self.places[kept], windows[kept], changes[kept])

    def cells(self, origin: Cell) -> Cells:
        rows = self.windows[:, SLOT_OF_ROW]
        tile, row = np.nonzero(rows)
        xs, ys = self.places[tile, 0] * TILE - MARGIN, self.places[tile, 1] * TILE + row
        return Cells.from_pieces(xs, ys, rows[tile, row].astype(np.uint64), origin)


def _empty_windows(count: int) -> Windows:
    """Windows that start on a cache line, with slack at both ends for the kernel's loads off centre."""
    room = np.zeros((count + 3) * WINDOW, np.uint32)
    start = WINDOW + -(room.ctypes.data // 4) % WINDOW
    return room[start : start + count * WINDOW].reshape(count, WINDOW)
