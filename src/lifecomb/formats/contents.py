"""What a reader found, and how that becomes a Pattern on its grid."""

import re
from dataclasses import dataclass, field

from lifecomb.cells import EMPTY, Cells, Store
from lifecomb.cells.stores import flat
from lifecomb.core import Pattern
from lifecomb.errors import LifeError, UnsupportedRule, quoted
from lifecomb.formats.source import FileRule, Source
from lifecomb.grid import Box, Cell, Grid
from lifecomb.limits import amount, place
from lifecomb.notices import notify
from lifecomb.rules import LIFE

FIELD = re.compile(
    r"(?P<key>name|author|rule(?:string)?|position(?= *: *-?\d+ +-?\d+$)|generation(?= *: *\d+$)) *: *(?P<value>.*)",
    re.IGNORECASE | re.ASCII,
)
"""A comment that stands in for a field that its format lacks."""

_WALL_STATE = 6


@dataclass
class Contents:
    source: Source
    cells: Store = EMPTY
    stated: FileRule | None = None
    position: Cell | None = None
    """Where the corner of the cells belongs, if the file says. Coordinates as written are at (0, 0)."""
    frame: tuple[int, int] | None = None
    """The width and height that the file claims, which centre it on a bounded grid."""
    generation: int = 0
    name: str | None = None
    author: str | None = None
    comments: list[str] = field(default_factory=list)

    def take_comment(self, text: str, offset: int) -> None:
        """Keep a comment, or the field that it spells out, such as "Name: Glider"."""
        found = FIELD.fullmatch(text.strip())
        key, value = (found["key"].lower(), found["value"]) if found else ("", text.strip())
        if key == "name" and self.name is None:
            self.name = value or None
        elif key == "author" and self.author is None:
            self.author = value or None
        elif key.startswith("rule") and value:
            self.stated = self.source.rule(value.partition("(")[0], offset)
        elif key == "position":
            x, y = value.split()
            self.position = self.source.number(x, offset), self.source.number(y, offset)
        elif key == "generation":
            self.generation = self.source.number(value, offset)
        elif text.strip():
            self.comments.append(text.strip())

    def is_live(self, state: int, offset: int) -> bool:
        """Whether a state of a many-state file is alive. Raises if two states cannot stand for it."""
        if state <= 1:
            return state == 1
        rule = quoted(self.stated.written.strip() if self.stated else str(LIFE))
        if self.stated and self.stated.history and state < _WALL_STATE:
            return state % 2 == 1
        if self.stated and self.stated.history and state == _WALL_STATE:
            cause = f"this {rule} pattern has cells of state 6, which kill their neighbours, unlike any in plain Life"
            raise UnsupportedRule(str(self.source.error(offset, cause)))
        raise self.source.error(offset, f"a cell has state {state}, but only dead and alive can be read under {rule}")

    def to_pattern(self) -> Pattern:
        stated = self.stated.rule if self.stated and self.stated.rule else LIFE
        rule = self.source.override or stated
        budget = self.source.budget
        if isinstance(self.cells, Cells) or budget.limits_trees:
            budget.check_cells(self.cells.population)
        cells = self._placed(rule.grid, own_grid=rule.grid == stated.grid)
        cells = flat(cells, budget) if rule.grid.suffix else cells
        if self.stated and self.stated.history:
            notify(f"{quoted(self.stated.written.strip())} was read as plain {rule}, without its marks and trails.")
        return Pattern(
            cells,
            rule,
            generation=self.generation,
            name=self.name,
            author=self.author,
            comments=self.comments,
        )

    def _placed(self, grid: Grid, *, own_grid: bool) -> Store:
        cells = self.cells.shifted(*(self.position or self._corner(grid)))
        bounds = cells.bounds
        if bounds is None or grid.holds(bounds):
            return cells
        centred = Box(-(bounds.width // 2), -(bounds.height // 2), bounds.width, bounds.height)
        if not grid.holds(centred):
            raise LifeError(
                f"the pattern is {amount(bounds.width)} cells wide and {amount(bounds.height)} tall, "
                f"too big for its grid {grid.suffix}"
            )
        if self.position and own_grid:
            raise LifeError(
                f"the file puts the pattern at {place(bounds.x, bounds.y)}, "
                f"where it does not fit its grid {grid.suffix}: {grid.describe_extent()}"
            )
        notify(f"The pattern was moved to the centre of the grid {grid.suffix}, so that it fits.")
        return cells.shifted(centred.x - bounds.x, centred.y - bounds.y)

    def _corner(self, grid: Grid) -> Cell:
        """Where Golly puts a pattern that has no position."""
        bounds = self.cells.bounds
        if bounds is None or not grid.suffix:
            return 0, 0
        width, height = self.frame or (bounds.right, bounds.bottom)
        centred = Box(-(width // 2), -(height // 2), width, height)
        return (centred if grid.holds(centred) else grid.spanning(Box(0, 0, 0, 0)))[:2]
