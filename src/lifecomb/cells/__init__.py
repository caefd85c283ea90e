"""The immutable stores of live cells, and the ways in and out of them."""

from lifecomb.cells.store import EMPTY, Cells
from lifecomb.cells.stores import Store
from lifecomb.cells.trees import Tree

__all__ = ["EMPTY", "Cells", "Store", "Tree"]
