"""The immutable store of live cells, and the ways in and out of it."""

from lifecomb.cells.store import EMPTY, Cells

__all__ = ["EMPTY", "Cells"]
