"""The suffix that bounds a rule's grid: :T30,20, :T30+5,20, :T0,20 or :P30,20."""

import re

from lifecomb.errors import ParseError, UnsupportedRule, quoted
from lifecomb.grid import Edges, Grid, Lattice

LONGEST_SIDE = 2_000_000_000

_SIDE = r"(\d{1,18})([+-]\d{1,18})?"
_OTHER_SURFACES = {"K": "Klein bottle", "C": "cross-surface", "S": "sphere"}


def parse(suffix: str, lattice: Lattice) -> Grid:
    """The grid that `suffix`, the text after the colon, describes."""
    shown = quoted(":" + suffix)
    if surface := _OTHER_SURFACES.get(suffix[:1].upper()):
        raise UnsupportedRule(f"the grid {shown} is a {surface}, which is not supported; use :T or :P")
    found = re.fullmatch(rf"([TP]){_SIDE}(?:[,X]{_SIDE})?,?", suffix.upper(), re.ASCII)
    if found is None:
        raise ParseError(f"{shown} is not a grid; write :T30,20 for a torus or :P30,20 for a walled board")
    edges, width, height = Edges(found[1]), int(found[2]), int(found[4] or found[2])
    shift_x, shift_y = int(found[3] or 0), int(found[5] or 0)
    if max(width, height) > LONGEST_SIDE:
        raise UnsupportedRule(f"the grid {shown} has a side of more than {LONGEST_SIDE:,} cells")
    if (shift_x or shift_y) and (edges is Edges.WALLS or not width or not height):
        raise UnsupportedRule(f"the grid {shown} is shifted, which only a torus bounded both ways can be")
    if shift_x and shift_y:
        raise UnsupportedRule(f"the grid {shown} shifts both pairs of edges; only one can be shifted")
    if not width and not height:
        return Grid(lattice)
    return Grid(lattice, edges, width, height, _within(shift_x, width), _within(shift_y, height))


def _within(shift: int, size: int) -> int:
    """The shift less its whole laps. It keeps its sign, as in Golly."""
    return shift and abs(shift) % size * (1 if shift > 0 else -1)
