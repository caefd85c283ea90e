"""The store for patterns that are too big, or too far-flung, to list: a quadtree that holds equal squares once."""

from lifecomb.cells.trees.tree import Tree

__all__ = ["Tree"]
