"""Lists of live cells, one x and y to a row."""

from collections.abc import Iterator
from itertools import islice

from lifecomb.cells import Cells
from lifecomb.cells.convert import from_coordinates
from lifecomb.core import Pattern
from lifecomb.errors import quoted
from lifecomb.formats import symbols
from lifecomb.formats.fields import Row, as_symbol, whole_number
from lifecomb.formats.source import Source
from lifecomb.limits import Budget

_X_NAMES = ("x", "х", "col", "column")
_Y_NAMES = ("y", "у", "row")
_STATE_NAMES = ("state", "alive", "live", "value")
_BYTES_PER_ROW = 400
_CELLS_PER_CHUNK = 1 << 16


def check_length(source: Source) -> None:
    source.budget.check_memory(source.text.count("\n") * _BYTES_PER_ROW, "a file of so many lines")


def columns_of(heading: Row) -> tuple[int, int, int | None] | None:
    """Which columns hold x, y and perhaps the state, if this row is a heading that names them."""
    names = [field.lower().lstrip("# ") for field in heading.fields]
    x, y, state = (
        next((index for index, name in enumerate(names) if name in wanted), None)
        for wanted in (_X_NAMES, _Y_NAMES, _STATE_NAMES)
    )
    return None if x is None or y is None else (x, y, state)


def read(source: Source, rows: list[Row], columns: tuple[int, int, int | None]) -> Cells:
    x_column, y_column, state_column = columns
    xs, ys = [], []

    def field(row: Row, column: int) -> str:
        if column >= len(row.fields) or (not row.fields[column] and column != state_column):
            raise source.error(row.line.start, "a value is missing: the row is damaged or cut short")
        return row.fields[column]

    def coordinate(row: Row, column: int) -> int:
        number = whole_number(field(row, column))
        if number is None:
            raise source.error(row.offset_of(column), f"{quoted(row.fields[column])} is not a whole number")
        return number

    def is_live(row: Row, column: int) -> bool:
        symbol = as_symbol(field(row, column))
        if symbol not in symbols.LIVE | symbols.DEAD | {symbols.BLANK}:
            raise source.error(row.offset_of(column), f"the state {quoted(row.fields[column])} is not 0 or 1")
        return symbol in symbols.LIVE

    for row in rows:
        if any(row.fields) and (state_column is None or is_live(row, state_column)):
            xs.append(coordinate(row, x_column))
            ys.append(coordinate(row, y_column))
    return from_coordinates(xs, ys)


def listed(pattern: Pattern, separator: str, budget: Budget) -> Iterator[str]:
    cells = pattern.cells()
    for done in range(0, pattern.population, _CELLS_PER_CHUNK):
        budget.report(done, pattern.population)
        yield "".join([f"{x}{separator}{y}\n" for x, y in islice(cells, _CELLS_PER_CHUNK)])
