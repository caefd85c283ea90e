"""What every engine does."""

from typing import Protocol

from lifecomb.cells import Store
from lifecomb.limits import Budget

STRIDE_SECONDS = 0.05
"""About how long an engine works before it hands control back, for Ctrl-C, limits and progress."""


class Engine(Protocol):
    """A run of one pattern. An interrupt or an error leaves it whole, at the generation it reports."""

    @property
    def elapsed(self) -> int:
        """Generations since the engine was loaded."""

    @property
    def area(self) -> int | None:
        """How many cells it holds room for: the population is never more. None if they are held as a tree."""

    @property
    def population(self) -> int: ...

    def stride(self, most: int, budget: Budget) -> None:
        """Work briefly toward `most` more generations, and never go past them."""

    def snapshot(self) -> Store: ...
