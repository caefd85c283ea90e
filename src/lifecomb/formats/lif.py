"""Life 1.05, which draws blocks at positions, and Life 1.06, which lists cells."""

import re
from collections.abc import Iterator

from lifecomb.cells.convert import from_coordinates
from lifecomb.core import Pattern
from lifecomb.errors import quoted
from lifecomb.formats import coordinates, symbols
from lifecomb.formats.contents import Contents
from lifecomb.formats.metadata import field_comments
from lifecomb.formats.source import Line, Source, is_prose
from lifecomb.grid import Cell
from lifecomb.limits import Budget

_HEADER = re.compile(r"^[ \t]*+#\s?Life\s*1[.,]0[56]", re.IGNORECASE | re.MULTILINE)
_BLOCK = re.compile(r"^[ \t]*+#P[ \t]+[-+]?\d+[ \t,]+[-+]?\d+\s+[.*]+\s*$", re.IGNORECASE | re.MULTILINE)
_NUMBERS = re.compile(r"(?:[\s,;()]*+[-+−]?[0-9]++)+[\s,;()]*")


def recognises(source: Source) -> bool:
    return "#" in source.text and bool(_HEADER.search(source.text, 0, 10_000) or _BLOCK.search(source.text))


def read(source: Source) -> Contents:
    contents = Contents(source, position=(0, 0))
    coordinates.check_length(source)
    header = _HEADER.search(source.text, 0, 10_000)
    data: list[Line] = []
    starts: list[Cell] = []
    x = y = 0
    for line in source.lines(header.start() if header else 0):
        kind, rest = line.text[:2].upper(), line.text[2:].strip()
        if kind == "#P":
            corner = _numbers(source, Line(line.start + 2, line.text[2:])) if rest else [0, 0]
            if len(corner) != 2:
                raise source.error(line.start, "#P must be followed by an x and a y")
            x, y = corner
        elif kind == "#R":
            contents.stated = source.rule(rest, line.start)
        elif kind in ("#D", "#C"):
            contents.take_comment(rest, line.start)
        elif kind == "#N":
            contents.name = rest or contents.name
        elif not data and is_prose(line.text) and not kind.startswith("#"):
            source.pass_over(line)
        elif line.text and not kind.startswith("#"):
            data.append(line)
            starts.append((x, y))
            y += 1

    if not data:
        source.check_not_run_together(r"\*|\d +-?\d")
    if data and (_NUMBERS.fullmatch(data[0].text) or (header and header[0].endswith("6"))):
        _read_list(contents, data)
    else:
        _read_blocks(contents, data, starts)
    return contents


def chunks(pattern: Pattern, budget: Budget) -> Iterator[str]:
    yield "#Life 1.06\n"
    yield from (f"#D {comment}\n" for comment in field_comments(pattern, "Life 1.06", has_position=True))
    yield from coordinates.listed(pattern, " ", budget)


def _numbers(source: Source, line: Line) -> list[int]:
    if not _NUMBERS.fullmatch(line.text):
        raise source.error(line.start, f"{quoted(line.text.strip())} is not a pair of whole numbers")
    return [source.number(digits, line.start) for digits in re.findall(r"-?[0-9]+", line.text.replace("−", "-"))]


def _read_list(contents: Contents, lines: list[Line]) -> None:
    numbers: list[int] = []
    for line in lines:
        numbers += _numbers(contents.source, line)
        if len(numbers) % 2:
            raise contents.source.error(line.start, "a cell has an x but no y: the line is damaged or cut short")
    contents.cells = from_coordinates(numbers[::2], numbers[1::2])


def _read_blocks(contents: Contents, lines: list[Line], starts: list[Cell]) -> None:
    rows = ["".join(symbols.as_typed(line.text).split()) for line in lines]
    live = symbols.live_symbols(rows, contents.source, lines)
    contents.cells = symbols.cells_of(rows, live, contents.source.budget, starts)
