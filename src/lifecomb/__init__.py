"""Conway's Game of Life and its relatives, on square and hexagonal grids.

>>> import lifecomb as life
>>> life.pattern("R-pentomino").after(1103).population
116

The names below are the public ones. Submodules are private.
"""

from lifecomb.analysis import Census, Fate, LifeObject, census, fate, objects, soup, starts
from lifecomb.core import Pattern, Universe
from lifecomb.errors import LifeError, LimitExceeded, ParseError, UnsupportedRule
from lifecomb.formats import read, write
from lifecomb.lesson import Marks, Mistake, check, marks
from lifecomb.library import pattern
from lifecomb.limits import Limits
from lifecomb.notices import LifeNotice
from lifecomb.render import draw, report

__version__ = "0.1.0"

__all__ = [
    "Census",
    "Fate",
    "LifeError",
    "LifeNotice",
    "LifeObject",
    "LimitExceeded",
    "Limits",
    "Marks",
    "Mistake",
    "ParseError",
    "Pattern",
    "Universe",
    "UnsupportedRule",
    "census",
    "check",
    "draw",
    "fate",
    "marks",
    "objects",
    "pattern",
    "read",
    "report",
    "soup",
    "starts",
    "write",
]
