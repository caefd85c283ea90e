"""The arrays that hold HashLife's squares, and a tree's way in and out of them.

Every change here is either one call of a driver or harmless to repeat, so an interrupt at any point
leaves a table that still holds its pattern. A SLOTS of 0 means that the index must be made again.
"""

import numpy as np

from lifecomb.cells.trees.nodes import HIGHEST_LEVEL, LEAF_SIDE, Nodes
from lifecomb.engine import native
from lifecomb.engine.hashlife import layout

_SQUARES_PER_SLICE = 1 << 20
_NO_INDEX = np.zeros(0, np.int64)


class Table:
    def __init__(self, tree: Nodes) -> None:
        tree = tree.raised(layout.LOWEST_ROOT)
        self.leaves = aligned_zeros(len(tree.leaves), LEAF_SIDE, np.uint32)
        self.leaves[:] = tree.leaves
        self.nodes = np.zeros((1 + sum(len(layer) - 1 for layer in tree.branches), layout.NODE_WORDS), np.int32)
        numbers, count = -np.arange(len(tree.leaves)), 1
        for layer in tree.branches:
            self.nodes[count : count + len(layer) - 1, :4] = numbers[layer[1:]]
            numbers, count = np.append(0, np.arange(count, count + len(layer) - 1)), count + len(layer) - 1
        self.frames = np.zeros((HIGHEST_LEVEL, layout.FRAME_WORDS), np.int32)
        self.index = _NO_INDEX
        self.registers = np.zeros(layout.REGISTERS, np.int64)
        self.registers[[layout.NODES, layout.LEAVES]] = count, len(self.leaves)
        self.registers[[layout.ROOT, layout.DEPTH]] = numbers[-1], tree.depth

    def __getitem__(self, register: int) -> int:
        return int(self.registers[register])

    @property
    def counts(self) -> tuple[int, int]:
        """How many nodes and leaves it holds."""
        return self[layout.NODES], self[layout.LEAVES]

    def tree(self) -> Nodes:
        """A copy of the squares that the root holds."""
        numbers, branches = np.array([0, self[layout.ROOT]][: 1 + bool(self[layout.ROOT])]), []
        for _ in range(self[layout.DEPTH]):
            numbers, quarters = np.unique(np.abs(self.nodes[numbers, :4]), return_inverse=True)
            branches.append(quarters.reshape(-1, 4).astype(np.int32))
        return Nodes(self.leaves[numbers], tuple(reversed(branches)))

    def drop_index(self) -> None:
        self.registers[layout.SLOTS] = 0
        self.index = _NO_INDEX

    def make_index(self, slots: int) -> None:
        self.drop_index()
        self.index = np.zeros(slots, np.int64)
        filling = self.registers.copy()
        filling[[layout.SLOTS, layout.INDEXED_NODES, layout.INDEXED_LEAVES]] = slots, 1, 1
        while (filling[layout.INDEXED_NODES], filling[layout.INDEXED_LEAVES]) != self.counts:
            native.hashlife_driver().fill_index(filling, self.nodes, self.leaves, self.index, _SQUARES_PER_SLICE)
        self.registers[layout.SLOTS] = slots

    def begin(self, full_layer: int, leaf_generations: int) -> None:
        self.registers[layout.LAYER] = 0
        self.registers[layout.FULL_LAYER], self.registers[layout.LEAF_GENERATIONS] = full_layer, leaf_generations
        native.hashlife_driver().begin(self.registers, self.nodes, self.leaves, self.index, self.frames)

    def run(self, kernel: int, effort: int) -> None:
        native.hashlife_driver().run(self.registers, self.nodes, self.leaves, self.index, self.frames, kernel, effort)


def aligned_zeros(count: int, width: int, kind: type[np.uint32] | type[np.int32]) -> np.ndarray:
    """Rows of 32-bit words that start on a cache line. They take no memory until they are written."""
    room = np.zeros(count * width + 16, kind)
    return room[-(room.ctypes.data // 4) % 16 :][: count * width].reshape(count, width)
